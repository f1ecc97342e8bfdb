export CGO_ENABLED := 0

.PHONY: build test stress test-plugins e2e lint fuzz bench

build:
	go build -trimpath -o bin/rtk ./cmd/rtk

test:
	go test ./...

# What is too slow for `make test`: thousands of processes, and 600 MB on disk.
stress:
	go test -tags stress -count=1 -timeout 20m -v -run '^TestStress' ./cmd/rtk

.PHONY: install uninstall dist dist-check

PREFIX ?= /usr/local

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/rtk "$(DESTDIR)$(PREFIX)/bin/rtk"
	packaging/stage bin/rtk "$(DESTDIR)$(PREFIX)"

INSTALLED := bin/rtk share/man/man1/rtk.1 share/bash-completion/completions/rtk share/zsh/site-functions/_rtk \
	share/fish/vendor_completions.d/rtk.fish

uninstall:
	for file in $(INSTALLED); do rm -f "$(DESTDIR)$(PREFIX)/$$file" || exit; done

# From v2.47, nfpm asks for a newer Go than go.mod does.
NFPM_VERSION := v2.45.2
NFPM := bin/nfpm-$(NFPM_VERSION)/nfpm
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
# The Homebrew formula and the Scoop manifest fetch DOWNLOAD_BASE/vVERSION/FILE.
DOWNLOAD_BASE ?= https://$(shell go list -m)/releases/download

$(NFPM):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/goreleaser/nfpm/v2/cmd/nfpm@$(NFPM_VERSION)

dist: build $(NFPM)
	packaging/dist bin/rtk $(NFPM) '$(subst ','\'',$(DOWNLOAD_BASE))' $(TARGETS)

dist-check: dist
	packaging/check

HERMES_PLUGIN := internal/host/hermes/plugin
TS_PLUGINS := internal/host/tsplugin

test-plugins: build
	cd $(HERMES_PLUGIN) && RTK="$(CURDIR)/bin/rtk" python3 -B -m unittest test_plugin

RTK_E2E_AGENTS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/rtk-e2e/agents

# Real agents against a scripted model. Needs root on x86-64 Linux, and npm. RUN picks tests.
e2e:
	e2e/install "$(RTK_E2E_AGENTS)"
	RTK_E2E_AGENTS="$(abspath $(RTK_E2E_AGENTS))" go test -tags e2e -count=1 -timeout 50m -v -run '$(RUN)' ./e2e
	@[ -n "$$RTK_E2E_HERMES" ] && [ -n "$$RTK_E2E_HERMES_PYTHON" ] || echo 'e2e: Hermes was skipped: RTK_E2E_HERMES and RTK_E2E_HERMES_PYTHON are not both set (see e2e/README.md)'

.PHONY: wine

PKG ?= ./...

# The Windows tests, under Wine. PKG picks packages, and RUN tests. See docs/windows.md.
# There is no Go inside Wine, so the rtk.exe that the tests run is built first.
wine:
	case '$(PKG)' in ./... | *cmd/*) GOOS=windows GOARCH=amd64 go build -o bin/rtk.exe ./cmd/rtk ;; esac
	GOOS=windows GOARCH=amd64 RTK_TEST_BINARY="Z:$(CURDIR)/bin/rtk.exe" \
		wine/run go test -exec "$(CURDIR)/wine/exec" -count=1 -timeout 20m -run '$(RUN)' $(PKG)

# tsc needs @types/node in the same node_modules, as .ci/run installs them.
lint:
	golangci-lint run ./...
	go vet -tags e2e,stress ./...
	GOOS=darwin GOARCH=arm64 go vet ./...
	GOOS=windows GOARCH=amd64 go vet ./...
	ruff check .
	mypy --strict $(HERMES_PLUGIN)/__init__.py
	tsc --noEmit --project $(TS_PLUGINS) --typeRoots "$$(dirname "$$(command -v tsc)")/../@types"

FUZZTIME ?= 5m

fuzz:
	go test ./rewrite -run '^$$' -fuzz . -fuzztime $(FUZZTIME) -fuzzminimizetime 2s
	go test ./golden -run '^$$' -fuzz . -fuzztime $(FUZZTIME) -fuzzminimizetime 2s

bench: build
	go test ./... -run '^$$' -bench .
	cd $(HERMES_PLUGIN) && RTK="$(CURDIR)/bin/rtk" python3 -B bench_plugin.py

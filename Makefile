export CGO_ENABLED := 0

.PHONY: build test lint fuzz bench

build:
	go build -trimpath -o bin/rtk ./cmd/rtk

test:
	go test ./...

lint:
	golangci-lint run ./...
	go vet ./...

FUZZTIME ?= 5m

fuzz:
	go test ./rewrite -run '^$$' -fuzz . -fuzztime $(FUZZTIME)
	go test ./golden -run '^$$' -fuzz . -fuzztime $(FUZZTIME)

bench:
	go test ./... -run '^$$' -bench .

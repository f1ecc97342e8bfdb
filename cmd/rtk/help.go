package main

import (
	"strings"

	"github.com/alecthomas/kong"
)

// addDetails gives each command the text that its help and the man page show below its summary.
func addDetails(parser *kong.Kong) error {
	texts := details()
	return kong.Visit(parser.Model, func(v kong.Visitable, next kong.Next) error {
		if command, ok := v.(*kong.Node); ok {
			command.Detail = texts[command.Name]
		}
		return next(nil)
	})
}

func examples(lines ...string) string { return "Examples:\n\n    " + strings.Join(lines, "\n    ") }

func details() map[string]string {
	return map[string]string{
		"init": examples("rtk init -g", "rtk init -g --agent codex --dry-run", "rtk init --agent hermes",
			"rtk init -g --uninstall"),
		"doctor":   "It exits 1 on a fault. " + examples("rtk doctor", "rtk doctor --agent hermes --json"),
		"metrics":  examples("rtk metrics", "rtk metrics --agent claude --since 7d --json"),
		"gain":     examples("rtk gain", "rtk gain --graph --history", "rtk gain --all --format csv"),
		"discover": examples("rtk discover", "rtk discover --agent codex --since 7 --json"),
		"budget":   examples("rtk budget", "rtk budget --agent hermes --since 7d", "rtk budget --apply"),
		"pipe":     examples("git status | rtk pipe --command 'git status'", "git diff | rtk pipe -f git-diff"),
		"rewrite": "It exits 0 or 3 with the new line, 1 if nothing changes, and 2 if a rule denies the line. " +
			examples("rtk rewrite 'git status && go test ./... | tail'"),
		"hook":  examples("rtk hook claude <call.json", "rtk hook check git status"),
		"check": examples("rtk hook check 'git diff >patch; ls -la'"),
		"recall": "With no flag it prints the whole, byte for byte. -n, -A, -B and -C work as in grep. " +
			examples("rtk recall kqzvtm", "rtk recall kqzvtm --from 40 --lines 120",
				"rtk recall kqzvtm --grep TypeError -n -A 12", "rtk recall --list"),
		"bypass": examples("rtk bypass git diff | git apply --check -R"),
		// The bash of macOS reads nothing from `source <(…)`.
		"completion": examples(`eval "$(rtk completion bash)"`, `rtk completion zsh >"$fpath[1]/_rtk"`,
			"rtk completion fish | source"),
		"manpage": examples("rtk manpage | man -l -"),
		"help":    examples("rtk help init"),
		"config": "Exits 1 if the file or a variable has a fault.\n\n" + examples(
			"rtk config                   what is in force, and where it came from",
			"rtk config --create          start a config file",
			"rtk config recall disabled   save no output, and so cut none",
			"rtk config --json"),
		"trust": "A filter can hide or reword what an agent reads, so a project's .rtk/filters.toml does nothing " +
			"until you trust it, and again once it changes. This shows the file and asks. " +
			"Your own filters.toml needs no trust. " + examples("rtk trust", "rtk trust --yes", "rtk trust --list"),
		"untrust": "The file stays as it is, and does nothing until it is trusted again. " + examples("rtk untrust"),
		"verify": "Tests only read text and run nothing, so a file needs no trust to be verified. " +
			"Exits 1 if a test fails or a file is bad. " +
			"A filter that never applies, because a built-in compressor comes first, gets a note. " +
			examples("rtk verify", "rtk verify --filter deploy", "rtk verify --require-all .rtk/filters.toml"),

		"read": readFlags + examples("rtk read main.go", "rtk read -n build.log --tail-lines 40"),
		"err": "Errors are always kept, and so is every line that rtk does not recognise.\n\n" +
			examples("rtk err ./build.sh", "rtk err --shell bash 'make && make install'"),
		"test":    examples("rtk test ./run-tests.sh", "rtk test -d src"),
		"summary": examples("rtk summary ./deploy.sh --dry-run"),
		"run":     examples("rtk run git status", "rtk run -c 'git log | wc -l' --shell bash"),
		"log":     examples("rtk log server.log", "./server 2>&1 | rtk log"),
		"json": "Every value is kept: --depth N and --keys-only have no effect.\n\n" +
			examples("rtk json package.json"),
		"session": examples("rtk session"),
	}
}

const readFlags = `Flags, before or after the files:

    -n, --line-numbers    Number the lines, as cat -n does.
    --head-lines N        Only the first N lines of each file.
    -m, --max-lines N     The same.
    --tail-lines N        Only the last N lines of each file.
    -l, --level LEVEL     none, minimal or aggressive. All print every byte.

`

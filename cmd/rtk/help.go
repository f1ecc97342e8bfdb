package main

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/manual"
	"github.com/rtk/rtk/rewrite"
)

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c completionCmd) Run(ctx *kong.Context) error {
	type writer = func(*kong.Node, manual.Values) string
	script := map[string]writer{"bash": manual.Bash, "zsh": manual.Zsh, "fish": manual.Fish}[c.Shell]
	return printText(script(ctx.Model.Node, flagValues))
}

func flagValues(flag string) (values []string) {
	switch flag {
	case "agent":
		values = agents.Names()
	case "level":
		values = []string{"lossless", "default", "tight"}
	}
	return values
}

// manpageCmd is not called man, which is a program that rtk may be put before.
type manpageCmd struct{}

func (manpageCmd) Run(ctx *kong.Context) error { return printText(manual.Man(ctx.Model.Node, version)) }

type helpCmd struct {
	Command []string `arg:"" optional:"" help:"One of rtk's own commands."`
}

func (c helpCmd) Run() error { return runOwn(runFlags{}, append([]string{"--help"}, c.Command...)) }

// printHelp leaves rtk's general flags out of a command's page, where kong would repeat them.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	if ctx.Selected() != nil {
		for _, flag := range ctx.Model.Flags {
			flag.Hidden = flag != ctx.Model.HelpFlag
		}
	}

	return kong.DefaultHelpPrinter(options, ctx)
}

// helpCommand returns the command that explains a line which starts with word.
func helpCommand(word string) string {
	if strings.HasPrefix(word, "-") {
		return "rtk --help"
	}
	return "rtk " + word + " --help"
}

// mistyped returns what the user probably meant by a word that names no program, or "".
func mistyped(word string) string {
	meant := manual.Suggest(word, ownCommands)
	if meant == "" {
		return ""
	}
	_, err := exec.LookPath(word)
	if !errors.Is(err, exec.ErrNotFound) || isKnownTool(word) {
		return ""
	}
	return meant
}

// isKnownTool tells a missing pip from a mistyped pipe.
func isKnownTool(program string) bool {
	return slices.ContainsFunc(rewrite.Table(), func(row rewrite.Row) bool {
		names, _, _ := strings.Cut(row.Words, " ")
		return slices.Contains(strings.Split(names, "|"), program)
	})
}

// agentList is the table of what --agent takes.
func agentList() (text string) {
	for _, name := range agents.Names() {
		h, _ := agents.Named(name) // the name came from the list
		text += fmt.Sprintf("    %-10s %s\n", name, h.Title())
	}
	return "Agents:\n\n" + text + "\n"
}

// addDetails gives each command the text that its help and the man page show below its summary.
func addDetails(parser *kong.Kong) error {
	parser.Model.HelpFlag.Help = "Show the help."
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
		"init": "This adds a hook or plugin to each agent's settings, so that the agent calls rtk whenever it runs " +
			"a command. Only Claude Code can be set up for a single project; for the others, use -g.\n\n" +
			agentList() + examples("rtk init -g", "rtk init -g --agent codex --dry-run", "rtk init -g --uninstall"),
		"doctor": "It reads each agent's settings and history, tries the hook that `rtk init` added, and changes " +
			"nothing. It exits 1 if something needs fixing.\n\n" +
			examples("rtk doctor", "rtk doctor --agent hermes --json"),
		"metrics": "This is the short answer. `rtk doctor` looks for causes, " +
			"and `rtk gain` breaks the saving down.\n\n" +
			examples("rtk metrics", "rtk metrics --agent claude --since 7d --json"),
		"gain": "A token is the unit in which a model reads text: about four characters. The saving is what " +
			"the agent did not have to read, which is not the same as a lower bill.\n\n" +
			examples("rtk gain", "rtk gain --graph --history", "rtk gain --all --format csv"),
		"discover": "It reads the conversations that your agents keep on this machine, and shortens the recorded " +
			"output of each command. No command is run, and rtk need not be set up.\n\n" +
			examples("rtk discover", "rtk discover --agent codex --since 7 --json"),
		"budget": "It reads the conversations that your agents keep on this machine. An agent sends the description " +
			"of every tool and skill with each request, even of those that it never uses. --apply changes its " +
			"settings to leave those out, and --undo changes them back.\n\n" +
			examples("rtk budget", "rtk budget --agent hermes --since 7d", "rtk budget --apply", "rtk budget --undo"),
		"pipe": "To choose how much is cut, add --level lossless, default or tight.\n\n" +
			examples("git status | rtk pipe --command 'git status'", "git diff | rtk pipe -f git-diff"),
		"rewrite": "It prints the new line, and exits 0 if your Claude Code permission rules allow it, or 3 if the " +
			"caller must decide. It exits 1 if nothing changes, and 2 if a rule denies the line.\n\n" +
			examples("rtk rewrite 'git status && go test ./... | tail'"),
		"hook": "A hook is a command that an agent runs before or after each of its own. The hooks that `rtk init` " +
			"adds run `rtk hook AGENT`, with the call as JSON on stdin.\n\n" +
			examples("rtk hook claude <call.json", "rtk hook check git status"),
		"check": examples("rtk hook check 'git diff >patch; ls -la'"),
		"recall": "When rtk cuts output, it saves the original and prints its ID, such as kqzvtm. With only the ID, " +
			"this prints all of it. -n, -A, -B and -C work as in grep.\n\n" +
			examples("rtk recall kqzvtm", "rtk recall kqzvtm --from 40 --lines 120",
				"rtk recall kqzvtm --grep TypeError -n -A 12", "rtk recall --list"),
		"bypass": examples("rtk bypass git diff | git apply --check -R"),
		// The bash of macOS reads nothing from `source <(…)`.
		"completion": examples(`eval "$(rtk completion bash)"`, `rtk completion zsh >"$fpath[1]/_rtk"`,
			"rtk completion fish | source"),
		"manpage": examples("rtk manpage | man -l -"),
		"help":    examples("rtk help init"),
		"config": "Exits 1 if the file or a variable has a mistake.\n\n" + examples(
			"rtk config                   what is in force, and where it came from",
			"rtk config --create          start a config file",
			"rtk config recall disabled   save no output, and so cut none",
			"rtk config --json"),
		"trust": "A filter can hide or reword what an agent reads, so a project's .rtk/filters.toml does nothing " +
			"until you trust it, and again once it changes. This shows the file and asks. " +
			"Your own filters.toml needs no trust.\n\n" +
			examples("rtk trust", "rtk trust --yes", "rtk trust --list"),
		"untrust": "The file stays as it is, and does nothing until it is trusted again.\n\n" +
			examples("rtk untrust"),
		"verify": "A filter is a rule of your own, in a TOML file, for shortening a command's output. " +
			"Tests only read text and run nothing, so a file needs no trust to be verified. " +
			"Exits 1 if a test fails or a file is bad. " +
			"A filter that never applies, because rtk has its own rules for that command, gets a note.\n\n" +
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

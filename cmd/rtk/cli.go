package main

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// cli is the model of rtk's own commands.
type cli struct {
	runFlags
	Version kong.VersionFlag `short:"V" help:"Print the version."`

	Init       initCmd       `cmd:"" help:"Install rtk's hook in a coding agent."`
	Doctor     doctorCmd     `cmd:"" help:"Say where an agent's calls fail to reach rtk, and how to mend that."`
	Budget     budgetCmd     `cmd:"" help:"Show where an agent's tokens go, and what would save most."`
	Bypass     bypassCmd     `cmd:"" passthrough:"" aliases:"proxy" help:"Run a command and leave its output as it is."`
	Pipe       pipeCmd       `cmd:"" help:"Compress output that is already there, from stdin."`
	Rewrite    rewriteCmd    `cmd:"" passthrough:"" help:"Print a shell line with rtk put before its commands."`
	Recall     recallCmd     `cmd:"" help:"Print the original of output that was cut."`
	Hook       hookCmd       `cmd:"" help:"Answer the hook of an agent, as in 'rtk hook claude', or try one out."`
	Metrics    metricsCmd    `cmd:"" help:"Say whether rtk is firing, and what it has saved."`
	Gain       gainCmd       `cmd:"" help:"Show the tokens saved, by day, command and project."`
	Discover   discoverCmd   `cmd:"" help:"Replay your agents' history, to see what rtk would have saved."`
	Verify     verifyCmd     `cmd:"" help:"Check TOML filter files, and run their tests."`
	Trust      trustCmd      `cmd:"" help:"Let this project's TOML filters apply."`
	Untrust    untrustCmd    `cmd:"" help:"Stop this project's TOML filters from applying."`
	Completion completionCmd `cmd:"" help:"Print the completion script for a shell."`
	Manpage    manpageCmd    `cmd:"" help:"Print the man page."`
	Help       helpCmd       `cmd:"" help:"Show the help of a command."`
	Config     configCmd     `cmd:"" help:"Show the settings in force, and where each came from."`
	Tidy       tidyCmd       `cmd:"" hidden:"" help:"Count waiting tokens and remove what is past its limit."`

	verbCmds `embed:"" group:"Verbs of rtk-ai/rtk"`
}

// ownCommands repeats the model's names, so that running a command need not build it.
var ownCommands = []string{
	"budget", "config", "init", "doctor", "bypass", "proxy", "pipe", "rewrite", "recall", "hook",
	"metrics", "gain", "discover", "verify", "trust", "untrust", "completion", "manpage", "help", "tidy",
}

func isOwn(word string) bool {
	return strings.HasPrefix(word, "-") || slices.Contains(ownCommands, word) || slices.Contains(verbNames, word)
}

const description = `Show a coding agent the same command output in fewer tokens.

Put rtk before any command. Flags after the command are the command's own, ` +
	`and a command that rtk does not know just runs.

    rtk git status
    rtk -u go test ./...`

func newParser(model *cli) *kong.Kong {
	return kong.Must(model, kong.Name("rtk"), kong.Description(description), kong.Vars{"version": versionLine()},
		kong.PostBuild(addDetails),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 80}))
}

func runOwn(flags runFlags, args []string) error {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	var model cli
	ctx, err := newParser(&model).Parse(slices.Concat(flags.args, args))
	if err != nil {
		return usagef("%w (see rtk --help)", err)
	}
	return ctx.Run(model.runFlags)
}

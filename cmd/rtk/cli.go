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

	Init       initCmd       `cmd:"" help:"Set rtk up in your coding agents, or remove it."`
	Doctor     doctorCmd     `cmd:"" help:"Check that your agents call rtk, and say what to fix."`
	Budget     budgetCmd     `cmd:"" help:"Show where an agent's tokens go, and what would save most."`
	Bypass     bypassCmd     `cmd:"" passthrough:"" aliases:"proxy" help:"Run a command and leave its output as it is."`
	Pipe       pipeCmd       `cmd:"" help:"Shorten output that is piped in."`
	Rewrite    rewriteCmd    `cmd:"" passthrough:"" help:"Print a command line with rtk added, for your own hook."`
	Recall     recallCmd     `cmd:"" help:"Print the original of output that was cut."`
	Hook       hookCmd       `cmd:"" help:"Answer an agent's call. Agents run this themselves."`
	Metrics    metricsCmd    `cmd:"" help:"Say whether rtk is working, and what it has saved."`
	Gain       gainCmd       `cmd:"" help:"Show the tokens saved, by day, command and project."`
	Discover   discoverCmd   `cmd:"" help:"Show what rtk would have saved in past conversations."`
	Verify     verifyCmd     `cmd:"" help:"Check your own output filters, and run their tests."`
	Trust      trustCmd      `cmd:"" help:"Turn on this project's output filters."`
	Untrust    untrustCmd    `cmd:"" help:"Turn off this project's output filters."`
	Completion completionCmd `cmd:"" help:"Print the completion script for a shell."`
	Manpage    manpageCmd    `cmd:"" help:"Print the man page."`
	Help       helpCmd       `cmd:"" help:"Show the help of a command."`
	Config     configCmd     `cmd:"" help:"Show the settings in force, and where each came from."`
	Tidy       tidyCmd       `cmd:"" hidden:"" help:"Count waiting tokens and remove what is past its limit."`

	verbCmds `embed:"" group:"Commands kept for users of rtk-ai/rtk, another program named rtk:"`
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

To start, set rtk up in your agents. They then call it by themselves.

    rtk init -g    set it up, for all your projects
    rtk doctor     check that it works
    rtk gain       see what it has saved

You can also put rtk before any command. The flags below go between the two. ` +
	`A command that rtk does not know just runs.

    rtk git status
    rtk -u go test ./...`

func newParser(model *cli) *kong.Kong {
	return kong.Must(model, kong.Name("rtk"), kong.Description(description), kong.Vars{"version": versionLine()},
		kong.PostBuild(addDetails), kong.Help(printHelp),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 80}))
}

func runOwn(flags runFlags, args []string) error {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	var model cli
	ctx, err := newParser(&model).Parse(slices.Concat(flags.args, args))
	if err != nil {
		return usagef("%w (see `%s`)", err, helpCommand(args[0]))
	}
	return ctx.Run(model.runFlags)
}

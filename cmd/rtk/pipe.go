package main

import (
	"time"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

type pipeCmd struct {
	Command string `placeholder:"LINE" xor:"source" help:"The shell line that printed the output. It is read, never run."`
	Filter  string `short:"f" placeholder:"NAME" xor:"source" help:"The tool that printed it, such as git-diff, or the name of a TOML filter."`
	Exit    *int   `placeholder:"N" help:"The line's exit status. Unless it is 0, no TOML filter's message replaces the output."`
	Agent   string `placeholder:"A" help:"The agent whose hook wrote this pipeline. Its limits then apply."`

	Passthrough bool `help:"Copy stdin as it is."`
}

func (c pipeCmd) Run(flags runFlags) error {
	if c.Passthrough || flags.Raw {
		return readFiles([]string{"-"})
	}
	started := time.Now()
	level, levelGiven := flags.level()
	var caller host.Caller
	if h, err := host.Named(c.Agent); err == nil { // failing here would lose the command's output
		caller, _ = h.Caller()
	}
	commands := c.commands(flags)
	var custom *filters.Filter
	if c.Filter != "" && shrink.Main(commands).Tool == "" {
		custom = new(filters.Finder).Named(c.Filter)
	}
	output := shrink.Begin(shrink.Job{
		Commands: commands, Custom: custom, Failed: c.Exit != nil && *c.Exit != 0,
		Level: level, LevelGiven: levelGiven, Reshape: true,
		Limit: caller.PipeLimit, Shows: caller.Shows, Event: runEvent(caller, meter.Pipe),
	})
	finish(output, started, run.Stdin(output.Filter, c.Agent != ""))
	return nil
}

func (c pipeCmd) commands(flags runFlags) []rewrite.Command {
	untouched := []rewrite.Command{{Read: true}}
	switch {
	case host.Disabled():
		return untouched
	case c.Filter != "":
		return commandsNamed(c.Filter)
	case c.Command == "":
		return commandsNamed(flags.As)
	}
	if commands := config.Current().Printers(c.Command); commands != nil {
		return commands
	}
	return untouched
}

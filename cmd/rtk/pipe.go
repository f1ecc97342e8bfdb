package main

import (
	"time"

	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

type pipeCmd struct {
	Command string `placeholder:"LINE" xor:"source" help:"The shell line that printed the output. It is read, never run."`
	Filter  string `short:"f" placeholder:"NAME" xor:"source" help:"The tool that printed it, such as git-diff."`
	Exit    *int   `placeholder:"N" help:"The line's exit status. rtk adds no verdict of its own, so the result is the same for any."`
}

func (c pipeCmd) Run(flags runFlags) error {
	started := time.Now()
	level, _ := flags.level()
	output := shrink.Begin(shrink.Job{
		Commands: c.commands(flags), Level: level, Reshape: true,
		Event: meter.Event{Kind: meter.Run, Route: meter.Pipe},
	})
	finish(output, started, run.Stdin(output.Filter, false))
	return nil
}

func (c pipeCmd) commands(flags runFlags) []rewrite.Command {
	untouched := []rewrite.Command{{Read: true}}
	switch {
	case disabled():
		return untouched
	case c.Filter != "":
		return commandsNamed(c.Filter)
	case c.Command == "":
		return commandsNamed(flags.As)
	}
	if commands := rewrite.Printers(c.Command); commands != nil {
		return commands
	}
	return untouched
}

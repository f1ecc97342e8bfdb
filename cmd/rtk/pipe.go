package main

import (
	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

type pipeCmd struct {
	Command string `placeholder:"LINE" xor:"source" help:"The line that printed the output. It is never run."`
	Filter  string `short:"f" placeholder:"NAME" xor:"source" help:"Its tool, such as git-diff, or a TOML filter."`
	Exit    *int   `placeholder:"N" help:"Its exit status. Unless it is 0, no filter's message replaces the output."`
	Agent   string `placeholder:"A" help:"The agent whose hook wrote this pipeline. Its limits then apply."`

	Passthrough bool `help:"Copy stdin as it is."`
}

func (c pipeCmd) Run(flags runFlags) error {
	if c.Passthrough || flags.Raw || run.ShortOfDescriptors() {
		return readFiles([]string{"-"}, decide.Bypassed)
	}
	call := decide.Call{Form: decide.Named, As: flags.As, Filter: c.Filter}
	if c.Command != "" {
		call = decide.Call{Form: decide.Finished, Line: c.Command}
	}
	d := decide.On(call)
	if d.Reason != "" {
		d.Commands = []rewrite.Command{{Read: true}} // it passes byte for byte, and is still recorded
		d.Unserved = string(d.Reason)
	}
	job := shrink.Job{Compressors: d.Compressors, Route: meter.Pipe, Failed: c.Exit != nil && *c.Exit != 0}
	if h, err := agents.Named(c.Agent); err == nil { // failing here would lose the command's output
		caller, _ := h.Caller()
		job.Reader = caller.Reader
		job.Reader.CutTo = caller.PipeCut
	}
	job.Reader.Model = true
	compressAndExit(job, flags, func(o *shrink.Output) run.Status { return run.Stdin(o.Filter, c.Agent != "") })
	return nil
}

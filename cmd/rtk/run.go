package main

import (
	"errors"
	"time"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/collect"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

var errNoCommand = usageError{errors.New("no command after --: give one, as in `-- git status`")}

// runCommand is `rtk CMD`. Unless the arguments are wrong, it ends rtk as CMD ended.
func runCommand(flags runFlags, argv []string) error {
	if len(argv) == 0 {
		return errNoCommand
	}
	if run.ShortOfDescriptors() {
		run.Exec(argv).Exit()
	}
	command, reader := rewrite.Lookup(argv), agents.Calling().Reader
	d := decide.On(decide.Call{
		Form: decide.Run, Argv: argv, As: flags.As, ProgramReads: flags.programReads(argv, reader.Session),
		OnTerminal: flags.level() == nil && run.OnTerminal(), UnrelayedTimeout: run.UnrelayedTimeout(),
	})
	if d.Reason != "" {
		execute(command, argv, d.Reason)
	}
	job := shrink.Job{Compressors: d.Compressors, Reader: reader, Route: meter.Wrap}
	brief := decide.Brief(command)
	compressAndExit(job, flags, func(o *shrink.Output) run.Status { return run.Child(argv, brief, o.Filter) })
	return nil
}

// programReads reports output that is redirected, where no flag asks for it to be compressed all the same.
func (f runFlags) programReads(argv []string, session string) bool {
	return collect.Redirected(argv, session) && f.level() == nil
}

// compressAndExit does a job on the output that feed supplies, records it, and ends rtk with feed's status.
func compressAndExit(job shrink.Job, flags runFlags, feed func(*shrink.Output) run.Status) {
	started := time.Now()
	job.Level = flags.level()
	if !run.OnTerminal() { // a person is no part of a trial
		job.Draw = decide.DrawRun(job)
	}
	output := shrink.Begin(job)
	status := feed(output)
	event, _ := output.End(status != run.Status{})
	event.Duration = time.Since(started)
	meter.Record(event)
	status.Exit()
}

// recordUncompressed records a run whose output rtk leaves alone.
func recordUncompressed(name string, reason decide.Reason) {
	if run.ShortOfDescriptors() {
		return
	}
	event := agents.Calling().Event(meter.Run, meter.Wrap)
	event.Command, event.Reason = name, string(reason)
	meter.Record(event)
}

// execute replaces rtk with a command whose output it leaves alone.
func execute(command rewrite.Command, argv []string, reason decide.Reason) {
	recordUncompressed(command.Name, reason)
	run.Exec(argv).Exit()
}

package main

import (
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// runCommand is `rtk CMD`. Unless the arguments are wrong, it ends rtk as CMD ended.
func runCommand(flags runFlags, argv []string) error {
	if len(argv) == 0 {
		return usagef("no command after --")
	}
	command := rewrite.Lookup(argv)
	commands := []rewrite.Command{command}
	if flags.As != "" {
		commands = commandsNamed(flags.As)
		for i := range commands {
			commands[i].Fragment = true
			commands[i].Secret = commands[i].Secret || command.Secret
		}
	}
	level, levelGiven := flags.level()
	settings := config.Current()
	served := command.Tool != "" || flags.As != "" || settings.Includes(argv)
	var custom *filters.Filter
	if !served {
		custom = new(filters.Finder).For(shrink.Main(settings.SeenThrough(commands)))
	}
	if !served && custom == nil || settings.Excludes(argv) || host.Disabled() || run.Redirected() && !levelGiven {
		execute(command, argv)
	}

	started := time.Now()
	caller := host.Calling()
	output := shrink.Begin(shrink.Job{Commands: commands, Level: level, LevelGiven: levelGiven, Custom: custom, Shows: caller.Shows, Event: runEvent(caller, meter.Wrap)})
	status := run.Child(argv, output.Filter)
	finish(output, started, status)
	return nil
}

func runEvent(c host.Caller, route meter.Route) meter.Event {
	return meter.Event{Kind: meter.Run, Route: route, Agent: c.Agent, Session: c.Session, Limit: c.Limit}
}

// finish records a run and ends rtk with its status.
func finish(output *shrink.Output, started time.Time, status run.Status) {
	event, _ := output.End(status != run.Status{})
	event.Duration = time.Since(started)
	meter.Record(event)
	status.Exit()
}

// execute replaces rtk with a command whose output it leaves alone.
func execute(command rewrite.Command, argv []string) {
	event := runEvent(host.Calling(), meter.Wrap)
	event.Command = command.Name
	meter.Record(event)
	run.Exec(argv).Exit()
}

// commandsNamed reads the name of a tool: a command such as "go test", the same
// with a dash, or a compressor's name. For any other the content decides.
func commandsNamed(name string) []rewrite.Command {
	for _, line := range []string{name, strings.Replace(name, "-", " ", 1)} {
		if commands := rewrite.Printers(line); shrink.Main(commands).Tool != "" {
			return commands
		}
	}
	if slices.Contains(compress.Tools(), name) {
		return []rewrite.Command{{Tool: name, Name: name}}
	}
	if commands := rewrite.Printers(name); commands != nil {
		return commands
	}
	return []rewrite.Command{{}}
}

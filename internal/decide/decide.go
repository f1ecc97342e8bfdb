// Package decide says what happens to a call: which compressors serve it, or why
// it is left alone. Every route asks [On], which weighs the off switch, the
// table of commands, the settings and the user's filters.
package decide

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/shellenv"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// A Form is the way in which a call comes to rtk.
type Form int

// The forms.
const (
	Finished Form = iota // Line has run, and rtk is handed its output
	Wrap                 // Line is about to run, and rtk may be put before its commands
	Pipe                 // Line is about to run, and may be piped into rtk if it is a build or test
	Run                  // rtk is to run Argv
	Named                // rtk is handed an output, and told no more than As or Filter
	OwnTool              // Tool has run, and rtk is handed its result
)

// A Call is what is known of a command.
type Call struct {
	Form   Form
	Line   string
	Shell  Shell // which runs Line
	Argv   []string
	Tool   Tool
	As     string // the tool as whose output it is to be read
	Filter string // like As, but it may also name a TOML filter
	Dir    string // where it runs, if not in the working directory
	// Snapshots are files in which the agent has listed its shell's functions and aliases.
	Snapshots []string
	// Options are for Wrap. Their Skip exempts commands beside those that the settings exclude.
	Options          rewrite.Options
	ProgramReads     bool // the output goes to a file or a program
	OnTerminal       bool // for Run: the output goes to a terminal
	UnrelayedTimeout bool // for Run: it is under a timeout whose signal rtk cannot pass on
	Replayed         bool // it is from an agent's history, so neither the switch nor TOML filters apply
}

// A Decision is what happens to a call.
type Decision struct {
	Reason             Reason // empty unless the call is left alone
	shrink.Compressors        // for an output that rtk has in hand
	// Result is for a line that is about to run. Its own calls of rtk are mended
	// even if nothing is wrapped. For Pipe, Line is the head of the pipeline.
	rewrite.Result
}

// Off reports that rtk is off on every route: by its switch, or until its config file is mended.
func Off() bool { return os.Getenv("RTK_DISABLED") == "1" || config.Current().Fault != nil }

// On decides what happens to a call.
func On(c Call) Decision {
	switch {
	case Off() && !c.Replayed:
		return Decision{Reason: Disabled, Result: rewrite.Result{Line: c.Line}}
	case c.ProgramReads:
		return Decision{Reason: Redirected}
	case c.Shell != POSIX:
		return c.windowsLine()
	case c.Form == Wrap:
		return c.wrap()
	case c.Form == Pipe:
		return c.pipe()
	case c.Form == Run:
		return c.run()
	case c.Form == OwnTool:
		return c.Tool.decide()
	case c.Form == Named:
		return c.named()
	}
	return c.finished()
}

func (c Call) finished() Decision {
	if config.Current().ExcludesLine(c.Line) {
		return Decision{Reason: Excluded}
	}
	commands := rewrite.Printers(c.Line)
	if commands == nil {
		return Decision{Reason: reasonInLine(c.Line)}
	}
	d := c.servedAs(commands)
	d.Printers = commands
	if principal := shrink.Principal(d.Commands); (principal.Tool == "" || principal.Read) && !c.Replayed {
		d.Unserved = cmp.Or(d.Unserved, string(reasonInLine(c.Line)))
	}
	return d
}

func (c Call) wrap() (d Decision) {
	opts := config.Current().Rewrite(c.Options.Binary)
	if !c.Replayed {
		opts = filters.Rewrite(c.Options.Binary, c.Dir)
	}
	opts.Missing = c.Options.Missing
	var unwrapped Reason
	excluded, exempt := opts.Skip, c.Options.Skip
	opts.Skip = func(cmd rewrite.Command, argv []string) bool {
		if excluded(cmd, argv) {
			unwrapped = Excluded
			return true
		}
		return exempt != nil && exempt(cmd, argv)
	}
	opts.Obstacle = c.obstacle(&unwrapped)
	d.Result = rewrite.Wrap(c.Line, opts)
	switch {
	case len(d.Wrapped) == 0 && c.Replayed: // no record needs a closer reason
		d.Reason = cmp.Or(unwrapped, NotInTable)
	case len(d.Wrapped) == 0:
		d.Reason = cmp.Or(unwrapped, reasonInLine(c.Line))
	case c.Replayed:
		printers := rewrite.Printers(c.Line)
		d.Compressors = c.servedAs(wrappedPrinters(printers, d.Wrapped)).Compressors
		d.Printers = printers
	}
	return d
}

// obstacle answers from the shell's set-up, which it reads only once a command
// would be wrapped. It sets reason if it holds one back.
func (c Call) obstacle(reason *Reason) func(name string) string {
	if c.Replayed { // the set-up of that day is not known
		return nil
	}
	state := sync.OnceValue(func() shellenv.State { return shellenv.Read(c.Line, c.Dir, c.Snapshots) })
	return func(name string) string {
		why := state().Obstacle(name)
		if why != "" {
			*reason = ShellSetUp
		}
		return why
	}
}

// wrappedPrinters explains a line's output as the wrap route would have seen it. A
// history has a chain's output in one piece, so what an unwrapped command printed
// is protected as a file's text is.
func wrappedPrinters(printers, wrapped []rewrite.Command) []rewrite.Command {
	printers = slices.Clone(printers)
	for i, p := range printers {
		isWrapped := slices.ContainsFunc(wrapped, func(w rewrite.Command) bool { return w.Name == p.Name })
		if !isWrapped && (p.Tool != "" || p.MaxLines == 0) {
			printers[i].Tool, printers[i].Read = "", true
		}
	}
	return printers
}

func (c Call) pipe() Decision {
	opts, unpiped := config.Current().Rewrite(""), NotInTable
	if _, _, isJob := opts.Job(c.Line); !isJob { // most lines, which thus need no reading of the shell's set-up
		return Decision{Reason: unpiped}
	}
	opts.Obstacle = c.obstacle(&unpiped)
	command, head, ok := opts.Job(c.Line)
	// Behind a pipe the exit status is unknown, so a filter's message could claim success for a failure.
	if !ok || c.hasFilter(command) {
		return Decision{Reason: unpiped}
	}
	return Decision{Result: rewrite.Result{Line: head, Wrapped: []rewrite.Command{command}}}
}

func (c Call) run() Decision {
	settings, command := config.Current(), rewrite.Lookup(c.Argv)
	if settings.Excludes(c.Argv) {
		return Decision{Reason: Excluded}
	}
	if c.UnrelayedTimeout {
		return Decision{Reason: UnrelayedTimeout}
	}
	if c.OnTerminal && !Brief(command) && !c.hasFilter(command) {
		return Decision{Reason: Terminal}
	}
	if c.As != "" {
		commands := commandsNamed(c.As)
		for i := range commands {
			commands[i].Fragment = commands[i].Fragment || !printsWhole(command)
			commands[i].Reordered = commands[i].Reordered || command.Reordered
			commands[i].Secret = commands[i].Secret || command.Secret
		}
		// No filter applies: it would take this stage's exit status for that of the command named.
		return withSettings(commands)
	}
	d := c.servedAs([]rewrite.Command{command})
	if command.Tool == "" && d.Custom == nil && !settings.Includes(c.Argv) {
		if command.Read {
			return Decision{Reason: FileRead}
		}
		return Decision{Reason: NotInTable}
	}
	return d
}

// printsWhole reports a pipeline's last stage that leaves out none of the output that --as names.
func printsWhole(c rewrite.Command) bool {
	return c.Name == "tee" || c.Name == "xargs" || c.Name == "cat" && len(c.Args) == 0
}

// servedAs applies the settings to the commands that print an output, and finds their TOML filter.
func (c Call) servedAs(commands []rewrite.Command) Decision {
	return c.withFilter(withSettings(commands))
}

func withSettings(commands []rewrite.Command) (d Decision) {
	settings := config.Current()
	d.Commands = settings.SeenThrough(commands)
	if settings.ExcludesAny(commands) { // it stays byte for byte, as a file's text does
		name := shrink.Principal(d.Commands).Name
		d.Unserved = string(Excluded)
		d.Commands = []rewrite.Command{{Name: name, Read: true, Secret: shrink.Secret(d.Commands)}}
	}
	return d
}

// commandsNamed reads the name of a tool: a command such as "go test", the same
// with a dash, or a compressor's name. For any other the content decides.
func commandsNamed(name string) []rewrite.Command {
	for _, line := range []string{name, strings.Replace(name, "-", " ", 1)} {
		if commands := rewrite.Printers(line); shrink.Principal(commands).Tool != "" {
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

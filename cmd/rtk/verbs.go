package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/verbs"
	"github.com/rtk/rtk/rewrite"
)

// verbCmds are the commands of rtk-ai/rtk that rtk has too. The model is for help
// and completions: runVerb runs them, without kong.
type verbCmds struct {
	Read    readVerb   `cmd:"" passthrough:"" help:"Print files unchanged."`
	Err     runnerVerb `cmd:"" passthrough:"" help:"Run any command, and shorten its output."`
	Test    runnerVerb `cmd:"" passthrough:"" help:"The same as err. Given a condition, the shell's test."`
	Summary runnerVerb `cmd:"" passthrough:"" help:"The same as err."`
	Run     runnerVerb `cmd:"" passthrough:"" help:"Run a command or script, unchanged and uncounted."`
	Log     fileVerb   `cmd:"" passthrough:"" help:"Shorten a log by merging repeated lines."`
	JSON    fileVerb   `cmd:"" passthrough:"" help:"Print JSON without its white space."`
	Session struct{}   `cmd:"" aliases:"hook-audit" help:"The same as doctor."`
}

// verbNames repeats their names, as ownCommands does.
var verbNames = []string{"read", "err", "test", "summary", "run", "log", "json", "session", "hook-audit"}

type readVerb struct {
	Files []string `arg:"" help:"The files, or - for stdin."`
}

type runnerVerb struct {
	Command []string `arg:"" help:"The command and its arguments, or one quoted script."`
}

type fileVerb struct {
	File []string `arg:"" optional:"" help:"The file. By default, stdin."`
}

// runVerb handles the verbs of rtk-ai/rtk, and reports whether argv was one.
// Where a real program has the verb's name, what it would understand is its own.
func runVerb(flags runFlags, argv []string) (handled bool, err error) {
	verb, args := argv[0], argv[1:]
	if asksForHelp(argv) && isOwn(verb) {
		return false, nil
	}
	switch verb {
	case "read":
		return true, readFiles(args, decide.FileRead)
	case "err", "test", "summary", "run":
		if verb == "test" && verbs.IsCondition(args) {
			return true, runCommand(flags, argv)
		}
		return true, runThrough(flags, verb, args)
	case "log", "json":
		if len(args) > 0 && verbs.OnPath(verb) && !slices.ContainsFunc(args, verbs.Exists) {
			return true, runCommand(flags, argv) // macOS has a log, and npm a json
		}
		return true, compressFile(flags, verb, args)
	case "diff":
		if slices.Equal(args, []string{"-"}) {
			return true, compressStdin(flags, "git diff")
		}
	case "env":
		if list, ok := verbs.Variables(args); ok {
			return true, printText(list)
		}
	case "session", "hook-audit":
		return true, doctorCmd{}.Run()
	}
	if instead := verbs.Refusals[verb]; instead != "" && !verbs.OnPath(verb) {
		return true, usagef("%s is a command of rtk-ai/rtk, another program, and is not supported: %s", verb, instead)
	}
	return false, nil
}

// runThrough is `rtk err`, `test`, `summary` and `run`.
func runThrough(flags runFlags, verb string, args []string) error {
	argv, err := verbs.ParseCommand(verb, args)
	if err != nil {
		return usageError{err}
	}
	if verb == "run" {
		run.Exec(argv).Exit()
	}
	if c := rewrite.Lookup(argv); c.Tool == "" && !c.Read {
		flags.As = verbs.QuotedLine(argv) // whatever it is, the content picks the compressor
	}
	return flags.run(argv)
}

// compressFile is `rtk log` and `rtk json`.
func compressFile(flags runFlags, verb string, args []string) error {
	tool, file, err := verbs.ParseFile(verb, args)
	if err != nil {
		return usageError{err}
	}
	if file != "-" {
		if err := readAsStdin(file); err != nil {
			return err
		}
	}
	return compressStdin(flags, tool)
}

func readAsStdin(name string) error {
	f, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	if info, err := f.Stat(); err == nil && info.IsDir() {
		f.Close()
		return fmt.Errorf("%s: is a directory", name)
	}
	return run.SetStdin(f)
}

// compressStdin differs from `rtk pipe` in that a script may be the reader.
func compressStdin(flags runFlags, tool string) error {
	d := decide.On(decide.Call{Form: decide.Named, As: tool, ProgramReads: flags.programReads(nil, "")})
	if flags.Raw || d.Reason != "" {
		return readFiles([]string{"-"}, cmp.Or(d.Reason, decide.Bypassed))
	}
	job := shrink.Job{Compressors: d.Compressors, Reader: agents.Calling().Reader, Route: meter.Wrap}
	compressAndExit(job, flags, func(o *shrink.Output) run.Status { return run.Stdin(o.Filter, false) })
	return nil
}

// readFiles is `rtk read`. Like cat, it goes on after a file that it cannot read.
func readFiles(args []string, reason decide.Reason) error {
	excerpt, files, err := verbs.ParseRead(args)
	if err != nil {
		return usageError{err}
	}
	recordUncompressed("read", reason)

	var status error
	for _, name := range files {
		var unreadable *fs.PathError
		switch err := excerpt.Print(run.Stdout(), name); {
		case errors.As(err, &unreadable):
			warnf("rtk: %s: %v", name, unreadable.Err)
			status = exitStatus(1)
		case errors.Is(err, syscall.EPIPE):
			return exitStatus(128 + int(syscall.SIGPIPE))
		case err != nil:
			return fmt.Errorf("write error: %w", err)
		}
	}
	return status
}

package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"
	"mvdan.cc/sh/v3/syntax"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// runThrough is `rtk err`, `test`, `summary` and `run`.
func runThrough(flags runFlags, verb string, args []string) error {
	argv, err := commandOf(verb, args)
	if err != nil {
		return err
	}
	if verb == "run" {
		run.Exec(argv).Exit()
	}
	if c := rewrite.Lookup(argv); c.Tool == "" && !c.Read {
		flags.As = quotedLine(argv) // whatever it is, the content picks the compressor
	}
	return flags.run(argv)
}

// commandOf reads a runner's arguments. Several words are never split again.
func commandOf(verb string, args []string) ([]string, error) {
	var shell, script string
	flags := verbFlags{"--shell": &shell}
	if verb == "run" {
		flags["-c"], flags["--command"] = &script, &script
	}
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if args[0] == "--" {
			args = args[1:]
			break
		}
		n := min(2, len(args))
		if strings.Contains(args[0], "=") {
			n = 1
		}
		if name, _, _ := strings.Cut(args[0], "="); flags[name] == nil {
			return nil, usagef("unknown flag %s (see rtk %s --help)", name, verb)
		}
		if _, err := flags.parse(verb, args[:n]); err != nil {
			return nil, err
		}
		args = args[n:]
	}
	if script == "" && len(args) == 1 && (shell != "" || isLine(args[0])) {
		script, args = args[0], nil
	}
	switch {
	case len(args) > 0 && (script != "" || shell != ""):
		return nil, usagef("a script is one argument: put it in quotes")
	case script != "":
		return []string{cmp.Or(shell, "sh"), "-c", script}, nil
	case len(args) == 0:
		return nil, usagef("%s needs a command (see rtk %[1]s --help)", verb)
	}
	return args, nil
}

// isLine tells a quoted command line from a program with a space in its path.
func isLine(arg string) bool { return strings.Contains(arg, " ") && !onPath(arg) && !exists(arg) }

func quotedLine(argv []string) string {
	words := make([]string, len(argv))
	for i, word := range argv {
		words[i], _ = syntax.Quote(word, syntax.LangBash) // it fails only on NUL, which no argument holds
	}
	return strings.Join(words, " ")
}

// compressFile is `rtk log` and `rtk json`.
func compressFile(flags runFlags, verb string, args []string) error {
	tool, known := "logs", verbFlags{}
	if verb == "json" { // these would drop values, so they have no effect
		tool, known = "json", verbFlags{"-d": new(int), "--depth": new(int), "--keys-only": new(bool)}
	}
	files, err := known.parse(verb, args)
	switch {
	case err != nil:
		return err
	case len(files) > 1:
		return usagef("%s takes one file, not %d", verb, len(files))
	case len(files) == 1 && files[0] != "-":
		if err := readAsStdin(files[0]); err != nil {
			return err
		}
	}
	return compressStdin(flags, tool)
}

func readAsStdin(name string) error {
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s: is a directory", name)
	}
	return unix.Dup2(int(f.Fd()), unix.Stdin)
}

// compressStdin differs from `rtk pipe` in that a script may be the reader.
func compressStdin(flags runFlags, tool string) error {
	level, levelGiven := flags.level()
	if flags.Raw || host.Disabled() || run.Redirected() && !levelGiven {
		return readFiles([]string{"-"})
	}
	started, caller := time.Now(), host.Calling()
	output := shrink.Begin(shrink.Job{Commands: commandsNamed(tool), Level: level, LevelGiven: levelGiven, Shows: caller.Shows, Event: runEvent(caller, meter.Wrap)})
	finish(output, started, run.Stdin(output.Filter, false))
	return nil
}

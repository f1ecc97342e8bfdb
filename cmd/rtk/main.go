// Rtk shows a coding agent the same command output in fewer tokens.
//
// Put it before a command, or let an agent's hook do so:
//
//	rtk git status
//	rtk rewrite 'go test ./... | tail'
//	rtk metrics
//
// Run `rtk --help` for the rest.
package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/shellenv"
	"github.com/rtk/rtk/internal/startup"
	"github.com/rtk/rtk/internal/verbs"
)

func main() {
	run.CopyIfAsked()
	shellenv.IgnoreCollectorSettings()
	var status exitStatus
	switch err := dispatch(os.Args[1:]); {
	case errors.As(err, &status):
		os.Exit(int(status))
	case err != nil:
		printError(err)
		if errors.As(err, new(usageError)) {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

// An exitStatus ends rtk with that status, and no message.
type exitStatus int

// notFound is a shell's status for a command that does not exist.
const notFound exitStatus = 127

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// A usageError is a mistake in rtk's own arguments.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// dispatch keeps kong off the paths that run on every one of an agent's calls.
// That saves its start-up, and a command's arguments are never taken for rtk's.
func dispatch(args []string) error {
	flags, rest, err := parseRunFlags(args)
	if err != nil {
		return err
	}
	if flags.SkipEnv {
		_ = os.Setenv("SKIP_ENV_VALIDATION", "1") // it fails only on a bad name
	}
	asTyped := flags.endOfFlags || flags.As != ""
	if len(rest) > 0 && !asTyped {
		if handled, err := runVerb(flags, rest); handled {
			return err
		}
		rest, err = verbs.SpelledOut(rest)
		if err != nil {
			return usageError{err}
		}
	}
	isProgram := func(word string) bool { return !isOwn(word) || asTyped && slices.Contains(verbNames, word) }
	switch {
	case flags.endOfFlags:
		return flags.run(rest)
	case len(rest) > 0 && isProgram(rest[0]):
		if meant := mistyped(rest[0]); meant != "" {
			warnf("rtk: %s: command not found. Did you mean `rtk %s`?", rest[0], meant)
			return notFound
		}
		return flags.run(rest)
	case asksForHelp(rest):
		rest = []string{"--help", rest[0]} // behind it, the flag could pass for part of a line
	case len(rest) > 1:
		switch rest[0] {
		case "rewrite":
			return rewriteCmd{Line: rest[1:]}.Run()
		case "hook":
			if rest[1] != "check" {
				return hookAnswerCmd{Agent: rest[1], Rest: rest[2:]}.Run()
			}
		case "bypass", "proxy":
			return bypassCmd{Command: rest[1:]}.Run()
		}
	}
	startup.UseAllProcessors() // reports read their files in parallel
	return runOwn(flags, rest)
}

func asksForHelp(argv []string) bool {
	return len(argv) == 2 && (argv[1] == "--help" || argv[1] == "-h")
}

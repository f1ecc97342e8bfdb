package main

import (
	"strings"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/rewrite"
)

// runFlags stand between `rtk` and the command.
type runFlags struct {
	As      string          `placeholder:"TOOL" help:"Treat the output as that of TOOL, such as 'go test'."`
	Level   *compress.Level `placeholder:"LEVEL" help:"How much to cut: lossless (nothing), default or tight."`
	Tight   bool            `name:"ultra-compact" short:"u" help:"Short for --level tight."`
	Raw     bool            `help:"Leave the output as it is."`
	SkipEnv bool            `help:"Set SKIP_ENV_VALIDATION=1 for the command."`
	Verbose int             `short:"v" type:"counter" hidden:"" help:"Accepted for compatibility."`

	args       []string // as they were given
	endOfFlags bool     // after "--" comes a command, even one named like rtk's own
}

// parseRunFlags reads the flags at the start of args. It stops at one that it
// does not know, for kong to explain.
func parseRunFlags(args []string) (f runFlags, rest []string, err error) {
	for rest = args; len(rest) > 0 && !f.endOfFlags; rest = rest[1:] {
		f.args = args[:len(args)-len(rest)]
		name, value, hasValue := strings.Cut(rest[0], "=")
		if !hasValue && (name == "--as" || name == "--level") {
			if len(rest) < 2 {
				return f, nil, usagef("%s needs a value", name)
			}
			rest = rest[1:]
			value = rest[0]
		}
		switch name {
		case "--as":
			f.As = value
		case "--level":
			f.Level = new(compress.Level)
			if err := f.Level.UnmarshalText([]byte(value)); err != nil {
				return f, nil, usageError{err}
			}
		case "-u", "--ultra-compact":
			f.Tight = true
		case "--raw":
			f.Raw = true
		case "--skip-env":
			f.SkipEnv = true
		case "--":
			f.endOfFlags = true
		default:
			repeatedV := strings.HasPrefix(name, "-v") && strings.Trim(name[1:], "v") == ""
			if name != "--verbose" && !repeatedV {
				return f, rest, nil
			}
		}
	}
	return f, rest, nil
}

// level returns the level that a flag chose, or nil.
func (f runFlags) level() *compress.Level {
	if f.Level == nil && f.Tight {
		return new(compress.Tight)
	}
	return f.Level
}

// run runs a command as the flags ask.
func (f runFlags) run(argv []string) error {
	if f.Raw && len(argv) > 0 {
		execute(rewrite.Lookup(argv), argv, decide.Bypassed)
	}
	return runCommand(f, argv)
}

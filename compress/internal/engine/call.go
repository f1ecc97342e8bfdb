package engine

import (
	"slices"
	"strings"
)

// A Source is a command that printed some of the output. compress.Source,
// which converts to it, describes the fields.
type Source struct {
	Tool      string
	Name      string
	Args      []string
	MaxLines  int
	Read      bool
	Fragment  bool
	Follow    bool
	Reordered bool
}

// A Level says how much may be withheld.
type Level int

// The levels, as package compress describes them.
const (
	Default Level = iota
	Lossless
	Tight
)

// A Call is what a compressor knows of its command. When the content picked
// the compressor, the Source is empty.
type Call struct {
	Source
	Chain   []Source // every command that printed into this output
	Catalog *Catalog
	Level   Level
	Reshape bool // the reader is surely a model
	Alone   bool // no other command printed into this output
	Depth   int  // how many runners' prefixes were peeled off these lines
	// LineArgs are the arguments of all the commands of the line, which a script may have handed on.
	LineArgs []string
}

// BehindScript returns c with the arguments that may have reached the tool: its own,
// or those of the whole line if the content picked it.
func (c Call) BehindScript() Call {
	if c.Tool == "" {
		c.Args = c.LineArgs
	}
	return c
}

// HasFlag reports whether one of the flags was given. A long flag also matches
// with "=value", and a one-letter flag inside a cluster such as "-la".
func (c Call) HasFlag(flags ...string) bool {
	for _, arg := range c.Args {
		if arg == "--" {
			break
		}
		if slices.ContainsFunc(flags, func(flag string) bool { return isFlag(arg, flag) }) {
			return true
		}
	}
	return false
}

func isFlag(arg, flag string) bool {
	if name, _, _ := strings.Cut(arg, "="); name == flag {
		return true
	}
	isCluster := len(arg) > 2 && arg[0] == '-' && arg[1] != '-'
	return len(flag) == 2 && isCluster && strings.IndexByte(arg, flag[1]) > 0
}

// FlagValue returns the value of the last of the flags, given as "--flag value"
// or "--flag=value".
func (c Call) FlagValue(flags ...string) (value string) {
	for i, arg := range c.Args {
		name, attached, hasValue := strings.Cut(arg, "=")
		switch {
		case !slices.Contains(flags, name):
		case hasValue:
			value = attached
		case i+1 < len(c.Args):
			value = c.Args[i+1]
		}
	}
	return value
}

// machineFlag reports the flags that mean a machine format in any tool.
func (c Call) machineFlag() bool {
	if c.HasFlag("--json", "-json", "--porcelain", "--null", "-print0", "--print0") {
		return true
	}
	format := c.FlagValue("--format", "--output", "--output-format", "--message-format", "--reporter")
	return strings.Contains(format, "json") || strings.Contains(format, "{{")
}

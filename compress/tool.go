package compress

import (
	"slices"
	"strings"
)

// A tool is a named compressor, and what the pipeline must know to use it.
type tool struct {
	name string
	// start returns a compressor for one output, or nil if it has nothing to
	// offer for these arguments.
	start func(call) compressor
	// quotes marks a tool that prints the user's own text, such as file names
	// or contents. In it a carriage return, an escape code or a repeated line is
	// a fact, so it runs before the rules for any output, and instead of them.
	quotes bool
	// sniff reports a line that only this tool prints. With it the content can
	// pick the tool, as it must behind a task runner or a script.
	sniff func(line string) bool
	// machine reports arguments that ask for a format that a script may parse,
	// besides those that machineFlag knows for every tool.
	machine func(call) bool
	// relayed returns a compressor for another command's output that this call
	// passes on, as a search of its input does, or nil. It runs first.
	relayed func(call) compressor
}

// A compressor is a state machine over one output.
//
// fold gets a run of lines, without their newlines, that no earlier compressor
// claimed. A run may begin and end anywhere: the output may be a fragment, a
// flush may split it, and other commands' lines may stand in it. So fold may
// look ahead within the run and remember what it saw, but holds no text back,
// and passes on every line that it does not recognise.
type compressor interface {
	fold(lines []string, out *sink)
}

// A finisher is a compressor with something to say, such as a count, once the
// output has ended.
type finisher interface {
	finish(out *sink)
}

// A holder is a compressor that gains by seeing a record whole. unfinished
// returns where the last, still open record starts, or len(lines). A timed
// flush then leaves that record for the next one, but no longer.
type holder interface {
	unfinished(lines []string) int
}

// foldFunc is a compressor that keeps no state.
type foldFunc func(lines []string, out *sink)

func (f foldFunc) fold(lines []string, out *sink) { f(lines, out) }

// stateless is the start function of a tool that needs neither state nor arguments.
func stateless(f foldFunc) func(call) compressor {
	return func(call) compressor { return f }
}

// A call is what a compressor knows of its command. When the content picked
// the compressor, the Source is empty.
type call struct {
	engineSource
	catalog *toolCatalog
	level   engineLevel
	reshape bool // the reader is surely a model
	alone   bool // no other command printed into this output
	depth   int  // how many runners' prefixes were peeled off these lines
}

// hasFlag reports whether one of the flags was given. A long flag also matches
// with "=value", and a one-letter flag inside a cluster such as "-la".
func (c call) hasFlag(flags ...string) bool {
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

// flagValue returns the value of the last of the flags, given as "--flag value"
// or "--flag=value".
func (c call) flagValue(flags ...string) (value string) {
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
func (c call) machineFlag() bool {
	if c.hasFlag("--json", "-json", "--porcelain", "--null", "-print0", "--print0") {
		return true
	}
	format := c.flagValue("--format", "--output", "--output-format", "--message-format", "--reporter")
	return strings.Contains(format, "json") || strings.Contains(format, "{{")
}

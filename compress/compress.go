// Package compress shows a command's output in fewer tokens without losing
// what a model needs from it.
//
// It works in two ways. Folding states the same facts more briefly, or drops
// recognised noise such as progress bars, and needs no notice. Cutting
// withholds content, and leaves a line that says how much, and ends in the
// "rtk recall ID" command that fetches it. Nothing is cut unless [Options.Save]
// has kept the original.
// A line that no compressor recognises survives, and output that would not
// become clearly shorter goes out as it came.
//
// The package does no I/O of its own and reads no clock. Use [Text] for output
// that is complete, and a [Stream] for output that is still arriving. Package
// rewrite says which [Source] a shell command is.
//
// The exported names are stable. The wording of compressed text is not: it is
// for a model to read, never for a program to parse.
package compress

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
)

// A Level says how much may be withheld.
type Level int

const (
	// Default also cuts bulk of known low value, and whatever is over the limit.
	Default Level = Level(engine.Default)
	// Lossless only folds.
	Lossless Level = Level(engine.Lossless)
	// Tight lowers the limit to 4,000 characters and keeps one line of diff context.
	Tight Level = Level(engine.Tight)
)

var levelNames = [...]string{Default: "default", Lossless: "lossless", Tight: "tight"}

// String returns the level's name.
func (l Level) String() string { return levelNames[l] }

// UnmarshalText sets l from its name.
func (l *Level) UnmarshalText(name []byte) error {
	level := slices.Index(levelNames[:], string(name))
	if level < 0 {
		return fmt.Errorf("unknown level %q: use lossless, default or tight", name)
	}
	*l = Level(level)
	return nil
}

// DefaultLimit is the size, in characters, past which most hosts cut output
// without regard to what it says.
const DefaultLimit = 30_000

const tightLimit = 4_000

// A Source is a command that printed some of the output. Its fields are those
// of rewrite.Command.
type Source struct {
	Tool     string   // the compressor's name; if it is unknown, the content picks one
	Name     string   // the program and its subcommand
	Args     []string // the arguments after Name
	MaxLines int      // the most lines that it can print, or 0 for no known bound
	Read     bool     // it prints a file, which stays byte for byte
	Fragment bool     // its output passed through head, tail or grep
	Follow   bool     // its output has no end, so it is only folded
	// Reordered says that its lines may have other neighbours than they were printed
	// with, as behind sort or uniq. Nothing is then concluded from their order.
	Reordered bool
}

// Options describe some output and its reader. The zero value folds the output
// of an unknown command.
type Options struct {
	// Sources are the commands that printed the output, in order.
	Sources []Source
	Level   Level
	// Limit is the size, in characters, to which output is cut. Zero means
	// DefaultLimit.
	Limit int
	// Reshape says that the reader is surely a model. Without it, output in a
	// machine format keeps that format and its values, and is never cut.
	Reshape bool
	// Save is called before each cut. It makes all the output so far
	// recallable and returns its ID, the same each time, or false if it cannot.
	Save func() (id string, ok bool)
	// Position is for a saved original that holds more than this output, as when
	// stdout and stderr share one. It is called at each [Stream.Write], and says
	// how many newlines and bytes of the original come before what is written.
	Position func() (lines, bytes int)
	// Edited says that the output is no longer as it was saved. Notices then say
	// how to search the original, and give no line numbers.
	Edited bool
	// Disabled names compressors, of [Tools], that must not be used. What a Source
	// with such a Tool prints stays as it is, like a file that is read.
	Disabled []string
}

// A Summary says what became of some output.
type Summary struct {
	Changed bool // the result differs from the original
	Cut     bool // a notice in the result names the saved original
	// Picked is the first compressor that the content picked, if it picked any.
	Picked string
	// Fault is a compressor's panic. It cost the saving, not the output.
	Fault error
}

// Text compresses output that is complete.
func Text(output string, opts Options) (string, Summary) {
	var result strings.Builder
	s := NewStream(&result, opts)
	// Writing to a strings.Builder cannot fail.
	_, _ = s.Write([]byte(output))
	_ = s.Close()
	return result.String(), s.Summary()
}

// MayCut reports whether output that begins with start may be cut. It is for a
// caller that cuts by rules of its own before a [Stream] sees the text.
func (o Options) MayCut(start []byte) bool {
	if o.limit() == 0 || untouchable(o.Sources, start) {
		return false
	}
	return o.Reshape || !isMachineFormat(o.Sources, start)
}

// sparingDisabled returns o with each source whose compressor is disabled as a file read.
func (o Options) sparingDisabled() Options {
	o.Sources = slices.Clone(o.Sources)
	for i, s := range o.Sources {
		if slices.Contains(o.Disabled, s.Tool) {
			o.Sources[i].Tool, o.Sources[i].Read = "", true
		}
	}
	return o
}

// limit returns the size to which output is cut, or 0 if it never is.
func (o Options) limit() int {
	limit := o.Limit
	if limit <= 0 {
		limit = DefaultLimit
	}
	neverCut := slices.ContainsFunc(o.Sources, func(s Source) bool { return s.Read || s.Follow })
	switch {
	case neverCut || o.Level == Lossless || o.Save == nil:
		return 0
	case o.Level == Tight:
		return min(limit, tightLimit)
	}
	return limit
}

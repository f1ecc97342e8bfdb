// Package diag groups the findings of compilers and linters.
package diag

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A Diagnostic is one finding of a compiler or linter. A tool's file parses its
// format into these, and each is written in the form that most tools share:
//
//	src/cart.ts:3:7: the message
//
// Its Excerpt, Detail and Sequel follow in that order, exactly as they are given.
type Diagnostic struct {
	File    string
	Place   string // "line" or "line:column"
	Message string // with its severity and its rule's name
	// Excerpt belongs to this place alone, such as its line of source.
	Excerpt []string
	// Detail continues the message. Diagnostics have one cause only if it is the same too.
	Detail []string
	// Sequel belongs to this place alone and follows Detail, as a proposed fix does.
	Sequel []string
	// Labels are the words within Excerpt that tell one cause from another.
	Labels string
	// Heading stands above this diagnostic and its neighbours, as "# package" does in Go.
	Heading []string
	// Minor marks a warning, which need not outlast the size limit.
	Minor bool
	// From is the lines that it was read from, by which a gap says how to fetch it.
	From []string
}

// Wording is what the diagnostics of one cause share.
func (d Diagnostic) Wording() string {
	if len(d.Detail) == 0 && d.Labels == "" {
		return d.Message
	}
	return d.Message + "\n" + strings.Join(d.Detail, "\n") + "\n" + d.Labels
}

// text is all that a diagnostic says besides its place.
func (d Diagnostic) text() string {
	if len(d.Excerpt)+len(d.Detail)+len(d.Sequel) == 0 {
		return d.Message
	}
	return strings.Join(slices.Concat([]string{d.Message}, d.Excerpt, d.Detail, d.Sequel), "\n")
}

// Location returns "file:place".
func (d Diagnostic) Location() string { return d.File + ":" + d.Place }

// Mark returns the mark of the diagnostic's lines.
func (d Diagnostic) Mark() engine.Mark {
	if d.Minor {
		return engine.Folded
	}
	return engine.Vital
}

// A Parser reads the diagnostic at the start of lines and returns how
// many lines it had, or 0. A diagnostic without a file stands for lines of
// noise between others, such as blank ones. A Heading holds until the next one.
type Parser func(lines []string) (d Diagnostic, n int)

// parseRun reads an unbroken run of diagnostics, so that none moves past a line
// that parse does not know.
func parseRun(lines []string, parse Parser) (found []Diagnostic, taken int) {
	var heading []string
	for taken < len(lines) {
		d, n := parse(lines[taken:])
		if n == 0 {
			break
		}
		d.From = lines[taken : taken+n]
		taken += n
		if d.Heading != nil {
			heading = d.Heading
		}
		if d.File != "" {
			d.Heading = heading
			found = scan.PushParsed(found, d, taken, len(lines))
		}
	}
	return found, taken
}

// Take writes each run of diagnostics, and cuts none. [Report.Take] also cuts floods.
func Take(parse Parser) engine.Taker {
	return func(lines []string, out *engine.Sink) int {
		found, taken := parseRun(lines, parse)
		Write(found, out)
		return taken
	}
}

// Split parses "file:line: message" and "file:line:column: message".
// The caller should check the file's extension: logs have this shape too.
func Split(text string) (d Diagnostic, ok bool) {
	location, message, ok := strings.Cut(text, ": ")
	if !ok {
		return d, false
	}
	d.Message = message
	d.File, d.Place, ok = SplitLocation(location)
	return d, ok
}

// SplitLocation parses "file:line" and "file:line:column".
func SplitLocation(location string) (file, place string, ok bool) {
	file = location
	for range 2 {
		if at := strings.LastIndexByte(file, ':'); at > 0 && scan.IsNumber(file[at+1:]) {
			file = file[:at]
		}
	}
	if file == location || scan.IsNumber(file) || strings.ContainsAny(file, " \t") {
		return "", "", false
	}
	return file, location[len(file)+1:], true
}

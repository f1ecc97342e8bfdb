// Package diag groups the findings of compilers and linters.
package diag

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// A Diagnostic is one finding of a compiler or linter. A tool's file parses its
// format into these, and [Take] or [Write] says them briefly:
//
//	src/cart.ts:3:7: a finding that is alone in its file
//	src/checkout/price.ts:
//	 8:1: one of several findings in a file
//	 9:4: another
//	a message that stood at three places [×3]
//	 at src/cart.ts:5:1, 9:1; src/tax.ts:2:1
type Diagnostic struct {
	File    string
	Place   string // "line" or "line:column"
	Message string // with its severity and its rule's name
	// Detail continues the message. Diagnostics are the same only if it is too,
	// so it is said once.
	Detail []string
	// Excerpt belongs to this place alone, such as its line of source.
	Excerpt []string
	// Minor marks a warning, which need not outlast the size limit.
	Minor bool
	// Unheaded keeps the file on the diagnostic's own line, which could not be
	// told from an excerpt with line numbers otherwise.
	Unheaded bool
}

// Wording is what the same finding at two places shares.
func (d Diagnostic) Wording() string { return d.Message + "\n" + strings.Join(d.Detail, "\n") }

func (d Diagnostic) fileName() string { return d.File }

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
// noise between others, such as blank ones.
type Parser func(lines []string) (d Diagnostic, n int)

const (
	// minHeadingSaving is how many bytes a heading must save. Below that the
	// familiar file:line:column form is worth more.
	minHeadingSaving = 24
	placesLineWidth  = 300
)

// Take folds each unbroken run of diagnostics, so that none moves
// past a line that parse does not know.
func Take(parse Parser) engine.Taker {
	return func(lines []string, out *engine.Sink) int {
		var found []Diagnostic
		taken := 0
		for taken < len(lines) {
			d, n := parse(lines[taken:])
			if n == 0 {
				break
			}
			taken += n
			if d.File != "" {
				found = append(found, d)
			}
		}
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

// Write says a repeated message once with all its places, and the
// others under their file's name. The first of each keeps its position.
func Write(found []Diagnostic, out *engine.Sink) {
	singles := make([]Diagnostic, 0, len(found))
	for _, same := range scan.GroupInOrder(found, Diagnostic.Wording) {
		if len(same) == 1 || (len(same)-1)*len(same[0].Wording()) < minHeadingSaving {
			singles = append(singles, same...)
			continue
		}
		writeByFile(singles, out)
		singles = singles[:0]
		writeRepeated(same, out)
	}
	writeByFile(singles, out)
}

func writeByFile(found []Diagnostic, out *engine.Sink) {
	for _, inFile := range scan.GroupInOrder(found, Diagnostic.fileName) {
		prefix := inFile[0].File + ":"
		if !inFile[0].Unheaded && (len(inFile)-1)*len(prefix) >= minHeadingSaving {
			out.Alert(prefix)
			prefix = " "
		}
		for _, d := range inFile {
			out.Add(d.Mark(), slices.Concat([]string{prefix + d.Place + ": " + d.Message}, d.Excerpt, d.Detail))
		}
	}
}

func writeRepeated(same []Diagnostic, out *engine.Sink) {
	lines := []string{same[0].Message + tally.Times(len(same))}
	bare := make([]Diagnostic, 0, len(same))
	for _, d := range same {
		if len(d.Excerpt) == 0 {
			bare = append(bare, d)
		} else {
			lines = append(append(lines, " at "+d.Location()), d.Excerpt...)
		}
	}
	lines = append(lines, listPlaces(bare)...)
	out.Add(same[0].Mark(), append(lines, same[0].Detail...))
}

// listPlaces names each file once a line, so that any line can stand alone.
func listPlaces(found []Diagnostic) (lines []string) {
	var b strings.Builder
	for _, inFile := range scan.GroupInOrder(found, Diagnostic.fileName) {
		for i, d := range inFile {
			switch {
			case b.Len() == 0:
				b.WriteString(" at " + d.Location())
			case i == 0:
				b.WriteString("; " + d.Location())
			case !strings.Contains(d.Place, ":"): // a bare number could be read as a column
				b.WriteString(", line " + d.Place)
			default:
				b.WriteString(", " + d.Place)
			}
			if b.Len() >= placesLineWidth {
				lines = append(lines, b.String())
				b.Reset()
			}
		}
	}
	if b.Len() > 0 {
		lines = append(lines, b.String())
	}
	return lines
}

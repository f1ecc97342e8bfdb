package jsonfold

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// lineWidth ends a line of JSON, so that the size limit can cut between
	// values instead of inside a document.
	lineWidth = 1_000
	// minBlockEscapes is how many escapes make a string cheaper as plain text.
	minBlockEscapes = 10

	blockQuote = `"""`
)

// A writer writes JSON for a model. It is minified JSON but for two things: like
// objects become a table, and a string full of escapes stands plainly on lines
// of its own, between triple quotes.
type writer struct {
	strings.Builder
	lineStart int
	inRow     bool // a table's row is one line
	sections  []section
}

// A section is a table or a block of text: lines that mean nothing without the
// first of them, which the size limit must therefore keep as their heading.
type section struct {
	start, end int    // the offsets of its first line, and of the line after its last
	name       string // of a table, whose rows may go on after a gap
}

// quote writes the text to out, with a record for each section.
func (w *writer) quote(out *engine.Sink) {
	text, at := w.String(), 0
	for _, s := range w.sections {
		out.Quote(scan.SplitLines(text[at:s.start])...)
		lines := scan.SplitLines(text[s.start:s.end])
		out.Begin(&engine.Record{Name: s.name}, lines[0])
		out.Quote(lines[1:]...)
		out.Within(nil)
		at = s.end
	}
	out.Quote(scan.SplitLines(text[at:])...)
}

func (w *writer) newline() {
	if w.Len() > w.lineStart {
		w.WriteByte('\n')
		w.lineStart = w.Len()
	}
}

func (w *writer) documents(docs []Value) {
	for len(docs) > 0 {
		n := w.table(docs)
		if n == 0 {
			w.value(docs[0])
			n = 1
		}
		w.newline()
		docs = docs[n:]
	}
}

func (w *writer) value(v Value) {
	switch {
	case v.Kind == Object:
		w.WriteByte('{')
		for i, item := range v.Items {
			w.separate(i > 0)
			w.WriteByte('"')
			w.WriteString(v.Keys[i])
			w.WriteString(`":`)
			w.value(item)
		}
		w.WriteByte('}')
	case v.Kind == Array:
		w.array(v.Items)
	case v.Kind == Remark:
		w.WriteString("[" + v.Raw + "]")
	case v.isString() && strings.Contains(v.Raw, `\`):
		w.string(v)
	default:
		w.WriteString(v.Raw)
	}
}

func (w *writer) array(items []Value) {
	w.WriteByte('[')
	for comma := false; len(items) > 0; {
		n := w.table(items)
		if n == 0 {
			w.separate(comma)
			w.value(items[0])
		}
		comma, items = n == 0, items[max(n, 1):]
	}
	w.WriteByte(']')
}

func (w *writer) separate(comma bool) {
	if !comma {
		return
	}
	w.WriteByte(',')
	if !w.inRow && w.Len()-w.lineStart >= lineWidth {
		w.newline()
	}
}

func (w *writer) string(v Value) {
	plain := !w.inRow && isMostlyEscapes(v.Raw)
	if !plain && !scan.ContainsAnyOf(v.Raw, `\u`, `\/`) {
		w.WriteString(v.Raw)
		return
	}
	switch text := v.Text(); {
	case text == "":
		w.WriteString(v.Raw)
	case plain && fitsBlock(text):
		w.WriteString(blockQuote + "\n" + text + "\n")
		w.sections = append(w.sections, section{start: w.lineStart, end: w.Len()})
		w.lineStart = w.Len()
		w.WriteString(blockQuote)
	default:
		w.WriteString(String(text).Raw)
	}
}

func isMostlyEscapes(raw string) bool {
	return strings.Contains(raw, `\`) &&
		strings.Count(raw, `\n`)+strings.Count(raw, `\"`)+strings.Count(raw, `\t`) >= minBlockEscapes
}

// fitsBlock reports text that can neither end its block early nor hide a byte in it.
func fitsBlock(text string) bool {
	return !scan.ContainsAnyOf(text, blockQuote, "\r")
}

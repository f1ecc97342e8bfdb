package jsonfold

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// jsonLineWidth ends a line of JSON, so that the size limit can cut between
	// values instead of inside a document.
	jsonLineWidth = 1_000
	// minBlockEscapes is how many escapes make a string cheaper as plain text.
	minBlockEscapes = 10
	// A string of minRepeatedText bytes is said once, and after that is named by
	// its first repeatedTextStart bytes.
	minRepeatedText   = 400
	repeatedTextStart = 60

	blockQuote = `"""`
)

// A jsonWriter writes JSON for a model. It is minified JSON but for three things:
// like objects become a table, a string full of escapes stands plainly between
// triple quotes, and a long string is said once. Whatever is not JSON stands in
// parentheses, which no value can begin with.
type jsonWriter struct {
	strings.Builder
	lineStart int
	inRow     bool              // a table's row is one line
	said      map[string]string // long strings by their start; "" where two share it
}

func (w *jsonWriter) newline() {
	if w.Len() > w.lineStart {
		w.WriteByte('\n')
		w.lineStart = w.Len()
	}
}

func (w *jsonWriter) documents(docs []Value) {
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

func (w *jsonWriter) value(v Value) {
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
		w.WriteString("(" + v.Raw + ")")
	case v.isString():
		w.string(v)
	default:
		w.WriteString(v.Raw)
	}
}

func (w *jsonWriter) array(items []Value) {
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

func (w *jsonWriter) separate(comma bool) {
	if !comma {
		return
	}
	w.WriteByte(',')
	if !w.inRow && w.Len()-w.lineStart >= jsonLineWidth {
		w.newline()
	}
}

func (w *jsonWriter) string(v Value) {
	if start, ok := w.saidBefore(v.Raw); ok {
		w.WriteString("(same as the string above that begins " + start + `")`)
		return
	}
	if strings.IndexByte(v.Raw, '\\') < 0 {
		w.WriteString(v.Raw)
		return
	}
	plain := !w.inRow && isMostlyEscapes(v.Raw)
	if !plain && !strings.Contains(v.Raw, `\u`) && !strings.Contains(v.Raw, `\/`) {
		w.WriteString(v.Raw)
		return
	}
	switch text := v.Text(); {
	case text == "":
		w.WriteString(v.Raw)
	case plain && fitsBlock(text):
		w.WriteString(blockQuote + text)
		if i := strings.LastIndexByte(text, '\n'); i >= 0 {
			w.lineStart = w.Len() - (len(text) - i - 1)
		}
		w.WriteString(blockQuote)
	default:
		w.WriteString(String(text).Raw)
	}
}

// saidBefore reports whether raw is the only long string so far with its start,
// and returns that start.
func (w *jsonWriter) saidBefore(raw string) (start string, ok bool) {
	if len(raw) < minRepeatedText {
		return "", false
	}
	end := 1
	for end < repeatedTextStart { // never stop inside an escape
		switch {
		case strings.HasPrefix(raw[end:], `\u`):
			end += len(`\u0000`)
		case raw[end] == '\\':
			end += 2
		default:
			end++
		}
	}
	start = raw[:scan.RuneStart(raw, end)]
	earlier, known := w.said[start]
	switch {
	case w.said == nil:
		w.said = map[string]string{start: raw}
	case !known:
		w.said[start] = raw
	case earlier != raw:
		w.said[start] = ""
	}
	return start, earlier == raw
}

func isMostlyEscapes(raw string) bool {
	return strings.IndexByte(raw, '\\') >= 0 &&
		strings.Count(raw, `\n`)+strings.Count(raw, `\"`)+strings.Count(raw, `\t`) >= minBlockEscapes
}

// fitsBlock reports text that can neither end its block early nor hide a byte in it.
func fitsBlock(text string) bool {
	return !strings.Contains(text, blockQuote) && !strings.Contains(text, "\r") && text[0] != '"' && text[len(text)-1] != '"'
}

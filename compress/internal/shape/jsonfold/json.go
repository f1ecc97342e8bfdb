// Package jsonfold minifies JSON, and reshapes it for a model.
package jsonfold

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// minFlatBytes is the least size of unindented JSON that is worth touching. In a
// short line, such as a test's expected value, the spacing may be the point.
const minFlatBytes = 200

// Probe is how many bytes [StartsLikeJSON] needs.
const Probe = 64

// A Compressor finds JSON among any lines. For a reader that may be a script it
// only removes white space. For a model it also writes tables and plain text.
type Compressor struct {
	Call      engine.Call
	WholeOnly bool // leave parts of documents alone
	// Prune returns documents for a model without what may be cut from them.
	Prune func(docs []Value, c engine.Call, out *engine.Sink) []Value

	parser parser
}

// Minifier returns a compressor that only removes white space.
func Minifier(wholeOnly bool) engine.Compressor { return &Compressor{WholeOnly: wholeOnly} }

// Fold implements [engine.Compressor].
func (j *Compressor) Fold(lines []string, out *engine.Sink) { engine.FoldRecords(lines, out, j.Take) }

// Take is the [engine.Taker] for documents, or for part of one.
func (j *Compressor) Take(lines []string, out *engine.Sink) int {
	if n := j.TakeDocuments(lines, out); n > 0 || j.WholeOnly {
		return n
	}
	return takeFragment(lines, j.Call.Reshape, out)
}

// Unfinished holds back an indented document until its last line has come.
func (j *Compressor) Unfinished(lines []string) int {
	for i, text := range slices.Backward(lines) {
		if opensValue(text) {
			return i
		}
		if scan.IndentOf(text) == 0 {
			break
		}
	}
	return len(lines)
}

// TakeDocuments takes the documents that follow one another, as jq prints them.
func (j *Compressor) TakeDocuments(lines []string, out *engine.Sink) int {
	var docs []string
	n, size, indented, rest := 0, 0, false, ""
	for rest == "" && scan.HasAnyPrefix(scan.At(lines, n), "{", "[") {
		extent := extentOf(lines[n:])
		if extent == 1 && scan.At(lines, n+1) == lines[n] {
			break // a count says a repeated line best
		}
		text := strings.Join(lines[n:n+extent], "\n")
		found, after := splitDocuments(text)
		if len(found) == 0 {
			break
		}
		// Pages of an API, and the next command's output, may share a line.
		runsOn := len(found) > 1 || after != ""
		isPage := extent == 1 && len(found[0]) >= minFlatBytes && !scan.HasAnyPrefix(after, " ", "\t", ",")
		if runsOn && (!j.Call.Reshape || !isPage) {
			break
		}
		docs, rest = append(docs, found...), after
		n, size, indented = n+extent, size+len(text), indented || extent > 1
	}
	if !indented && size < minFlatBytes {
		out.Pass(lines[:n]...)
		return n
	}
	w := new(writer)
	if j.Call.Reshape {
		w = j.reshape(docs, out)
	} else {
		w.WriteString(strings.Join(docs, "\n") + "\n")
	}
	shown := strings.TrimSuffix(w.String(), "\n")
	if strings.Count(shown, "\n")+1 == n && len(shown)+len(rest) >= size {
		out.Pass(lines[:n]...) // perhaps a log, which later rules can fold
		return n
	}
	w.quote(out)
	if rest != "" {
		out.Pass(rest)
	}
	return n
}

// splitDocuments returns the objects and arrays at the start of text, minified, and
// what follows them. Keys, their order and the spelling of values stay.
func splitDocuments(text string) (docs []string, rest string) {
	if !StartsLikeJSON(text[:min(len(text), Probe)]) && !scan.HasAnyPrefix(text, "[]", "[\n") {
		return nil, text
	}
	if !scan.ContainsAnyOf(text, "}", "]") {
		return nil, text // a failed parse costs far more than this search
	}
	var compact bytes.Buffer
	compact.Grow(len(text))
	if json.Compact(&compact, []byte(text)) == nil {
		return []string{compact.String()}, ""
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	for rest = text; scan.HasAnyPrefix(rest, "{", "["); rest = text[decoder.InputOffset():] {
		var doc json.RawMessage
		compact.Reset()
		if decoder.Decode(&doc) != nil || json.Compact(&compact, doc) != nil {
			break
		}
		docs = append(docs, compact.String())
	}
	return docs, rest
}

// reshape writes minified documents for a model.
func (j *Compressor) reshape(docs []string, out *engine.Sink) *writer {
	values := make([]Value, len(docs))
	size := 0
	for i, doc := range docs {
		values[i], _ = j.parser.parse(doc, 0)
		size += len(doc) + 1
	}
	w := new(writer)
	w.Grow(size)
	w.documents(j.Prune(values, j.Call, out))
	return w
}

func opensValue(text string) bool {
	return scan.HasAnyPrefix(text, "{", "[") && scan.HasAnySuffix(strings.TrimSpace(text), "{", "[")
}

// extentOf returns how many lines an indented value at the start would fill,
// which is 1 if none starts there. It goes by the layout alone, so that text
// with many stray brackets is not parsed again from each of them.
func extentOf(lines []string) int {
	if !opensValue(lines[0]) {
		return 1
	}
	for i, text := range lines[1:] {
		if scan.IndentOf(text) > 0 || scan.IsBlank(text) {
			continue
		}
		if scan.HasAnyPrefix(text, "}", "]") {
			return i + 2
		}
		return i + 1
	}
	return len(lines)
}

// StartsLikeJSON tells the start of an object or array from a "[task]" prefix.
func StartsLikeJSON(start string) bool {
	start = strings.TrimSpace(start)
	inner := strings.TrimLeft(start, "[ \t\r\n")
	if rest, isObject := strings.CutPrefix(inner, "{"); isObject {
		rest = strings.TrimSpace(rest)
		return rest == "" || scan.HasAnyPrefix(rest, `"`, "}")
	}
	afterNumber := inner[scan.LeadingDigits(inner):]
	return strings.HasPrefix(start, "[") && (inner == "" || scan.HasAnyPrefix(afterNumber, `"`, ","))
}

package compress

import (
	"bytes"
	"encoding/json"
	"strings"
)

// minJSONLines is the least size of unindented JSON that is worth touching. In a
// short line, such as a test's expected value, the spacing may be the point.
const minJSONLines = 200

// A jsonFolder finds JSON among any lines. For a reader that may be a script it
// only removes white space. For a model it also writes tables and plain text.
type jsonFolder struct {
	call      call
	wholeOnly bool // leave parts of documents alone
	// prune returns documents for a model without what may be cut from them.
	prune func(docs []jsonValue, c call, out *sink) []jsonValue
}

func startJSON(c call) compressor { return &jsonFolder{call: c, prune: cutGitHubBulk} }

// jsonMachine reports a query, whose result is data even where it is no JSON.
func jsonMachine(c call) bool { return c.Name != "aws" || c.hasFlag("--query", "--output") }

func (j *jsonFolder) fold(lines []string, out *sink) { foldRecords(lines, out, j.take) }

func (j *jsonFolder) take(lines []string, out *sink) int {
	if n := j.takeDocuments(lines, out); n > 0 || j.wholeOnly {
		return n
	}
	return takeJSONFragment(lines, j.call.reshape, out)
}

// unfinished holds back an indented document until its last line has come.
func (j *jsonFolder) unfinished(lines []string) int {
	for i := len(lines) - 1; i >= 0; i-- {
		if opensJSON(lines[i]) {
			return i
		}
		if indentOf(lines[i]) == 0 {
			break
		}
	}
	return len(lines)
}

// takeDocuments takes the documents that follow one another, as jq prints them.
func (j *jsonFolder) takeDocuments(lines []string, out *sink) int {
	var docs []string
	n, size, indented, rest := 0, 0, false, ""
	for n < len(lines) && rest == "" && hasAnyPrefix(lines[n], "{", "[") {
		extent := jsonExtent(lines[n:])
		if extent == 1 && n+1 < len(lines) && lines[n+1] == lines[n] {
			break // a count says a repeated line best
		}
		text := strings.Join(lines[n:n+extent], "\n")
		found, after := splitJSON(text)
		// Pages of an API, and the next command's output, may share a line.
		runsOn := len(found) > 1 || after != ""
		if len(found) == 0 || runsOn && (!j.call.reshape || extent > 1 || len(found[0]) < minJSONLines || hasAnyPrefix(after, " ", "\t", ",")) {
			break
		}
		docs, rest = append(docs, found...), after
		n, size, indented = n+extent, size+len(text), indented || extent > 1
	}
	if !indented && size < minJSONLines {
		out.pass(lines[:n]...)
		return n
	}
	if j.call.reshape {
		docs = j.reshape(docs, out)
	}
	if len(docs) == n && len(strings.Join(docs, "\n"))+len(rest) >= size {
		out.pass(lines[:n]...) // perhaps a log, which later rules can fold
		return n
	}
	out.quote(docs...)
	if rest != "" {
		out.pass(rest)
	}
	return n
}

// splitJSON returns the objects and arrays at the start of text, minified, and
// what follows them. Keys, their order and the spelling of values stay.
func splitJSON(text string) (docs []string, rest string) {
	if !startsLikeJSON(text[:min(len(text), 64)]) && !hasAnyPrefix(text, "[]", "[\n") {
		return nil, text
	}
	if !strings.Contains(text, "}") && !strings.Contains(text, "]") {
		return nil, text // a failed parse costs far more than this search
	}
	var compact bytes.Buffer
	compact.Grow(len(text))
	if json.Compact(&compact, []byte(text)) == nil {
		return []string{compact.String()}, ""
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	for rest = text; hasAnyPrefix(rest, "{", "["); rest = text[decoder.InputOffset():] {
		var doc json.RawMessage
		if compact.Reset(); decoder.Decode(&doc) != nil || json.Compact(&compact, doc) != nil {
			break
		}
		docs = append(docs, compact.String())
	}
	return docs, rest
}

// reshape returns the lines that show minified documents to a model.
func (j *jsonFolder) reshape(docs []string, out *sink) []string {
	values := make([]jsonValue, len(docs))
	var parser jsonParser
	for i, doc := range docs {
		values[i] = parser.parse(doc)
	}
	var w jsonWriter
	w.documents(j.prune(values, j.call, out))
	return splitLines(w.String())
}

func opensJSON(text string) bool {
	return hasAnyPrefix(text, "{", "[") && hasAnySuffix(strings.TrimSpace(text), "{", "[")
}

// jsonExtent returns how many lines an indented value at the start would fill,
// which is 1 if none starts there. It goes by the layout alone, so that text
// with many stray brackets is not parsed again from each of them.
func jsonExtent(lines []string) int {
	if !opensJSON(lines[0]) {
		return 1
	}
	for i, text := range lines[1:] {
		if indentOf(text) > 0 || isBlank(text) {
			continue
		}
		if hasAnyPrefix(text, "}", "]") {
			return i + 2
		}
		return i + 1
	}
	return len(lines)
}

// startsLikeJSON tells the start of an object or array from a "[task]" prefix.
func startsLikeJSON(start string) bool {
	start = strings.TrimSpace(start)
	inner := strings.TrimLeft(start, "[ \t\r\n")
	if rest, isObject := strings.CutPrefix(inner, "{"); isObject {
		rest = strings.TrimSpace(rest)
		return rest == "" || hasAnyPrefix(rest, `"`, "}")
	}
	afterNumber := inner[leadingDigits(inner):]
	return strings.HasPrefix(start, "[") && (inner == "" || hasAnyPrefix(afterNumber, `"`, ","))
}

package compress

import (
	"bytes"
	"encoding/json"
	"strings"
)

// minifyJSON puts each indented JSON value on one line. Keys, their order and
// the spelling of every value stay as they were.
func minifyJSON(lines []string, out *sink) {
	for len(lines) > 0 {
		var compact bytes.Buffer
		n := jsonExtent(lines)
		if n > 1 && json.Compact(&compact, []byte(strings.Join(lines[:n], "\n"))) == nil {
			out.quote(compact.String())
		} else {
			out.pass(lines[:n]...)
		}
		lines = lines[n:]
	}
}

// jsonExtent returns how many lines an indented value at the start would fill,
// which is 1 if none starts there. It goes by the layout alone, so that text
// with many stray brackets is not parsed again from each of them.
func jsonExtent(lines []string) int {
	if indentOf(lines[0]) > 0 || !hasAnyPrefix(lines[0], "{", "[") || !hasAnySuffix(strings.TrimSpace(lines[0]), "{", "[") {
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

package jsonfold

import (
	"encoding/json"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// Fewer lines or keys than these could be anything, such as a quoted source file.
const (
	minFragmentLines = 6
	minFragmentKeys  = 3
)

// takeJSONFragment takes the indentation from part of a document, as head and
// tail leave it. With join, lines that continue each other become one.
func takeJSONFragment(lines []string, join bool, out *engine.Sink) int {
	var parts []string
	keys := 0
	for i, text := range lines {
		part, keyed := jsonLine(text)
		if part == "" || i > 0 && opensJSON(text) {
			break
		}
		if keyed {
			keys++
		}
		parts = append(parts, part)
	}
	n := len(parts)
	if n < minFragmentLines || keys < minFragmentKeys || n < len(lines) && isChangeMark(lines[n]) || followsChange(out) {
		out.Pass(lines[:n]...)
		return n
	}
	var b strings.Builder
	for i, part := range parts {
		b.WriteString(part)
		continues := i+1 < n && (scan.HasAnySuffix(part, ",", "{", "[") || scan.HasAnyPrefix(parts[i+1], "}", "]"))
		if !join || !continues || b.Len() >= jsonLineWidth {
			out.Quote(b.String())
			b.Reset()
		}
	}
	return n
}

// isChangeMark reports a line that makes its neighbours the context of a diff.
func isChangeMark(text string) bool {
	return scan.HasAnyPrefix(strings.TrimLeft(text, " \t"), "+", "- ", "-\t", "@@")
}

func followsChange(out *engine.Sink) bool {
	return len(out.Lines) > 0 && isChangeMark(out.Lines[len(out.Lines)-1].Text)
}

// jsonLine returns a line of indented JSON without its spacing, or "" for any
// other line.
func jsonLine(text string) (part string, keyed bool) {
	part = strings.TrimLeft(text, " \t")
	if len(part) == len(text) && len(part) > 2 || part == "" {
		return "", false
	}
	key, value := "", part
	if n := jsonStringLength(part); n > 0 && strings.HasPrefix(part[n:], ":") {
		key, value = part[:n+1], strings.TrimLeft(part[n+1:], " ")
	}
	switch bare := strings.TrimSuffix(value, ","); {
	case value == "{", value == "[", bare == "{}", bare == "[]", key == "" && (bare == "}" || bare == "]"):
	case bare == "true", bare == "false", bare == "null":
	case bare == "":
		return "", false
	case jsonStringLength(bare) == len(bare):
	case len(part) < len(text) && (scan.IsDigit(bare[0]) || bare[0] == '-') && !strings.Contains(bare, " ") && json.Valid([]byte(bare)):
	default:
		return "", false
	}
	return key + value, key != ""
}

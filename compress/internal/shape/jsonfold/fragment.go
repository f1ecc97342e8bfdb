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

// takeFragment takes the indentation from part of a document, as head and
// tail leave it. With join, lines that continue each other become one.
func takeFragment(lines []string, join bool, out *engine.Sink) int {
	var parts []string
	keys := 0
	for i, text := range lines {
		part, keyed := minifyLine(text)
		if part == "" || i > 0 && opensValue(text) {
			break
		}
		if keyed {
			keys++
		}
		parts = append(parts, part)
	}
	n := len(parts)
	besideChange := isChangeMark(scan.At(lines, n)) || followsChange(out)
	if n < minFragmentLines || keys < minFragmentKeys || besideChange {
		out.Pass(lines[:n]...)
		return n
	}
	var b strings.Builder
	for i, part := range parts {
		b.WriteString(part)
		continues := i+1 < n && (scan.HasAnySuffix(part, ",", "{", "[") || scan.HasAnyPrefix(parts[i+1], "}", "]"))
		if !join || !continues || b.Len() >= lineWidth {
			out.Quote(b.String())
			b.Reset()
		}
	}
	return n
}

// isChangeMark reports a line that makes its neighbours the context of a diff.
func isChangeMark(text string) bool {
	return scan.HasAnyPrefix(scan.Unindent(text), "+", "- ", "-\t", "@@")
}

func followsChange(out *engine.Sink) bool {
	return len(out.Lines) > 0 && isChangeMark(out.Lines[len(out.Lines)-1].Text)
}

// minifyLine returns a line of indented JSON without its spacing, or "" for any
// other line.
func minifyLine(text string) (part string, keyed bool) {
	text = strings.TrimSuffix(text, "\r")
	part = scan.Unindent(text)
	if len(part) == len(text) && len(part) > 2 || part == "" {
		return "", false
	}
	key, value := "", part
	if n := stringLength(part); n > 0 && strings.HasPrefix(part[n:], ":") {
		key, value = part[:n+1], strings.TrimLeft(part[n+1:], " ")
	}
	switch bare := strings.TrimSuffix(value, ","); {
	case value == "{", value == "[", bare == "{}", bare == "[]", key == "" && (bare == "}" || bare == "]"):
	case bare == "true", bare == "false", bare == "null":
	case bare == "":
		return "", false
	case stringLength(bare) == len(bare):
	case len(part) < len(text) && isNumber(bare):
	default:
		return "", false
	}
	return key + value, key != ""
}

func isNumber(s string) bool {
	return (scan.IsDigit(s[0]) || s[0] == '-') && !strings.Contains(s, " ") && json.Valid([]byte(s))
}

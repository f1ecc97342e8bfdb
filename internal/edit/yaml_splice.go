package edit

import (
	"regexp"
	"strings"
)

// These functions propose edited texts, best first. [YAML.adopt] judges them.

// withTopKey adds the keys of path, and a list of name, to the top level.
func withTopKey(text string, path []string, name string) []string {
	nl, end, indent := newlineOf(text), len(text), ""
	if m := regexp.MustCompile(`(?m)^\.\.\.\s*(#.*\s*)*\z`).FindStringIndex(text); m != nil {
		end = m[0]
	}
	first := end
	if m := regexp.MustCompile(`(?m)^\x{FEFF}?( *)[\w"']`).FindStringSubmatchIndex(text); m != nil {
		first, indent = m[2], text[m[2]:m[3]]
	}
	// A line break added at the end can become part of the last value.
	block := blockForm(indent, path, name, nl)
	edits := []string{withLines(text, end, block), withLines(text, first, block)}
	if m := regexp.MustCompile(`(?m)^\x{FEFF}?(--- +)?\{`).FindStringIndex(text); m != nil {
		edits = append(edits, withFlowItem(text, m[1], flowForm(path, name)))
	}
	return edits
}

// withName adds name to the value of key, under the keys that are missing.
func withName(text string, key span, missing []string, name string) []string {
	const gap = `(?:\s+|#.*)*`
	rest := text[key.end:]
	value := key.end + len(regexp.MustCompile(`^`+gap+`(?:[&!]\S+`+gap+`)*`).FindString(rest))
	nl, below := newlineOf(text), lineEnd(text, key.end)
	startsBelow := value >= below && value < len(text)
	isItem := len(missing) == 0 && strings.HasPrefix(text[value:], "-")
	var edits []string
	switch {
	case strings.HasPrefix(text[value:], "[") || strings.HasPrefix(text[value:], "{"):
		edits = append(edits, withFlowItem(text, value+1, flowForm(missing, name)))
	case startsBelow && (isItem || indentOf(text, value) > indentOf(text, key.start)):
		edits = append(edits, withLines(text, below, blockForm(indentOf(text, value), missing, name, nl)))
	}
	// Otherwise the value is empty, null or a lone name, on the key's line.
	m := regexp.MustCompile(`^[ \t]*("[^"\n]*"|'[^'\n]*'|[^\s#,{}\[\]]+)`).FindStringSubmatch(rest)
	if m == nil {
		edits = append(edits, withLines(text, below, blockForm(indentOf(text, key.start)+"  ", missing, name, nl)))
		m = []string{"", ""}
	}
	before, after := text[:key.end], rest[len(m[0]):]
	if len(missing) > 0 {
		return append(edits, before+" {"+flowForm(missing, name)+"}"+after)
	}
	return append(edits, before+" ["+name+"]"+after, before+" ["+name+", "+m[1]+"]"+after)
}

// withoutName removes an item with its dash or one comma, and its line if nothing else is on it.
func withoutName(text string, item span) (edits []string) {
	start, end := lineStart(text, item.start), lineEnd(text, item.end)
	before, after := text[start:item.start], strings.TrimLeft(text[item.end:end], " \t")
	after = strings.TrimLeft(strings.TrimPrefix(after, ","), " \t")
	switch lead := strings.TrimSpace(before); {
	case (lead == "" || lead == "-") && strings.TrimSpace(after) == "":
		return []string{text[:start] + text[end:]}
	case lead == "-":
		return []string{text[:start] + indentOf(text, start) + after + text[end:]}
	case strings.HasSuffix(lead, ",") && strings.HasPrefix(strings.TrimLeft(text[item.end:], " \t"), "]"):
		edits = append(edits, text[:start+strings.LastIndex(before, ",")]+text[item.end:])
	}
	return append(edits, text[:item.start]+after+text[end:])
}

// withFlowItem puts item first in the list or mapping that opens just before at.
func withFlowItem(text string, at int, item string) string {
	rest := strings.TrimLeft(text[at:], " \t")
	switch next := strings.TrimLeft(rest, space); {
	case next == "" || next[0] == ']' || next[0] == '}':
		return text[:at] + item + text[at:]
	case next != rest:
		return withLines(text, lineEnd(text, at), indentOf(text, len(text)-len(next))+item+","+newlineOf(text))
	case next[0] == '#':
		return text[:at] + item + "," + text[at:]
	}
	return text[:len(text)-len(rest)] + item + ", " + rest
}

// withLines inserts whole lines at the start of a line, or at the end of the text.
func withLines(text string, at int, lines string) string {
	if before := strings.TrimPrefix(text[:at], bom); before != "" && !strings.HasSuffix(before, "\n") {
		lines = newlineOf(text) + lines
	}
	return text[:at] + lines + text[at:]
}

func blockForm(indent string, keys []string, name, nl string) string {
	if len(keys) == 0 {
		return indent + "- " + name + nl
	}
	return indent + keys[0] + ":" + nl + blockForm(indent+"  ", keys[1:], name, nl)
}

func flowForm(keys []string, name string) string {
	switch len(keys) {
	case 0:
		return name
	case 1:
		return keys[0] + ": [" + name + "]"
	}
	return keys[0] + ": {" + flowForm(keys[1:], name) + "}"
}

func newlineOf(text string) string {
	if strings.HasSuffix(text[:lineEnd(text, 0)], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// lineEnd returns the offset after the line break.
func lineEnd(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}

func indentOf(text string, offset int) string {
	line := text[lineStart(text, offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " "))]
}

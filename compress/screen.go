package compress

import (
	"strings"
	"unicode/utf8"
)

const (
	// minRule is the fewest box characters in a row that make a mere rule.
	minRule = 24
	// maxKeyHints bounds what a screen remembers.
	maxKeyHints = 16
)

// A screen folds what any program lays out for a person's eye: boxes, rules,
// hints about keys, tables and logs. Code keeps its form, since it is indented,
// fenced or starts with something else.
type screen struct {
	tables paddedTables
	hints  map[string]bool
	fenced bool
}

func (s *screen) fold(lines []string, out *sink) {
	foldRecords(lines, out, s.takeFenced, takeBox, takeSpacedRule, takeRule, s.takeKeyHint, s.tables.take, takeLog)
}

func (s *screen) takeFenced(lines []string, out *sink) int {
	if strings.HasPrefix(lines[0], "```") {
		s.fenced = !s.fenced
	}
	if !s.fenced {
		return 0
	}
	out.pass(lines[0])
	return 1
}

// takeSpacedRule drops a rule between blank lines, which part the text as well.
func takeSpacedRule(lines []string, _ *sink) int {
	if len(lines) > 2 && lines[0] == "" && lines[2] == "" && len(lines[1]) >= minRule*len("─") && strings.Trim(lines[1], "─") == "" {
		return 2
	}
	return 0
}

// takeRule shortens a rule, which may have a title in it.
func takeRule(lines []string, out *sink) int {
	text := lines[0]
	first, size := utf8.DecodeRuneInString(text[indentOf(text):])
	if size < 3 || !strings.ContainsRune(boxRules+"⎯", first) {
		return 0
	}
	stroke := string(first)
	body := strings.Trim(text, " \t")
	title := strings.Trim(body, stroke)
	isDrawing := strings.ContainsFunc(title, func(r rune) bool { return r >= '─' && r <= '◿' })
	if len(body)-len(title) < minRule*size || isDrawing {
		return 0
	}
	short := stroke + stroke
	if title != "" {
		short += title + short
	}
	out.pass(text[:indentOf(text)] + short)
	return 1
}

// takeKeyHint says a hint such as "(ctrl+o to expand)" only the first time
// that it follows a count of hidden lines.
func (s *screen) takeKeyHint(lines []string, out *sink) int {
	if !strings.HasSuffix(lines[0], ")") {
		return 0
	}
	text, hint, found := strings.Cut(lines[0], " lines (ctrl")
	if !found || !strings.HasPrefix(strings.TrimLeft(text, " "), "… +") || !strings.Contains(hint, " to ") {
		return 0
	}
	if s.hints[hint] {
		out.pass(text + " lines")
		return 1
	}
	if s.hints == nil {
		s.hints = map[string]bool{}
	}
	if len(s.hints) < maxKeyHints {
		s.hints[hint] = true
	}
	return 0
}

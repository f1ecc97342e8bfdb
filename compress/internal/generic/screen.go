package generic

import (
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/logs"
	"github.com/rtk/rtk/compress/internal/shape/table"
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
	tables table.Padded
	hints  map[string]bool
	fenced bool
}

func (s *screen) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out,
		s.takeFenced, table.TakeBox, takeSpacedRule, takeRule, s.takeKeyHint, s.tables.Take, logs.Take)
}

func (s *screen) takeFenced(lines []string, out *engine.Sink) int {
	if strings.HasPrefix(lines[0], "```") {
		s.fenced = !s.fenced
	}
	if !s.fenced {
		return 0
	}
	out.Pass(lines[0])
	return 1
}

// takeSpacedRule drops a rule between blank lines, which part the text as well.
func takeSpacedRule(lines []string, _ *engine.Sink) int {
	spaced := len(lines) > 2 && lines[0] == "" && lines[2] == ""
	if spaced && len(lines[1]) >= minRule*len("─") && strings.Trim(lines[1], "─") == "" {
		return 2
	}
	return 0
}

// takeRule shortens a rule, which may have a title in it.
func takeRule(lines []string, out *engine.Sink) int {
	text := lines[0]
	first, size := utf8.DecodeRuneInString(scan.Unindent(text))
	if size < 3 || !strings.ContainsRune(table.BoxRules+"⎯", first) {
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
	out.Pass(text[:scan.IndentOf(text)] + short)
	return 1
}

// takeKeyHint says a hint such as "(ctrl+o to expand)" only the first time
// that it follows a count of hidden lines.
func (s *screen) takeKeyHint(lines []string, out *engine.Sink) int {
	if !strings.HasSuffix(lines[0], ")") {
		return 0
	}
	text, hint, found := strings.Cut(lines[0], " lines (ctrl")
	if !found || !strings.HasPrefix(strings.TrimLeft(text, " "), "… +") || !strings.Contains(hint, " to ") {
		return 0
	}
	if s.hints[hint] {
		out.Pass(text + " lines")
		return 1
	}
	if len(s.hints) < maxKeyHints {
		s.hints[hint] = true
	}
	return 0
}

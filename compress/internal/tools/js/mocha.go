package js

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

type mocha struct {
	passTally
	failures    failureLog
	ended       bool // the count has been printed, and the failures follow
	countsAhead int  // the runs in this batch whose count is still to come
}

func startMocha(c engine.Call) engine.Compressor { return &mocha{passTally: newPassTally(c)} }

// isMochaLine does not take every tick for a test, since checklists have them too.
func isMochaLine(text string) bool {
	isSpec := isMochaPass(text) && strings.Contains(text, "✔ should ")
	return isSpec || isMochaCount(text) || text == "> mocha" || scan.HasAnyPrefix(text, "> mocha ", "$ mocha")
}

func isMochaCount(text string) bool { return strings.HasPrefix(afterListNumber(text), " passing (") }

// isMochaPass reports a passing test inside a suite.
func isMochaPass(text string) bool {
	at := scan.IndentOf(text)
	return at >= 4 && at%2 == 0 && scan.HasAnyPrefix(text[at:], "✔ ", "✓ ")
}

func (m *mocha) Fold(lines []string, out *engine.Sink) {
	m.survey(lines, isMochaPass)
	m.countsAhead = scan.CountMatching(lines, isMochaCount)
	engine.FoldRecords(lines, out, m.takeLine, m.takeFailure)
}

func (m *mocha) takeLine(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case isMochaPass(text) && (!m.ended || m.countsAhead > 0):
		m.drop(text, out)
	case isMochaCount(text):
		m.ended = true
		m.countsAhead--
		m.counted()
		out.Alert(text)
	default:
		return 0
	}
	return 1
}

// takeFailure takes a title, which ends in a colon, and the error up to the end
// of its trace.
func (m *mocha) takeFailure(lines []string, out *engine.Sink) int {
	if !m.ended || !isNumberedFailure(lines[0]) {
		return 0
	}
	isFrame := scan.StartsWith("      at ")
	trace := failureLength(lines, func(text string) bool {
		return isFrame(text) || isNumberedFailure(text) || isMochaCount(text)
	})
	title := 1 + slices.IndexFunc(lines[:trace], func(text string) bool { return strings.HasSuffix(text, ":") })
	if title == 0 {
		m.failures.skip()
		return 0
	}
	n := trace + scan.RunLength(lines[trace:], isFrame)
	number, _, _ := strings.Cut(strings.TrimSpace(lines[0]), ")")
	out.Alert(lines[:title]...)
	m.failures.write("failure "+number, lines[title:n], n < len(lines), out)
	return n
}

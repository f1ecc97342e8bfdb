package js

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
)

type mocha struct {
	testRun
	ended       bool   // the count has been printed, and the failures follow
	countsAhead int    // the runs in this batch whose count is still to come
	listed      int    // the number of the latest failed test among the results
	failing     string // how many failures follow the count
}

func startMocha(c engine.Call) engine.Compressor { return &mocha{testRun: newTestRun(c)} }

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
	m.fold(lines, out, m.takeLine, m.takeFailure)
}

func (m *mocha) Unfinished(lines []string) int {
	return causes.Unfinished(lines, isNumberedFailure, isMochaCount)
}

func (m *mocha) takeLine(lines []string, out *engine.Sink) int {
	running := !m.ended || m.countsAhead > 0
	text := lines[0]
	isNextFailure := strings.HasPrefix(scan.Unindent(text), strconv.Itoa(m.listed+1)+") ")
	switch {
	case running && isMochaPass(text):
		m.drop(text, out)
	case running && isNextFailure && scan.IndentOf(text) >= 4:
		m.listed++
		m.failures.Mention(text, out)
	case afterListNumber(text) == " failing":
		m.failing = strings.Clone(strings.Fields(text)[0])
		out.Alert(text)
	case isMochaCount(text):
		m.ended, m.listed = true, 0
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
		return 0
	}
	n := trace + scan.RunLength(lines[trace:], isFrame)
	n += scan.RunLength(lines[n:], scan.IsBlank)
	m.fail(strings.TrimSuffix(strings.TrimSpace(lines[title-1]), ":"), lines[:title], lines[title:n], out)
	if strings.HasPrefix(lines[0], "  "+m.failing+") ") {
		m.failures.End(out)
	}
	return n
}

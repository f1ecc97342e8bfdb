package js

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// maxFailureLines bounds the search for the end of a failure.
const maxFailureLines = 400

// A testRun is what every runner keeps: the tests that passed, and those that failed.
type testRun struct {
	passTally
	failures causes.Set
	failed   int  // failed tests so far, with those of this batch
	many     bool // this batch's failures may be grouped, and so leave their headings
}

func newTestRun(c engine.Call) testRun {
	return testRun{passTally: newPassTally(c), failures: causes.Set{Partial: c.Fragment}}
}

// expect counts the failed tests of a batch before it is folded.
func (r *testRun) expect(lines []string, fails func(string) bool) {
	earlier := r.failed
	r.failed += scan.CountMatching(lines, fails)
	r.many = earlier > 0 || r.failed > causes.Few
}

// fold offers a batch to the takers, and settles its failures.
func (r *testRun) fold(lines []string, out *engine.Sink, takers ...engine.Taker) {
	engine.FoldRecords(lines, out, takers...)
	r.failures.Flush(out)
}

func (r *testRun) Finish(out *engine.Sink) {
	r.failures.End(out)
	r.passTally.Finish(out)
}

// fail writes the named test's failure, whose body begins with the error.
func (r *testRun) fail(name string, title, body []string, out *engine.Sink) {
	r.failures.Add(readFailure(name, body), slices.Concat(title, foldFailure(body)), out)
}

// readFailure finds the error, its place and the source line that a caret points at.
func readFailure(name string, body []string) causes.Failure {
	f := causes.Failure{Name: name, Place: stack.ProjectPlace(body)}
	f.Error = scan.At(body, scan.RunLength(body, func(text string) bool {
		return scan.IsBlank(text) || isNumberedSource(text) || isCaretLine(text)
	}))
	namesOnlyMatcher := strings.Contains(f.Error, "expect(")
	for _, text := range body {
		if namesOnlyMatcher && scan.HasAnyPrefix(scan.Unindent(text), "Expected: ", "Received: ") {
			f.Error += " " + scan.Unindent(text)
		}
	}
	for i := 1; i < len(body) && f.Source == ""; i++ {
		if isCaretLine(body[i]) && isNumberedSource(body[i-1]) {
			_, f.Source, _ = strings.Cut(body[i-1], "|")
		}
	}
	return f
}

// foldFailure folds the source excerpts and stack traces of a failure.
func foldFailure(body []string) []string {
	folded := engine.Sink{Lines: make([]engine.Line, 0, len(body))}
	engine.FoldRecords(body, &folded, takeCodeFrame)
	return stack.Fold(scan.Map(folded.Lines, func(l engine.Line) string { return l.Text }))
}

// failureLength returns the index of the first line after the title that ends a
// failure, or 0 if none is in sight.
func failureLength(lines []string, ends func(string) bool) int {
	for i := 1; i < min(len(lines), maxFailureLines); i++ {
		if ends(lines[i]) {
			return i
		}
	}
	return 0
}

// indentedBody returns the blank lines and those indented by at least depth at
// the start of lines.
func indentedBody(lines []string, depth int) []string {
	belongs := func(text string) bool { return scan.IndentOf(text) >= depth || scan.IsBlank(text) }
	return lines[:scan.RunLength(lines, belongs)]
}

// takeCodeFrame keeps, of a numbered excerpt of source, the statement that the
// error points at. The column is in the stack frame beside it.
func takeCodeFrame(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, isNumberedSource)
	if n == 0 || !isCaretLine(scan.At(lines, n)) {
		out.Pass(lines[:n]...)
		return n
	}
	before, after := lines[:n], lines[n+1:]
	if strings.Contains(lines[n], "|") {
		after = after[:scan.RunLength(after, isNumberedSource)]
	} else { // Bun's excerpts end at the caret
		after = nil
	}
	out.Pass(before[statementStart(before):]...)
	end := n + 1 + len(after)
	if isCaretLine(scan.At(lines, end)) { // the error spans the next lines too
		return n + 1
	}
	for i, previous := 0, before[n-1]; i < len(after) && !endsStatement(previous); i++ {
		previous = after[i]
		out.Pass(previous)
	}
	return end
}

// statementStart returns where the last line's statement begins in an excerpt,
// or the condition that guards it.
func statementStart(excerpt []string) int {
	at := len(excerpt) - 1
	for at > 0 && !endsStatement(excerpt[at-1]) && !strings.HasSuffix(excerpt[at-1], "=> {") {
		at--
	}
	return at
}

// endsStatement errs towards "no" in code without semicolons, which keeps more.
func endsStatement(text string) bool {
	return scan.HasAnySuffix(strings.TrimRight(text, " "), ";", "}", "|", "…")
}

// isNumberedSource reports "  12 | code", with or without a ">" in front.
func isNumberedSource(text string) bool {
	return scan.HasAnyPrefix(scan.AfterNumber(strings.TrimLeft(text, " >")), " |", "|")
}

func isCaretLine(text string) bool {
	text = strings.TrimLeft(text, " |")
	return text != "" && strings.Trim(text, "^") == ""
}

package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

const (
	// maxKnownFailures bounds the failures that a later one is compared with.
	maxKnownFailures = 64
	// maxFailureLines bounds the search for the end of a failure, and
	// maxKnownFailureBytes the text that is remembered of one.
	maxFailureLines      = 400
	maxKnownFailureBytes = 16 << 10
	// minRepeatedFailureBytes is what a failure must weigh for a pointer to be cheaper.
	minRepeatedFailureBytes = 120
)

// failureLog writes the reports of failed tests, and the text of identical
// ones only once.
type failureLog struct {
	names    map[string]string // of the first test to fail with each text
	previous string
}

// write shows the body of the named test's failure. whole says that its end was seen.
func (f *failureLog) write(name string, body []string, whole bool, out *engine.Sink) {
	shown := foldFailure(body)
	if note := f.repeats(name, shown, whole); note != "" {
		shown = []string{"    " + note}
	}
	out.Alert(shown...)
}

// repeats returns a note that points to an earlier failure with the same text, or "".
func (f *failureLog) repeats(name string, shown []string, whole bool) string {
	text, previous := strings.TrimSpace(strings.Join(shown, "\n")), f.previous
	f.previous = text
	first, known := f.names[text]
	switch {
	case !whole || len(text) < minRepeatedFailureBytes+len(first) || len(text) > maxKnownFailureBytes:
	case text == previous:
		return "[same error as the previous failure]"
	case known && first == name:
		return "[error shown above]"
	case known:
		return "[same error as " + first + "]"
	case f.names == nil:
		f.names = map[string]string{text: strings.Clone(name)}
	case len(f.names) < maxKnownFailures:
		f.names[text] = strings.Clone(name)
	}
	return ""
}

// skip notes a failure that was shown some other way, and is now the previous one.
func (f *failureLog) skip() { f.previous = "" }

// foldFailure folds the source excerpts and stack traces of a failure.
func foldFailure(body []string) []string {
	var folded engine.Sink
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

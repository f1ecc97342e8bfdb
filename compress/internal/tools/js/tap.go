package js

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// tap folds the Test Anything Protocol.
type tap struct {
	testRun
	latest int // the number of the latest test
}

func startTAP(c engine.Call) engine.Compressor { return &tap{testRun: newTestRun(c)} }

func isTAPLine(text string) bool {
	if scan.HasAnyPrefix(text, "TAP version ", "# Subtest: ", "ok 1 ") {
		return true
	}
	_, name, ok := splitTAPResult(text, "ok ")
	return ok && strings.HasPrefix(name, " - ")
}

func splitTAPResult(text, verdict string) (number int, name string, ok bool) {
	rest, ok := strings.CutPrefix(scan.Unindent(text), verdict)
	if !ok {
		return 0, "", false
	}
	n := scan.LeadingDigits(rest)
	number, err := strconv.Atoi(rest[:n])
	return number, rest[n:], err == nil && (n == len(rest) || rest[n] == ' ')
}

func (t *tap) Fold(lines []string, out *engine.Sink) {
	t.survey(lines, func(text string) bool { return strings.HasPrefix(scan.Unindent(text), "ok ") })
	t.expect(lines, isTAPFailure)
	t.fold(lines, out, takeTAPHeading, t.takeSuiteLine, t.takePass, t.takeFailure,
		t.endAtCounts, t.takeNodeCounts("# "))
}

func (t *tap) Unfinished(lines []string) int {
	ends := func(text string) bool { return scan.HasAnyPrefix(scan.Unindent(text), "...", "ok ", "# ", "1..") }
	return causes.Unfinished(lines, isTAPFailure, ends)
}

func isTAPFailure(text string) bool { return strings.HasPrefix(scan.Unindent(text), "not ok ") }

// takeSuiteLine lets a suite's heading and plan go with its failures, which grouping moves from under them.
func (t *tap) takeSuiteLine(lines []string, out *engine.Sink) int {
	text := scan.Unindent(lines[0])
	isInnerPlan := text != lines[0] && strings.HasPrefix(text, "1..")
	if t.failed <= causes.Few || !isInnerPlan && !strings.HasPrefix(text, "# Subtest: ") {
		return 0
	}
	t.failures.Mention(lines[0], out)
	return 1
}

// endAtCounts takes no line: it stands before the taker of the counts.
func (t *tap) endAtCounts(lines []string, out *engine.Sink) int {
	if strings.HasPrefix(lines[0], "# tests ") {
		t.failures.End(out)
	}
	return 0
}

// takeTAPHeading drops the announcement of a test whose result follows at once.
func takeTAPHeading(lines []string, _ *engine.Sink) int {
	name, ok := strings.CutPrefix(scan.Unindent(lines[0]), "# Subtest: ")
	next := scan.At(lines, 1)
	if ok && strings.HasSuffix(next, " - "+name) && scan.HasAnyPrefix(scan.Unindent(next), "ok ", "not ok ") {
		return 1
	}
	return 0
}

func (t *tap) takePass(lines []string, out *engine.Sink) int {
	number, name, ok := splitTAPResult(lines[0], "ok ")
	// A script's "ok 200 https://…" is out of sequence.
	inSequence := number == 1 || number == t.latest+1
	if !ok || !inSequence && !strings.HasPrefix(name, " - ") {
		return 0
	}
	t.latest = number
	n := 1 + scan.RunLength(lines[1:], isTAPFiller)
	if n > 1 && strings.TrimSpace(lines[n-1]) != "..." {
		out.Put(lines[0]) // its block says more, or has not ended
		return 1
	}
	if strings.Contains(name, " # ") && !strings.Contains(name, " # time=") { // SKIP or TODO
		out.Put(lines[0])
	} else {
		t.drop(lines[0], out)
	}
	return n
}

// isTAPFiller reports the lines that Node gives every test's YAML block.
func isTAPFiller(text string) bool {
	at := scan.IndentOf(text)
	text = text[at:]
	isFixed := text == "---" || text == "..." || text == "type: 'test'" || text == "type: 'suite'"
	return at >= 2 && (isFixed || strings.HasPrefix(text, "duration_ms: "))
}

func (t *tap) takeFailure(lines []string, out *engine.Sink) int {
	number, name, ok := splitTAPResult(lines[0], "not ok ")
	if !ok {
		return 0
	}
	t.latest = number
	depth := scan.IndentOf(lines[0]) + 2
	body := indentedBody(lines[1:], depth)
	isFiller := func(text string) bool { return scan.IndentOf(text) == depth && isTAPFiller(text) }
	block := slices.DeleteFunc(slices.Clone(body), isFiller)
	shown, place := foldTAPStack(block)
	shown = append(lines[:1:1], shown...)
	switch {
	case len(block) == 0, strings.Contains(name, " # TODO"): // no cause is known, or it is no failure
		out.Alert(shown...)
	case tapField(block, "failureType") == "subtestsFailed":
		t.failures.MentionWhole(shown, out)
	default:
		f := causes.Failure{Name: strings.TrimLeft(name, " -"), Error: tapField(block, "error"), Place: place}
		t.failures.Add(f, shown, out)
	}
	return 1 + len(body)
}

// tapField returns the first line of a value in a YAML block, or "".
func tapField(block []string, key string) string {
	for i, text := range block {
		value, ok := strings.CutPrefix(scan.Unindent(text), key+": ")
		switch {
		case !ok:
		case value == "|-":
			return scan.At(block, i+1)
		case scan.HasEnds(value, "'", "'"), scan.HasEnds(value, `"`, `"`):
			return strings.Trim(value, value[:1])
		default:
			return value
		}
	}
	return ""
}

// foldTAPStack folds the traces in a failure's block, and returns the innermost place in the project.
func foldTAPStack(block []string) (shown []string, place string) {
	start := 1 + slices.IndexFunc(block, func(text string) bool { return scan.Unindent(text) == "stack: |-" })
	if start == 0 {
		return stack.Fold(block), stack.ProjectPlace(block)
	}
	frames, n := stack.FoldTrace(block[start:], parseTAPFrame)
	worded := scan.Map(block[start:start+n], func(text string) string { return " at " + scan.Unindent(text) })
	shown = slices.Concat(stack.Fold(block[:start]), frames, stack.Fold(block[start+n:]))
	return shown, stack.ProjectPlace(append(worded, block...))
}

// parseTAPFrame reads a frame without the "at" by which it is known elsewhere.
func parseTAPFrame(lines []string) (stack.Frame, bool) {
	at := scan.IndentOf(lines[0])
	library, ok := stack.NodeFrameLibrary(lines[0][at:])
	return stack.Frame{Lines: lines[:1], Margin: lines[0][:at], Library: library}, ok
}

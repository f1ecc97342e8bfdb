package rust

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// nextest folds cargo-nextest's report. The build before it is cargo's.
type nextest struct {
	passed    tally.Roll
	shown     tally.NameSet // the summary repeats each failure's line
	failure   string        // the test whose output is being printed
	summed    bool          // the summary has begun
	mayFilter bool          // an argument may be a filter; ignored tests count as skipped too
	failures  causes.Set
}

func startNextest(c engine.Call) engine.Compressor {
	isFilter := func(arg string) bool { return !strings.HasPrefix(arg, "-") || strings.HasPrefix(arg, "--filterset=") }
	filtered := slices.ContainsFunc(c.BehindScript().Args, isFilter)
	return &nextest{shown: tally.NameSet{}, mayFilter: filtered}
}

func isNextestLine(text string) bool {
	status, _, _ := splitNextestStatus(text)
	return status == "PASS" || status == "FAIL" || strings.HasPrefix(text, " Nextest run ID ")
}

// splitNextestStatus splits "        PASS [   0.043s] ( 1/17) crate test".
func splitNextestStatus(text string) (status, took, test string) {
	if len(text) <= cargoVerbWidth || !strings.HasPrefix(text[cargoVerbWidth:], " [") {
		return "", "", ""
	}
	took, test, ok := strings.Cut(text[cargoVerbWidth+2:], "s] ")
	if !ok || strings.Trim(took, "> 0123456789.") != "" {
		return "", "", ""
	}
	if strings.HasPrefix(test, "(") {
		_, test, _ = strings.Cut(test, ") ")
	}
	return strings.TrimLeft(text[:cargoVerbWidth], " "), strings.ReplaceAll(took, " ", "") + "s", test
}

func (t *nextest) Fold(lines []string, out *engine.Sink) {
	t.passed.Expect(scan.CountMatching(lines, scan.StartsWith("        PASS [")))
	if t.mayFilter && slices.ContainsFunc(lines, startsFilteredRun) {
		t.passed.Chosen = true
	}
	engine.FoldRecords(lines, out, t.takeStatus, t.takeOutput)
	t.failures.Flush(out)
}

func (t *nextest) Finish(out *engine.Sink) {
	t.failures.End(out)
	t.passed.Report(out)
}

func startsFilteredRun(text string) bool { return scan.HasEnds(text, "    Starting ", " skipped)") }

// isNextestOutput reports a line of what a test printed, or a heading in it.
func isNextestOutput(text string) bool {
	status, _, _ := splitNextestStatus(text)
	return status == "" && (text == "" || strings.HasPrefix(text, "    ") || scan.HasEnds(text, "  ", " ───"))
}

// Unfinished holds back a failure whose end is not in sight.
func (t *nextest) Unfinished(lines []string) int {
	last := scan.Trailing(lines, len(lines), isNextestOutput) - 1
	if status, _, _ := splitNextestStatus(scan.At(lines, last)); status == "FAIL" {
		return last
	}
	return len(lines)
}

func (t *nextest) takeStatus(lines []string, out *engine.Sink) int {
	status, took, test := splitNextestStatus(lines[0])
	if status == "" {
		if lines[0] == "────────────" || scan.HasEnds(lines[0], " Nextest run ID ", " profile: default") {
			t.failure = ""
			return 1
		}
		return 0
	}
	text := status + " [" + took + "] " + test
	t.failure = ""
	switch {
	case status == "PASS" && t.passed.IsLong():
		t.passed.Drop(1)
		t.summed = false
	case status == "PASS" || status == "SKIP":
		out.Put(text)
	case status == "Summary":
		t.passed.Counted()
		t.summed = true
		t.failures.End(out)
		out.Alert(text)
	case !t.shown.Add(text) || !t.summed: // a failure, unless the summary is repeating it
		t.failure = strings.Clone(scan.AfterLast(test, ' '))
		from := len(out.Lines)
		out.Alert(text)
		body := lines[1 : 1+scan.RunLength(lines[1:], isNextestOutput)]
		engine.FoldRecords(body, out, t.takeOutput)
		if status == "FAIL" && len(body) > 0 { // a crash or a timeout always stays
			f := readPanic(t.failure, body)
			f.Unended = 1+len(body) == len(lines) && (f.Place == "" || body[len(body)-1] != "")
			t.failures.Claim(f, from, out)
		}
		return 1 + len(body)
	}
	return 1
}

// takeOutput drops the harness's account of a run of one test, which the
// status line has already given.
func (t *nextest) takeOutput(lines []string, out *engine.Sink) int {
	if t.failure == "" {
		return 0
	}
	text, indented := strings.CutPrefix(lines[0], "    ")
	switch {
	case lines[0] == "  stdout ───", lines[0] == "  stderr ───", lines[0] == "  output ───":
	case lines[0] == "": // the test's own blank lines are indented
	case !indented:
		return 0
	case text == "running 1 test", text == "failures:", text == "    "+t.failure, isHint(text),
		libtestName(text, "FAILED") == t.failure, strings.HasPrefix(text, "test result: FAILED. 0 passed; 1 failed; "):
	case isPanic(text):
		out.Alert("    " + withoutOwnThread(t.failure, text))
		message := lines[1:]
		message = message[:scan.RunLength(message, func(text string) bool {
			return strings.HasPrefix(text, "    ") && !isHint(text[4:]) &&
				!isBacktraceLine(text) && !isNextestLine(text)
		})]
		out.Alert(message...)
		return 1 + len(message)
	default:
		return 0
	}
	return 1
}

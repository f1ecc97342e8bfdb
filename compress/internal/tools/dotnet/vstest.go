package dotnet

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// vstest folds the console logger of dotnet test, which prints alike for xUnit, NUnit and MSTest.
type vstest struct {
	passes   tally.Roll
	failures causes.Set
}

func startVSTest(c engine.Call) engine.Compressor {
	chosen := c.Fragment || c.BehindScript().HasFlag("--filter")
	return &vstest{passes: tally.Roll{Chosen: chosen}, failures: causes.Set{Partial: c.Fragment}}
}

var (
	testResult = scan.Lazy(`^  (?:Passed|Failed|Skipped) (.+) \[(?:< )?\d[\d hms]*\]$`)
	section    = scan.Lazy(`^  (?:[A-Z][A-Za-z ]+ Messages|Debug Trace):$`)
	xunitLine  = scan.Lazy(`^\[xUnit\.net [\d:.]+\] (.*)`)
)

const (
	errorHeading = "  Error Message:"
	traceHeading = "  Stack Trace:"
)

func hasResult(text, verdict string) bool {
	return strings.HasPrefix(text, verdict) && testResult.Matches(text)
}

func isPass(text string) bool { return hasResult(text, "  Passed ") }

func isFailure(text string) bool { return hasResult(text, "  Failed ") }

func isTotal(text string) bool {
	return scan.HasAnyPrefix(text, "Passed!  - Failed: ", "Failed!  - Failed: ", "Skipped! - Failed: ",
		"Test Run Successful.", "Test Run Failed.", "Test Run Aborted.")
}

func isVSTestLine(text string) bool {
	return isPass(text) || isFailure(text) || isTotal(text) || scan.HasEnds(text, "Test run for ", ")")
}

// endsResult reports a line that cannot belong to the test above it.
func endsResult(text string) bool {
	return isVSTestLine(text) || scan.HasAnyPrefix(text, "  Skipped ", "[xUnit.net ", "Results File: ",
		"The active test run was aborted.")
}

func (v *vstest) Fold(lines []string, out *engine.Sink) {
	v.passes.Expect(scan.CountMatching(lines, isPass))
	engine.FoldRecords(lines, out, v.takePass, v.takeFailure, v.takeTotal, v.takeXUnit, takeBanner, takeTrace)
	v.failures.Flush(out)
}

func (v *vstest) Finish(out *engine.Sink) {
	v.failures.End(out)
	v.passes.Report(out)
}

// Unfinished holds back a failure whose end is not in sight.
func (*vstest) Unfinished(lines []string) int { return causes.Unfinished(lines, isFailure, endsResult) }

// takePass keeps the name of a test above what it printed, or may be about to print.
func (v *vstest) takePass(lines []string, out *engine.Sink) int {
	if !isPass(lines[0]) {
		return 0
	}
	if len(lines) == 1 || section.Matches(lines[1]) || !v.passes.Drop(1) {
		out.Put(lines[0])
	}
	return 1
}

func (v *vstest) takeTotal(lines []string, out *engine.Sink) int {
	if !isTotal(lines[0]) {
		return 0
	}
	v.Finish(out)
	out.Alert(strings.Join(strings.Fields(lines[0]), " "))
	return 1
}

func (v *vstest) takeFailure(lines []string, out *engine.Sink) int {
	if !isFailure(lines[0]) {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], func(text string) bool { return !endsResult(text) })
	f := causes.Failure{Name: testResult.Groups(lines[0])[1]}
	if scan.At(lines, 1) == errorHeading {
		f.Error = scan.At(lines[:n], 2)
	}
	shown := lines[:n]
	if at := slices.Index(shown, traceHeading); at >= 0 {
		end := at + 1 + scan.RunLength(lines[at+1:n], isTraceLine)
		if !section.Matches(scan.At(lines, end)) { // what follows is another's
			n = end + scan.RunLength(lines[end:n], scan.IsBlank)
		}
		f.Place = projectPlace(lines[at:end])
		shown = slices.Concat(lines[:at], stack.FoldWith(lines[at:end], parseFrame), lines[end:n])
	}
	f.Unended = n == len(lines)
	v.failures.Add(f, shown[:scan.Trailing(shown, len(shown), scan.IsBlank)], out)
	return n
}

// takeXUnit takes what xUnit's adapter adds: its steps, and its own account of each failure.
func (v *vstest) takeXUnit(lines []string, out *engine.Sink) int {
	said := xunitSays(lines[0])
	if scan.HasAnyPrefix(said, "  Discovering: ", "  Discovered:  ", "  Starting:    ", "  Finished:    ") {
		return 1
	}
	if !scan.HasEnds(said, "    ", " [FAIL]") {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], func(text string) bool { return strings.HasPrefix(xunitSays(text), "      ") })
	v.failures.MentionWhole(lines[:n], out)
	return n
}

func xunitSays(text string) string {
	if !strings.HasPrefix(text, "[xUnit.net ") {
		return ""
	}
	return scan.At(xunitLine.Groups(text), 1)
}

func takeBanner(lines []string, _ *engine.Sink) int {
	return scan.RunLength(lines, func(text string) bool {
		return text == "Starting test execution, please wait..." ||
			text == "A total of 1 test files matched the specified pattern."
	})
}

package elixir

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// mix folds the compiler's diagnostics and the report of ExUnit, Elixir's test framework.
type mix struct {
	diagnostics diag.Report
	failures    causes.Set
	roll        tally.Roll
}

var (
	// tracedTest is a line of --trace, which is drawn again with the time once the test is over.
	tracedTest   = scan.Lazy(`^  \* [^\r]+\r(  \* .+ \(([\d.]+ms|excluded|skipped)\) \[L#\d+\])$`)
	tracedModule = scan.Lazy(`^[A-Z][\w.]* \[\S+\.exs\]$`)
	failureTitle = scan.Lazy(`^ {0,2}\d+\) ((?:test|doctest|property|feature) .+) \([A-Z][\w.]*\)$`)
	// stackFrame is "(shop 0.1.0) lib/shop.ex:8: Shop.share/2". A test's own frame names no application.
	stackFrame = scan.Lazy(`^ {7}(?:\((\w+)[^)]*\) )?(\S+:\d+): `)
)

func startMix(c engine.Call) engine.Compressor {
	c = c.BehindScript()
	namesLine := func(arg string) bool { return strings.Contains(arg, ".exs:") }
	chosen := c.Fragment || c.HasFlag("--only", "--failed") || slices.ContainsFunc(c.Args, namesLine)
	return &mix{failures: causes.Set{Partial: c.Fragment}, roll: tally.Roll{Chosen: chosen}}
}

func isMixLine(text string) bool {
	return isTiming(text) || scan.HasEnds(text, "Compiling ", " (.ex)") ||
		strings.HasPrefix(text, "Running ExUnit with seed: ") ||
		strings.HasSuffix(text, ".exs]") && tracedModule.Matches(text) ||
		strings.HasPrefix(text, "     test/") && strings.Contains(text, "_test.exs:")
}

func isTiming(text string) bool { return scan.HasEnds(text, "Finished in ", "s sync)") }

func (m *mix) Fold(lines []string, out *engine.Sink) {
	m.roll.Expect(scan.CountMatching(lines, func(text string) bool {
		_, outcome := splitTraced(text)
		return strings.HasSuffix(outcome, "ms")
	}))
	engine.FoldRecords(lines, out, m.takeModule, m.takeTraced, m.takeFailure, m.takeTiming,
		m.diagnostics.Take(parseDiagnostic))
	m.failures.Flush(out)
}

func (m *mix) Finish(out *engine.Sink) {
	m.diagnostics.Finish(out)
	m.failures.End(out)
	m.roll.ReportAs("finished", out)
}

func (m *mix) Unfinished(lines []string) int {
	return causes.Unfinished(lines, failureTitle.Matches, func(text string) bool { return !isFailureBody(text) })
}

// splitTraced returns a test's line as a terminal shows it, and its time or why it did not run.
func splitTraced(text string) (shown, outcome string) {
	if !strings.HasPrefix(text, "  * ") {
		return "", ""
	}
	if g := tracedTest.Groups(scan.StripEscapes(text)); g != nil {
		return g[1], g[2]
	}
	return "", ""
}

// isRoutine reports a test's line that is not worth reading. It does not say
// whether the test passed, but a failure names its test and module again.
func (m *mix) isRoutine(text string) bool {
	_, outcome := splitTraced(text)
	return outcome == "excluded" || strings.HasSuffix(outcome, "ms") && m.roll.IsLong()
}

func (m *mix) takeTraced(lines []string, out *engine.Sink) int {
	shown, outcome := splitTraced(lines[0])
	switch {
	case outcome == "":
		return 0
	case !m.isRoutine(lines[0]):
		out.Put(shown)
	case outcome != "excluded":
		m.roll.Drop(1)
	}
	if scan.At(lines, 1) == "" && failureTitle.Matches(scan.At(lines, 2)) {
		return 2
	}
	return 1
}

// takeModule drops a module of which no line is left, with its heading.
func (m *mix) takeModule(lines []string, out *engine.Sink) int {
	if !tracedModule.Matches(lines[0]) {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], m.isRoutine)
	if next := scan.At(lines, n+1); scan.At(lines, n) != "" || !tracedModule.Matches(next) && !isTiming(next) {
		return 0
	}
	for i := 1; i < n; i++ {
		m.takeTraced(lines[i:], out)
	}
	return n + 1
}

func (m *mix) takeTiming(lines []string, out *engine.Sink) int {
	if !isTiming(lines[0]) {
		return 0
	}
	m.failures.End(out)
	m.roll.Counted()
	out.Put(lines[0])
	return 1
}

func isFailureBody(text string) bool { return text == "" || strings.HasPrefix(text, "     ") }

// takeFailure takes a numbered failure, and the dots of the tests that passed after it.
func (m *mix) takeFailure(lines []string, out *engine.Sink) int {
	title := failureTitle.Groups(lines[0])
	if title == nil {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], isFailureBody)
	failure := lines[:scan.Trailing(lines[:n], n, scan.IsBlank)]
	f := readFailure(title[1], failure)
	f.Unended = n == len(lines)
	m.failures.Add(f, failure, out)
	dots := scan.RunLength(lines[n:], func(text string) bool { return strings.Trim(text, ".") == "" })
	if failureTitle.Matches(scan.At(lines, n+dots)) {
		n += dots
	}
	return n
}

// coreApplications come with Elixir and Erlang, so a fault is never theirs.
var coreApplications = []string{"elixir", "ex_unit", "logger", "stdlib", "kernel", "erts"}

// readFailure reads a title, the test's place, the error, its details and the frames.
func readFailure(name string, failure []string) causes.Failure {
	f := causes.Failure{Name: name, Error: scan.At(failure, 2)}
	for _, text := range failure {
		if code, ok := strings.CutPrefix(text, "     code:"); ok {
			f.Source = code
		}
		if g := stackFrame.Groups(text); g != nil && !slices.Contains(coreApplications, g[1]) {
			f.Place = g[2]
			break
		}
	}
	return f
}

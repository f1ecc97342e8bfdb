package apple

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// xctest folds XCTest's output on macOS and Linux, and Xcode's for tests that run in parallel.
type xctest struct {
	passes   tally.Roll
	failures causes.Set
}

func startXCTest(c engine.Call) engine.Compressor {
	return &xctest{passes: tally.Roll{Chosen: picksTests(c)}, failures: causes.Set{Partial: c.Fragment}}
}

// picksTests reports that the reader chose tests, by a flag or with grep.
func picksTests(c engine.Call) bool {
	return c.Fragment || slices.ContainsFunc(c.LineArgs, scan.StartsWith("--filter", "-only-testing"))
}

var (
	xctestEvent = scan.Lazy(`^Test ([Cc]ase|[Ss]uite) '(.*?)' (started|passed|failed|skipped)(?:\.$| at | on '| \()`)
	xctestError = scan.Lazy(`^(.*?:\d+): error: .*? : (.*)`)
)

// An event is a line that says how a test or a suite stands.
type event struct {
	suite       bool
	name, state string
}

func parseEvent(text string) (e event) {
	if !strings.HasPrefix(text, "Test ") {
		return e
	}
	if groups := xctestEvent.Groups(text); groups != nil {
		e = event{strings.EqualFold(groups[1], "suite"), groups[2], groups[3]}
	}
	return e
}

func isXCTestLine(text string) bool { return parseEvent(text).state != "" }

func (e event) isCase(state string) bool { return !e.suite && e.state == state }

func (x *xctest) Fold(lines []string, out *engine.Sink) {
	x.passes.Expect(scan.CountMatching(lines, func(text string) bool { return parseEvent(text).isCase("passed") }))
	engine.FoldRecords(lines, out, x.takeSuite, x.takeCase)
	x.failures.Flush(out)
}

func (x *xctest) Finish(out *engine.Sink) {
	x.failures.End(out)
	x.passes.Report(out)
}

// Unfinished holds back a test that has no result yet.
func (*xctest) Unfinished(lines []string) int {
	return causes.Unfinished(lines, func(text string) bool { return parseEvent(text).isCase("started") }, isXCTestLine)
}

// takeSuite keeps the totals of the whole run, and not those of each class.
func (x *xctest) takeSuite(lines []string, out *engine.Sink) int {
	e, next := parseEvent(lines[0]), scan.At(lines, 1)
	switch {
	case !e.suite:
		return 0
	case e.state == "started" && isXCTestLine(next):
		return 1
	case e.state == "started", !strings.HasPrefix(scan.Unindent(next), "Executed "):
		return 0
	case e.name == "All tests", e.name == "Selected tests":
		x.Finish(out)
		out.Alert(lines[:2]...)
	case e.state != "passed":
		x.failures.MentionWhole(lines[:2], out)
	}
	return 2
}

// takeCase writes a test's result, and below it what the test printed. A test
// that has no result, as after a crash, keeps the line that started it.
func (x *xctest) takeCase(lines []string, out *engine.Sink) int {
	first := parseEvent(lines[0])
	if first.state == "" || first.suite {
		return 0
	}
	var printed []string
	last := 0
	if first.state == "started" {
		last = 1 + scan.RunLength(lines[1:], func(text string) bool { return !isXCTestLine(text) })
		printed = lines[1:last]
	}
	result := parseEvent(scan.At(lines, last))
	switch {
	case result.name != first.name, result.state == "started":
		out.Alert(lines[0])
		return 1
	case result.state == "failed" && last > 0:
		x.failures.Add(readXCTestFailure(first.name, printed), slices.Concat(lines[last:last+1], printed), out)
	case result.state == "failed":
		out.Alert(lines[last])
	case len(printed) > 0:
		out.Put(lines[0])
		out.Pass(printed...)
		out.Put(lines[last])
	case result.state != "passed" || !x.passes.Drop(1):
		out.Put(lines[last])
	}
	return last + 1
}

func readXCTestFailure(name string, printed []string) causes.Failure {
	f := causes.Failure{Name: strings.TrimSuffix(strings.TrimPrefix(name, "-["), "]")}
	for _, text := range printed {
		if groups := xctestError.Groups(text); groups != nil {
			f.Place, f.Error = groups[1], groups[2]
			break
		}
	}
	return f
}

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

// An event is a line that says how a test or a suite stands.
type event struct {
	suite       bool
	name, state string
}

// parseEvent reads "Test Case 'name' passed (0.001 seconds)" and its like.
func parseEvent(text string) event {
	suite := scan.HasAnyPrefix(text, "Test Suite '", "Test suite '")
	if !suite && !scan.HasAnyPrefix(text, "Test Case '", "Test case '") {
		return event{}
	}
	_, quoted, _ := strings.Cut(text, "'")
	for rest, found := quoted, true; found; {
		_, rest, found = strings.Cut(rest, "' ")
		for _, state := range [...]string{"started", "passed", "failed", "skipped"} {
			after, ok := strings.CutPrefix(rest, state)
			if ok && (after == "." || scan.HasAnyPrefix(after, " at ", " on '", " (")) {
				return event{suite, quoted[:len(quoted)-len(rest)-len("' ")], state}
			}
		}
	}
	return event{}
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
		place, rest, _ := strings.Cut(text, ": error: ")
		_, message, found := strings.Cut(rest, " : ")
		if found && strings.Contains(place, ":") && scan.IsNumber(scan.AfterLast(place, ':')) {
			f.Place, f.Error = place, message
			break
		}
	}
	return f
}

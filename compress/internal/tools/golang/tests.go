package golang

import (
	"maps"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/paths"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// testRun folds the lines of the testing package, with or without -v.
type testRun struct {
	passed tally.Roll
	open   map[string]testState // started, and without a result
	// speaker is the test that the next line of output would belong to, until
	// it has been introduced.
	speaker string

	failures       causes.Set
	failedPackages int // as far as seen
	// failing holds what tests have printed under -v, if their failure is in sight
	// in the current package. It is nil until it is needed.
	failing map[string][]string
}

type testState uint8

const (
	testSilent testState = iota
	testPaused
	testIntroduced
)

func isTestEvent(text string) bool {
	return scan.HasAnyPrefix(text, "=== RUN   ", "=== PAUSE ", "=== CONT  ", "=== NAME  ")
}

// splitTestResult splits "    --- PASS: TestName/case (0.00s)".
func splitTestResult(text string) (verdict, name, took string) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, " "), "--- ")
	if !ok || !scan.HasAnyPrefix(rest, "PASS: ", "FAIL: ", "SKIP: ") {
		return "", "", ""
	}
	name, took, timed := strings.Cut(rest[len("PASS: "):], " (")
	if !timed || !strings.HasSuffix(took, "s)") {
		return "", "", ""
	}
	return rest[:len("PASS")], name, took[:len(took)-1]
}

// survey counts the passing tests before any is folded.
func (t *testRun) survey(lines []string) {
	t.failing = nil
	t.failedPackages += scan.CountMatching(lines, scan.StartsWith("FAIL\t"))
	t.passed.Expect(scan.CountMatching(lines, func(text string) bool {
		verdict, _, _ := splitTestResult(text)
		return verdict == "PASS"
	}))
}

// take sees every line, since any other line may be a test's output.
func (t *testRun) take(lines []string, out *engine.Sink) int {
	text := lines[0]
	if isTestEvent(text) {
		t.note(text)
		if t.speaker == "" && scan.IsBlank(text[len("=== RUN   "):]) {
			out.Put(text) // what follows belongs to no test
		}
		return 1
	}
	verdict, name, _ := splitTestResult(text)
	if verdict != "" {
		t.speaker = ""
	}
	switch verdict {
	case "PASS":
		return t.takePasses(lines, out)
	case "FAIL":
		return t.takeFailure(lines, out)
	case "SKIP":
		delete(t.open, name)
		out.Put("--- SKIP: " + name)
		return 1
	}
	if t.keepForFailure(lines) {
		return 1
	}
	t.introduce(out)
	if endsPackage(text) {
		t.failing = nil
		t.endPackage(out)
		t.passed.Report(out)
		t.reportOpen(out)
	}
	return 0
}

// countsTogether reports so many failed packages that one bug would be told of again and again.
func (t *testRun) countsTogether() bool { return t.failedPackages > causes.Few }

func (t *testRun) endPackage(out *engine.Sink) {
	if t.countsTogether() {
		t.failures.Flush(out)
	} else {
		t.failures.End(out)
	}
}

func (t *testRun) endFailures(out *engine.Sink) {
	if t.countsTogether() && t.failures.Uncounted() {
		out.Alert("[failures of the packages above that have no counts of their own, counted together:]")
	}
	t.failures.End(out)
}

func endsPackage(text string) bool {
	return text == "PASS" || text == "FAIL" || scan.HasAnyPrefix(text, "ok  \t", "FAIL\t")
}

// picksTests reports whether the reader chose the tests, by a flag or with grep.
func picksTests(c engine.Call) bool {
	isRunFlag := func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return name == "-run" || name == "--run" || name == "-test.run"
	}
	return c.Fragment || slices.ContainsFunc(c.BehindScript().Args, isRunFlag)
}

func (t *testRun) note(event string) {
	name := strings.Clone(strings.TrimSpace(event[len("=== RUN   "):]))
	state, isOpen := t.open[name]
	t.speaker = name
	switch {
	case state == testIntroduced:
	case strings.HasPrefix(event, "=== PAUSE"):
		state, t.speaker = testPaused, ""
	default:
		state = testSilent
	}
	// Only these events show a test that has yet to end: output may come after a result.
	starts := name != "" && scan.HasAnyPrefix(event, "=== RUN", "=== PAUSE")
	if isOpen || starts && len(t.open) < tally.MaxRemembered {
		t.open[name] = state
	}
}

// introduce names the test that is about to print.
func (t *testRun) introduce(out *engine.Sink) {
	if t.speaker == "" {
		return
	}
	out.Put("=== RUN   " + t.speaker)
	if _, isOpen := t.open[t.speaker]; isOpen {
		t.open[t.speaker] = testIntroduced
	}
	t.speaker = ""
}

// reportOpen names the tests that a crash or a kill left without a result.
func (t *testRun) reportOpen(out *engine.Sink) {
	names := slices.Sorted(maps.Keys(t.open))
	if slices.ContainsFunc(names, func(name string) bool { return t.open[name] != testIntroduced }) {
		for some := range slices.Chunk(names, tally.NamesPerLine) {
			out.Put("[started, with no result in this output: " + strings.Join(some, ", ") + "]")
		}
	}
	clear(t.open)
}

// takePasses counts passing tests. One that printed keeps its verdict, or its
// output could be taken for a failure.
func (t *testRun) takePasses(lines []string, out *engine.Sink) (n int) {
	var names []string
	for ; n < len(lines); n++ {
		if isTestEvent(lines[n]) {
			t.note(lines[n])
			continue
		}
		verdict, name, took := splitTestResult(lines[n])
		if verdict != "PASS" {
			break
		}
		switch {
		case !strings.HasPrefix(took, "0."):
			names = append(names, name+" ("+took+")")
		case !t.passed.IsLong() || t.open[name] == testIntroduced:
			names = append(names, name)
		default:
			t.passed.Drop(1)
		}
		delete(t.open, name)
		t.speaker = ""
	}
	for some := range slices.Chunk(names, tally.NamesPerLine) {
		out.Put("--- PASS: " + paths.BraceNames(some, "/"))
	}
	return n
}

// testOutput returns the lines that are indented below a test's result.
func testOutput(lines []string, indent int) []string {
	return lines[:scan.RunLength(lines, func(text string) bool {
		verdict, _, _ := splitTestResult(text)
		return verdict == "" && scan.IndentOf(text) > indent
	})]
}

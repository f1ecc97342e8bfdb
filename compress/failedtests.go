package compress

import (
	"slices"
	"strconv"
	"strings"
)

const (
	// fewTests is the size of a run whose passing tests are shown by name, since
	// the reader is likely checking that one of them ran.
	fewTests = 6
	// fewChosenTests replaces it for tests that the reader picked, by a flag or with grep.
	fewChosenTests = 24
	// maxRemembered bounds each set of names that a compressor keeps.
	maxRemembered = 4096
	// failureEdge is how many lines at each end of a failure's output outlast
	// the size limit. Between them it is a log like any other.
	failureEdge = 25
	// namesPerLine lets the size limit cut between lines instead of inside one.
	namesPerLine = 20
)

// A failedTest is a test's name and what it printed.
type failedTest struct {
	name   string
	output []string
}

// writeFailedTests says the same output once, under all the tests that had it.
// heading gets their names.
func writeFailedTests(tests []failedTest, heading func(names string) string, out *sink) {
	sameOutput := func(t failedTest) string {
		if len(t.output) == 0 {
			return "\x00" + t.name
		}
		return strings.Join(t.output, "\n")
	}
	for _, same := range groupInOrder(tests, sameOutput) {
		var names []string
		for _, t := range same {
			names = append(names, t.name)
		}
		for some := range slices.Chunk(names, namesPerLine) {
			out.alert(heading(strings.Join(some, ", ")))
		}
		output := same[0].output
		if len(same) > 1 && len(output) > 0 {
			out.lines[len(out.lines)-1].text += " (each with this output)"
		}
		if len(output) > 2*failureEdge {
			out.alert(output[:failureEdge]...)
			out.pass(output[failureEdge : len(output)-failureEdge]...)
			output = output[len(output)-failureEdge:]
		}
		out.alert(output...)
	}
}

// A passTally counts the passing tests that were left out.
type passTally int

// report says the count, for a tool that has not given its own.
func (p *passTally) report(out *sink) {
	if *p == 1 {
		out.put("[1 passing test not shown]")
	} else if *p > 1 {
		out.put("[" + strconv.Itoa(int(*p)) + " passing tests not shown]")
	}
	*p = 0
}

// A nameSet remembers at most maxRemembered names.
type nameSet map[string]bool

// add reports whether name was there already.
func (s nameSet) add(name string) bool {
	if s[name] {
		return true
	}
	if len(s) < maxRemembered {
		s[strings.Clone(name)] = true
	}
	return false
}

// countMatching counts the lines that match, wherever they stand.
func countMatching(lines []string, match func(string) bool) (n int) {
	for _, text := range lines {
		if match(text) {
			n++
		}
	}
	return n
}

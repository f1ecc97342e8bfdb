package tally

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// FewTests is the size of a run whose passing tests are shown by name, since
	// the reader is likely checking that one of them ran.
	FewTests = 6
	// FewChosenTests replaces it for tests that the reader picked, by a flag or with grep.
	FewChosenTests = 24
	// MaxNamedPasses is the largest run whose names stay for a user who asked for them.
	MaxNamedPasses = 10
	// failureEdge is how many lines at each end of a failure's output outlast
	// the size limit. Between them it is a log like any other.
	failureEdge = 25
	// NamesPerLine lets the size limit cut between lines instead of inside one.
	NamesPerLine = 20
)

// A FailedTest is a test's name and what it printed.
type FailedTest struct {
	Name   string
	Output []string
}

// WriteFailedTests says the same output once, under all the tests that had it.
// heading gets their names.
func WriteFailedTests(tests []FailedTest, heading func(names string) string, out *engine.Sink) {
	sameOutput := func(t FailedTest) string {
		if len(t.Output) == 0 {
			return "\x00" + t.Name
		}
		return strings.Join(t.Output, "\n")
	}
	for _, same := range scan.GroupInOrder(tests, sameOutput) {
		names := scan.Map(same, func(t FailedTest) string { return t.Name })
		for some := range slices.Chunk(names, NamesPerLine) {
			out.Alert(heading(strings.Join(some, ", ")))
		}
		output := same[0].Output
		if len(same) > 1 && len(output) > 0 {
			out.Lines[len(out.Lines)-1].Text += " (each with this output)"
		}
		if len(output) > 2*failureEdge {
			out.Alert(output[:failureEdge]...)
			out.Pass(output[failureEdge : len(output)-failureEdge]...)
			output = output[len(output)-failureEdge:]
		}
		out.Alert(output...)
	}
}

// Passes counts the passing tests that were left out.
type Passes int

// Report says the count, for a tool that has not given its own.
func (p *Passes) Report(out *engine.Sink) {
	if *p == 1 {
		out.Put("[1 passing test not shown]")
	} else if *p > 1 {
		out.Put("[" + strconv.Itoa(int(*p)) + " passing tests not shown]")
	}
	*p = 0
}

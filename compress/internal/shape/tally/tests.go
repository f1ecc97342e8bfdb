package tally

import (
	"strconv"

	"github.com/rtk/rtk/compress/internal/engine"
)

const (
	// FewTests is the size of a run whose passing tests are shown by name, since
	// the reader is likely checking that one of them ran.
	FewTests = 6
	// FewChosenTests replaces it for tests that the reader picked, by a flag or with grep.
	FewChosenTests = 24
	// MaxNamedPasses is the largest run whose names stay for a user who asked for them.
	MaxNamedPasses = 10
	// NamesPerLine lets the size limit cut between lines instead of inside one.
	NamesPerLine = 20
)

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

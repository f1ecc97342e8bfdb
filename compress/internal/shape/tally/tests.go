package tally

import (
	"strconv"

	"github.com/dustin/go-humanize/english"
	"github.com/rtk/rtk/compress/internal/engine"
)

const (
	// fewTests is the size of a run whose passing tests are shown by name, since
	// the reader is likely checking that one of them ran.
	fewTests = 6
	// FewChosenTests replaces it for tests that the reader picked, by a flag or with grep.
	FewChosenTests = 24
	// MaxNamedPasses is the largest run whose names stay for a user who asked for them.
	MaxNamedPasses = 10
	// NamesPerLine lets the size limit cut between lines instead of inside one.
	NamesPerLine = 20
)

// IsLongRun reports a run of too many tests for their names to be worth reading.
// chosen says that the reader picked them, by a flag or with grep.
func IsLongRun(tests int, chosen bool) bool {
	return tests > FewChosenTests || !chosen && tests > fewTests
}

// Passes counts the passing tests that were left out.
type Passes int

// Counted notes that the tool has given its own count.
func (p *Passes) Counted() { *p = 0 }

// Report says the count, for a tool that has not given its own.
func (p *Passes) Report(out *engine.Sink) { p.ReportAs("passing", out) }

// ReportAs is Report for tests of which less is known, such as that they are "finished".
func (p *Passes) ReportAs(state string, out *engine.Sink) {
	if *p > 0 {
		tests := english.PluralWord(int(*p), "test", "")
		out.Put("[" + strconv.Itoa(int(*p)) + " " + state + " " + tests + " not shown]")
	}
	*p = 0
}

// A Roll decides whether a verbose runner's lines about passing tests stay, which
// they do in a small run, and counts those that go.
type Roll struct {
	Passes
	// Chosen is as for [IsLongRun].
	Chosen bool

	seen int
}

// Expect notes that the next lines list n tests.
func (r *Roll) Expect(n int) { r.seen += n }

// IsLong is [IsLongRun] for the tests so far.
func (r *Roll) IsLong() bool { return IsLongRun(r.seen, r.Chosen) }

// Drop reports whether the lines of n tests are left out, and counts them if so.
func (r *Roll) Drop(n int) bool {
	if r.IsLong() {
		r.Passes += Passes(n)
	}
	return r.IsLong()
}

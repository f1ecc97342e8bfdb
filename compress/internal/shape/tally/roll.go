package tally

import (
	"strconv"

	"github.com/rtk/rtk/compress/internal/engine"
)

// A Roll decides whether a verbose runner's lines about single tests stay, which
// they do in a small run, and counts those that go until the runner gives its total.
type Roll struct {
	// Chosen says that the reader picked the tests, by a flag or with grep.
	Chosen bool

	seen, dropped int
}

// Expect notes that the next batch lists n tests.
func (r *Roll) Expect(n int) { r.seen += n }

// IsLong reports a run of too many tests for their names to be worth reading.
func (r *Roll) IsLong() bool { return r.seen > FewChosenTests || !r.Chosen && r.seen > FewTests }

// Drop counts n tests whose lines were left out.
func (r *Roll) Drop(n int) { r.dropped += n }

// Counted notes that the runner has given its own total.
func (r *Roll) Counted() { r.dropped = 0 }

// Report says the count if it is still owed. state is what the tests' lines said of them, such as "passing".
func (r *Roll) Report(state string, out *engine.Sink) {
	if r.dropped == 1 {
		out.Put("[1 " + state + " test not shown]")
	} else if r.dropped > 1 {
		out.Put("[" + strconv.Itoa(r.dropped) + " " + state + " tests not shown]")
	}
	r.dropped = 0
}

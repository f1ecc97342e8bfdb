package python

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// smallRun is the most passing tests whose names are worth reading: whoever
// runs so few wants to see that just those ran.
const smallRun = 8

// passTally decides which passing tests of pytest or unittest are folded,
// and counts them until the runner gives its own total.
type passTally struct {
	chosen       bool // the reader picked the tests, by name or with a filter
	many         bool
	seen, folded int
}

// expect notes that n more tests are coming.
func (p *passTally) expect(n int) {
	most := smallRun
	if p.chosen {
		most = tally.FewChosenTests
	}
	p.many = p.many || p.seen+n > most
}

// drop reports whether a line that stands for n passing tests is folded.
func (p *passTally) drop(n int) bool {
	p.expect(n)
	p.seen += n
	if p.many {
		p.folded += n
	}
	return p.many
}

func (p *passTally) Finish(out *engine.Sink) {
	if p.folded > 0 {
		out.Put("[" + strconv.Itoa(p.folded) + " passing tests not listed]")
	}
}

// picksTests reports arguments that choose tests by name.
func picksTests(c engine.Call) bool {
	c = c.BehindScript()
	namesTest := func(arg string) bool { return strings.Contains(arg, "::") || strings.Contains(arg, ".test_") }
	return c.HasFlag("-k", "--lf", "--last-failed") || slices.ContainsFunc(c.Args, namesTest)
}

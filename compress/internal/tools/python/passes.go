package python

import (
	"strconv"

	"github.com/rtk/rtk/compress/internal/engine"
)

// smallRun is the most passing tests whose names are worth reading: whoever
// runs so few wants to see that just those ran.
const smallRun = 8

// passTally decides which passing tests of pytest or unittest are folded,
// and counts them until the runner gives its own total.
type passTally struct {
	many         bool
	seen, folded int
}

// expect notes that n more tests are coming.
func (p *passTally) expect(n int) { p.many = p.many || p.seen+n > smallRun }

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

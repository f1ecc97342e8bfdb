// Package limit chooses what to cut when output is too long.
package limit

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
)

const (
	attempts    = 8 // how often a choice is made again with less, if its page is too long
	latestLines = 5 // what a timed flush shows once half the limit has gone out
	backlog     = 4 // how many times the limit may wait before it is thinned
)

// A Limiter holds compressed lines until they are released, and cuts what
// would be over the limit. Its memory is a small multiple of the limit.
type Limiter struct {
	limit int
	save  func() (id string, ok bool)

	waiting  []entry
	size     int  // of waiting
	sent     int  // characters released
	fresh    bool // lines came since the last timed flush
	starved  uint // timed flushes in a row with little room left
	Withheld int  // bytes cut for good

	recall  engine.Recall // its ID is set by the first cut
	nodes   map[*engine.Record]*node
	newest  *node
	heading *node // whose heading the latest line was part of
	reading reading
	skimmed bool // lines have come from a Skimmer
}

// New returns a Limiter for a number of characters, or 0 for no limit.
func New(limit int, save func() (id string, ok bool)) *Limiter {
	recall := engine.Recall{Most: engine.FetchSize(limit)}
	return &Limiter{limit: limit, save: save, recall: recall, nodes: map[*engine.Record]*node{}}
}

// Lift removes the limit. It must come before the first line.
func (l *Limiter) Lift() { l.limit = 0 }

// Add takes lines, and returns those that cannot wait.
func (l *Limiter) Add(lines []engine.Line) []engine.Line {
	if l.limit == 0 {
		return lines
	}
	l.waiting = slices.Grow(l.waiting, len(lines))
	for _, ln := range lines {
		l.wait(l.enter(ln))
	}
	return l.overflow()
}

// enter makes the entry for a line, and books it with its record.
func (l *Limiter) enter(ln engine.Line) entry {
	e := newEntry(ln)
	e.node = l.nodeOf(ln.Record)
	for n := e.node; n != nil; n = n.parent {
		n.size, n.closed = n.size+e.size, ln.Text == ""
	}
	if !ln.Heading || e.node == nil {
		l.heading = nil
		return e
	}
	if l.heading != e.node {
		l.heading, e.node.heading = e.node, nil
	}
	e.node.heading = append(e.node.heading, strings.Clone(ln.Text))
	return e
}

func (l *Limiter) nodeOf(r *engine.Record) *node {
	if r == nil || l.nodes[r] != nil {
		return l.nodes[r]
	}
	n := &node{Record: r, parent: l.nodeOf(r.Parent), rank: r.Rank}
	if l.newest.goesOnAs(n) {
		l.nodes[r], l.newest.sequels = l.newest, append(l.newest.sequels, r)
		return l.newest
	}
	l.nodes[r], l.newest = n, n
	if n.parent == nil {
		return n
	}
	n.depth = n.parent.depth
	if n.parent.Name != "" {
		n.depth++
	}
	for outer := n.parent; outer != nil; outer = outer.parent {
		n.rank = cmp.Or(n.rank, outer.Rank)
		if r.Rank == engine.Failure {
			outer.rank = engine.Failure // a task that holds a failure is as urgent
		}
	}
	return n
}

func (l *Limiter) wait(e entry) {
	l.fresh = true
	// The rest of a hunk whose start was cut would stand under an untrue header.
	orphan := e.node.startOnly() && e.node.broken && e.Mark == engine.Quoted && l.Saved()
	if e.gap == nil && !orphan {
		l.waiting, l.size = append(l.waiting, e), l.size+e.size
		return
	}
	if len(l.waiting) == 0 || l.waiting[len(l.waiting)-1].gap == nil {
		l.waiting, l.size = append(l.waiting, gapEntry(&gap{})), l.size+gapSize
	}
	l.waiting[len(l.waiting)-1].gap.swallow(e, l.recall.Most)
}

// overflow thins what waits if that is too much, or returns it if it cannot be cut.
func (l *Limiter) overflow() []engine.Line {
	if l.size <= backlog*l.limit {
		return nil
	}
	if !l.Saved() {
		return l.release(l.whole())
	}
	c := newChoice(l.waiting, backlog/2*l.limit)
	c.takeBest()
	before := l.size
	l.waiting, l.size = settle(c.result(l.recall.Most)), 0
	for _, e := range l.waiting {
		l.size += e.size
	}
	l.Withheld += max(0, before-l.size)
	return nil
}

// Flush returns what may go out while the command still runs. Half the limit
// is saved for the end, where a command says how it went.
func (l *Limiter) Flush() []engine.Line {
	quiet := !l.fresh
	l.fresh = false
	if len(l.waiting) == 0 {
		return nil
	}
	room := l.limit/2 - l.sent
	if l.sent > l.limit*3/4 && !quiet && !hasError(l.waiting) {
		// Even a few lines at every flush would overrun the limit in the end. So
		// while output keeps coming, it is shown at ever longer intervals.
		l.starved++
		if bits.OnesCount(l.starved) != 1 {
			return nil
		}
	}
	if room > l.limit/8 {
		return l.release(l.fit(room, (*choice).takeBest))
	}
	whole := l.whole()
	few := len(l.waiting) <= latestLines && l.size <= LongLine
	if few || whole.size <= room || !l.Saved() {
		return l.release(whole)
	}
	return l.release(l.cut(whole, max(l.limit/8, LongLine), func(c *choice) { c.takeLatest(latestLines) }))
}

// Close returns the rest.
func (l *Limiter) Close() []engine.Line {
	if len(l.waiting) == 0 {
		return nil
	}
	// However much has gone out, the end of the output gets some room.
	return l.release(l.fit(max(l.limit-l.sent, l.limit/5), (*choice).takeBest))
}

func (l *Limiter) whole() *page { return l.layOut(l.waiting, nil) }

// fit returns all that waits if that fits in room or cannot be cut, and else what choose keeps.
func (l *Limiter) fit(room int, choose func(*choice)) *page {
	whole := l.whole()
	if whole.size <= room || !l.Saved() {
		return whole
	}
	return l.cut(whole, room, choose)
}

// cut returns a page of at most room characters, or whole if cutting would not
// clearly shorten it. A choice only estimates its notices, so it may have to be made again.
func (l *Limiter) cut(whole *page, room int, choose func(*choice)) *page {
	var p *page
	var kept []entry
	budget := room
	for attempt := range attempts {
		c := newChoice(l.waiting, budget)
		choose(c)
		c.closeSmallGaps()
		kept = c.result(l.recall.Most)
		p = l.layOut(kept, c.outline)
		if p.size <= room {
			break
		}
		budget = max(0, budget-max(c.left, 0)-(p.size-room)-attempt*room/20)
	}
	// Characters of a notice cost more tokens than most, so a cut must save one more notice.
	if p.size >= whole.size || whole.size <= room && p.size+gapSize >= whole.size {
		return whole
	}
	settle(kept)
	return p
}

// settle notes which records lose lines to the gaps among entries, and returns entries.
func settle(entries []entry) []entry {
	for _, e := range entries {
		if e.gap == nil {
			continue
		}
		for _, n := range e.gap.torn {
			n.broken = true
		}
		e.gap.torn = nil
	}
	return entries
}

// Saved makes the output so far recallable, and reports whether it could.
func (l *Limiter) Saved() bool {
	id, ok := l.save()
	if ok {
		l.recall.ID = id
	}
	return ok
}

// release returns the lines of p, and empties the limiter.
func (l *Limiter) release(p *page) []engine.Line {
	for n := range p.shown {
		n.shown = true
	}
	for n := range p.listed {
		n.listed = true
	}
	l.waiting, l.size = nil, 0
	l.reading, l.sent, l.Withheld = p.reading, l.sent+p.size, max(l.Withheld, p.withheld)
	return p.lines
}

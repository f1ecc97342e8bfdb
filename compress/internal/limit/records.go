package limit

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/rtk/rtk/compress/internal/engine"
)

const (
	smallRecord  = 512   // below this size, records are taken in their order
	usefulStart  = 200   // the least that is worth showing of a large record
	failureShare = 1_500 // what one of very many failures may take
)

// A part is those entries of a choice that belong to one record.
type part struct {
	*node
	heading  []int
	own      []int // neither in its heading nor in a child
	all      []int
	children []*part
	begun    bool // a line of it is kept
}

func (c *choice) findParts() {
	c.parts = map[*node]*part{nil: &c.top}
	for i, e := range c.entries {
		if e.gap != nil {
			continue
		}
		p := c.partOf(e.node)
		if e.Heading && len(p.all) == len(p.heading) && e.node != nil {
			p.heading = append(p.heading, i)
		} else {
			p.own = append(p.own, i)
		}
		for n := e.node; n != nil; n = n.parent {
			c.parts[n].all = append(c.parts[n].all, i)
		}
	}
}

func (c *choice) partOf(n *node) *part {
	p := c.parts[n]
	if p == nil {
		p = &part{node: n}
		c.parts[n] = p
		parent := c.partOf(n.parent)
		parent.children = append(parent.children, p)
	}
	return p
}

// reserveOutline sets aside up to room for naming the records that will be cut.
// Inner records, such as the files of commits, are named only if all can be.
func (c *choice) reserveOutline(room int) {
	c.outline = map[*node]int{}
	spent := 0
	for depth, level := range c.namedByDepth() {
		size := 0
		for _, n := range level {
			size += outlineCost(n)
		}
		if depth > 0 && spent+size > room*2/3 {
			break
		}
		slices.SortStableFunc(level, func(a, b *node) int { return cmp.Compare(a.rank, b.rank) })
		if size > room {
			room = room * 2 / 3 // it will be incomplete anyway, so the records get more
		}
		for _, n := range level {
			if spent+outlineCost(n) > room {
				break
			}
			c.outline[n] = outlineCost(n)
			spent += c.outline[n]
		}
	}
	c.left -= spent
}

// namedByDepth returns the named records of which the reader knows nothing yet.
func (c *choice) namedByDepth() (levels [][]*node) {
	seen := map[*node]bool{}
	add := func(n *node) {
		begun := c.parts[n] != nil && c.parts[n].begun
		if !seen[n] && n.Name != "" && !n.shown && !n.listed && !begun {
			for len(levels) <= n.depth {
				levels = append(levels, nil)
			}
			levels[n.depth] = append(levels[n.depth], n)
		}
		seen[n] = true
	}
	for _, e := range c.entries {
		for n := e.node; n != nil && !seen[n]; n = n.parent {
			add(n)
		}
		if e.gap != nil {
			for _, n := range e.gap.named {
				add(n)
			}
		}
	}
	return levels
}

// looseEnds returns the lines before the first record and after the last.
func (c *choice) looseEnds() []int {
	inRecord := func(e entry) bool { return e.node != nil }
	first, last := slices.IndexFunc(c.entries, inRecord), len(c.entries)-1
	for !inRecord(c.entries[last]) {
		last--
	}
	return slices.DeleteFunc(slices.Clone(c.top.own), func(i int) bool { return i > first && i < last })
}

// outsideFailures returns the lines that no failure's share will serve.
func (c *choice) outsideFailures() (lines []int) {
	for i, e := range c.entries {
		if e.node == nil || e.node.rank != engine.Failure {
			lines = append(lines, i)
		}
	}
	return lines
}

// shareOut spends up to budget on sibling records: by rank, and then small ones
// first. Sizes count only roughly, so that neighbours stay together.
func (c *choice) shareOut(parts []*part, budget int) {
	floor := c.left - budget
	parts = slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return c.unkept(p.all) == 0 })
	class := func(p *part) int { return bits.Len(uint(p.size / smallRecord)) }
	slices.SortStableFunc(parts, func(a, b *part) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(class(a), class(b)))
	})
	peers := map[engine.Rank]int{}
	for _, p := range parts {
		peers[p.rank]++
	}
	for _, p := range parts {
		least := c.budget / 6
		if p.rank == engine.Failure {
			least = min(least, failureShare)
		}
		room := c.left - floor
		share := max(room/peers[p.rank], least)
		peers[p.rank]--
		size := c.unkept(p.all)
		inPart := size > share || p.begun || len(parts) == 1
		switch {
		case size <= min(share, room+c.outline[p.node]):
			c.takeWhole(p)
		case inPart && room >= usefulStart:
			c.takeStart(p, min(share, room))
		}
	}
}

func (c *choice) takeWhole(p *part) {
	lines := slices.Clone(p.all)
	for n := p.parent; n != nil; n = n.parent {
		lines = append(lines, c.parts[n].heading...)
	}
	c.takeAll(lines)
}

// takeStart spends share on a record that is larger.
func (c *choice) takeStart(p *part, share int) {
	floor := c.left - share
	if len(p.children) > 0 {
		c.takeEnds(p.own, share/3, 0)
		c.shareOut(p.children, c.left-floor)
	} else if !p.startOnly() && len(p.own) > 0 && c.entries[p.own[len(p.own)/2]].Mark != engine.Quoted {
		// A failure or a task often says only at its end what went wrong.
		c.takeEnds(p.own, share/4, share/4)
		firsts, _ := c.errorsAmong(p.own)
		c.takeFirstErrors(firsts, c.left-floor)
	}
	c.takeEnds(p.own, c.left-floor, 0)
}

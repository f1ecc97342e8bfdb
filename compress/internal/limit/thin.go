package limit

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	gapSize    = 80 // room for the line that marks a gap
	fewGaps    = 12 // past this many, only an error of a new shape opens another
	mostGaps   = 40 // and past this many, nothing does
	errorTrail = 3  // lines kept after an error, besides its indented continuation
	errorBlock = 30 // the most lines kept for one error
	eventLead  = 4  // lines kept before a failed event, whose message comes in earlier ones
)

// A choice is the entries that are kept within a budget of characters.
type choice struct {
	entries []entry
	kept    []bool
	budget  int
	left    int
	gaps    int // runs of entries that are not kept
	maxGaps int

	top     part // holds the lines and records that are in no record
	parts   map[*node]*part
	outline map[*node]int // the records to name if they are cut, and what that costs
}

func newChoice(waiting []entry, budget int) *choice {
	c := &choice{
		entries: clipLong(waiting, budget), kept: make([]bool, len(waiting)),
		budget: budget, left: budget - gapSize, gaps: 1, maxGaps: fewGaps,
	}
	c.findParts()
	return c
}

// clipLong returns a copy of entries in which long lines share what the short
// ones leave, since one may be the whole answer.
func clipLong(entries []entry, budget int) []entry {
	long, spare := 0, budget
	for _, e := range entries {
		if e.size > LongLine {
			long++
		} else {
			spare -= e.size
		}
	}
	if long == 0 {
		return entries
	}
	ends := max(clippedEnds, spare/(2*long)-clippedEnds)
	return scan.Map(entries, func(e entry) entry {
		if e.size > LongLine && len(e.Text) > 2*ends+clippedEnds+beforeError {
			e.clip(ends)
		}
		return e
	})
}

// takeBest spends the budget. The outline of the records comes first, then the
// two ends, the first error of each shape, and the records. What is left goes to
// repeated errors, and widens the ends.
func (c *choice) takeBest() {
	last := len(c.entries) - 1
	if c.entries[last].Mark == engine.Vital && c.entries[last].node == nil {
		c.take(last) // a verdict, or the notice of a compressor's cuts, which no recall could bring back
	}
	c.reserveOutline(c.budget * 5 / 6)
	room := c.left
	if len(c.top.children) == 0 {
		c.takeEnds(c.top.own, room/10, room/6)
		c.takeErrors(c.top.own, c.left)
	} else {
		c.takeEnds(c.looseEnds(), room/20, room/12)
		firsts, _ := c.errorsAmong(c.outsideFailures())
		c.takeFirstErrors(firsts, room/3)
		c.shareOut(c.top.children, c.left-min(c.unkept(c.top.own), room/8))
		c.takeErrors(c.top.own, c.left)
	}
	c.widen(c.top.own)
	for range 2 { // records that would have opened a gap may by now adjoin kept ones
		c.shareOut(c.top.children, c.left)
	}
}

// takeLatest keeps only the errors and the last few lines, and names what records it can.
func (c *choice) takeLatest(lines int) {
	all := make([]int, len(c.entries))
	for i := range all {
		all[i] = i
	}
	firsts, _ := c.errorsAmong(all)
	c.takeFirstErrors(firsts, c.left*3/4)
	c.maxGaps = mostGaps
	for i := len(all) - 1; i >= max(0, len(all)-lines); i-- {
		c.take(i)
	}
	c.maxGaps = fewGaps
	c.takeErrors(all, c.left/2)
	c.reserveOutline(c.left)
}

// take keeps entry i, with the headings above it, if that fits.
func (c *choice) take(i int) bool {
	e := &c.entries[i]
	if c.kept[i] || e.gap != nil {
		return c.kept[i]
	}
	if e.node == nil {
		return c.takeAll([]int{i})
	}
	lines := []int{i}
	for n := e.node; n != nil; n = n.parent {
		p := c.parts[n]
		lines = append(lines, p.heading...)
		for j := 0; n.startOnly() && j < len(p.own) && p.own[j] < i; j++ {
			lines = append(lines, p.own[j])
		}
	}
	return c.takeAll(lines)
}

// takeAll keeps all the lines, or none if they cost too much or open too many gaps.
func (c *choice) takeAll(lines []int) bool {
	left, gaps := c.left, c.gaps
	var taken []int
	var named []*part
	for _, i := range lines {
		if c.kept[i] {
			continue
		}
		opened := c.cutNeighbours(i) - 1
		c.kept[i], taken = true, append(taken, i)
		gaps, left = gaps+opened, left-c.entries[i].size-opened*gapSize
		for n := c.entries[i].node; n != nil && !c.parts[n].begun; n = n.parent {
			c.parts[n].begun, named = true, append(named, c.parts[n])
			left += c.outline[n]
		}
	}
	if left >= min(0, c.left) && gaps <= max(c.gaps, c.maxGaps) {
		c.left, c.gaps = left, gaps
		return true
	}
	for _, i := range taken {
		c.kept[i] = false
	}
	for _, p := range named {
		p.begun = false
	}
	return false
}

func (c *choice) cutNeighbours(i int) (n int) {
	if i > 0 && !c.kept[i-1] {
		n++
	}
	if i+1 < len(c.kept) && !c.kept[i+1] {
		n++
	}
	return n
}

func (c *choice) unkept(lines []int) (size int) {
	for _, i := range lines {
		if !c.kept[i] {
			size += c.entries[i].size
		}
	}
	return size
}

// takeEnds spends up to head on the start of lines, and up to tail on their end.
func (c *choice) takeEnds(lines []int, head, tail int) {
	c.takeFrom(lines, 0, 1, head)
	c.takeFrom(lines, len(lines)-1, -1, tail)
}

// takeFrom keeps lines in one direction, up to an earlier gap or until share is spent.
func (c *choice) takeFrom(lines []int, at, step, share int) {
	floor := c.left - share
	for ; at >= 0 && at < len(lines); at += step {
		i := lines[at]
		tooDear := !c.kept[i] && c.left-c.entries[i].size < floor
		if tooDear || !c.take(i) {
			return
		}
		if next := i + step; next >= 0 && next < len(c.entries) && c.entries[next].gap != nil {
			return
		}
	}
}

// widen spends what is left on the ends of lines.
func (c *choice) widen(lines []int) {
	if len(lines) > 0 && c.entries[lines[len(lines)/2]].Mark != engine.Quoted {
		// A log's verdict is at its end. Hits and diffs read from the top.
		c.takeEnds(lines, 0, c.left/2)
	}
	c.takeEnds(lines, c.left, c.left)
}

// errorsAmong returns the first error of each shape, and the others.
func (c *choice) errorsAmong(lines []int) (firsts, repeats []int) {
	var shape []byte
	seen := map[string]bool{}
	for _, i := range lines {
		if !c.entries[i].isError {
			continue
		}
		shape = scan.AppendErrorShape(shape[:0], c.entries[i].Text)
		if seen[string(shape)] {
			repeats = append(repeats, i)
		} else {
			seen[string(shape)] = true
			firsts = append(firsts, i)
		}
	}
	return firsts, repeats
}

// takeErrors keeps the first error of each shape before any repeat, so that a
// flood of one error cannot hide another.
func (c *choice) takeErrors(lines []int, share int) {
	floor := c.left - share
	firsts, repeats := c.errorsAmong(lines)
	c.takeFirstErrors(firsts, share)
	c.takeExplained(repeats, floor)
}

func (c *choice) takeFirstErrors(firsts []int, share int) {
	usual := c.maxGaps
	c.maxGaps = mostGaps
	c.takeExplained(firsts, c.left-share)
	c.maxGaps = usual
}

// takeExplained keeps errors, and then the lines around them, until only floor is left.
func (c *choice) takeExplained(errors []int, floor int) {
	for _, i := range errors {
		if c.left > floor {
			c.take(i)
		}
	}
	for _, i := range errors {
		if c.left > floor {
			c.takeContext(i)
		}
	}
}

// takeContext keeps the lines that explain the error at i. A compressor that
// marked a line as vital has already chosen which ones those are.
func (c *choice) takeContext(i int) {
	e := &c.entries[i]
	if !c.kept[i] || e.Mark == engine.Vital && !e.Heading {
		return
	}
	for j := i + 1; j < min(len(c.entries), i+errorBlock); j++ {
		continues := j <= i+errorTrail || scan.IndentOf(c.entries[j].Text) > 0
		if !continues || !c.take(j) {
			break
		}
	}
	lead := 1
	if isEvent(e.Text) {
		lead = eventLead
	}
	for j := i - 1; j >= max(0, i-lead); j-- {
		if c.entries[j].node != e.node || !c.take(j) {
			break
		}
	}
}

// closeSmallGaps keeps the lines that take less room than the notice of their gap would.
func (c *choice) closeSmallGaps() {
	for i := 0; i < len(c.entries); i++ {
		var run []int
		size := 0
		for ; i < len(c.entries) && !c.kept[i]; i++ {
			run, size = append(run, i), size+c.entries[i].size
		}
		if size < gapSize {
			c.takeAll(run)
		}
	}
}

// result returns the kept entries, with gaps in place of the others. One fetch may print up to most bytes.
func (c *choice) result(most int) (result []entry) {
	for i, e := range c.entries {
		if c.kept[i] {
			// A copy, so that one line does not hold its whole batch in memory.
			e.Text = strings.Clone(e.Text)
			result = append(result, e)
			continue
		}
		if len(result) == 0 || result[len(result)-1].gap == nil {
			result = append(result, gapEntry(&gap{}))
		}
		result[len(result)-1].gap.swallow(e, most)
	}
	return result
}

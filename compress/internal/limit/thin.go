package limit

import (
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// An entry is a line that waits at the size limit, or a gap where lines were cut.
type entry struct {
	engine.Line
	size     int // characters, with the newline
	isError  bool
	gapLines int // for a gap, the lines that it stands for
	cutBytes int // what a gap, or the clipping of this line, withholds
}

func newEntry(l engine.Line) entry {
	isError := l.Mark == engine.Vital || l.Mark != engine.Quoted && scan.ReadsLikeError(l.Text)
	return entry{Line: l, size: utf8.RuneCountInString(l.Text) + 1, isError: isError}
}

// LongLine is the size past which a line is clipped once the output is over the limit.
const LongLine = 2_000

const (
	gapSize     = 24  // room for the line that marks a gap
	clippedEnds = 400 // the least that stays at each end of such a line
	errorTrail  = 3   // lines kept after an error, besides its indented continuation
	errorBlock  = 30  // the most lines kept for one error
)

// thin chooses the entries that fit a budget of characters, and puts gaps in
// place of the rest. The start and the end get a share first. Then come errors
// from anywhere, with their continuation lines: the first of each shape before
// any repeat, so that a flood of one error cannot hide another. What is left
// widens the start and the end.
func thin(entries []entry, budget int) []entry {
	c := newChoice(entries, budget)
	c.takeHead(budget / 10)
	c.takeTail(budget / 6)
	c.takeErrors()
	if entries[len(entries)/2].Mark != engine.Quoted {
		// A log's verdict is at its end. Hits and diffs read from the top.
		c.takeTail(c.left / 2)
	}
	c.takeHead(c.left)
	c.takeTail(c.left)
	return c.result()
}

// latest chooses only the errors and the last few lines.
func latest(entries []entry, lines, budget int) []entry {
	c := newChoice(entries, budget)
	for i := len(entries) - 1; i >= max(0, len(entries)-lines); i-- {
		c.take(i)
	}
	c.takeErrors()
	return c.result()
}

type choice struct {
	entries []entry
	kept    []bool
	left    int
}

func newChoice(entries []entry, budget int) *choice {
	// Long lines share what the short ones leave, since one may be the whole answer.
	long, spare := 0, budget
	for _, e := range entries {
		if e.size > LongLine {
			long++
		} else {
			spare -= e.size
		}
	}
	ends := max(clippedEnds, spare/max(1, 2*long)-2*gapSize)
	for i := range entries {
		if entries[i].size > LongLine && len(entries[i].Text) > 2*ends+gapSize {
			entries[i].clip(ends)
		}
	}
	return &choice{entries: entries, kept: make([]bool, len(entries)), left: budget}
}

// take keeps entry i if it fits. A gap is never kept as text, and always fits.
func (c *choice) take(i int) bool {
	e := &c.entries[i]
	if c.kept[i] || e.gapLines > 0 {
		return true
	}
	cost := e.size
	beforeKept := i+1 < len(c.kept) && c.kept[i+1]
	if i > 0 && !c.kept[i-1] && !beforeKept {
		cost += gapSize
	}
	if cost > c.left {
		return false
	}
	c.kept[i], c.left = true, c.left-cost
	return true
}

func (c *choice) takeHead(share int) { c.takeFrom(0, 1, share) }

func (c *choice) takeTail(share int) { c.takeFrom(len(c.entries)-1, -1, share) }

// takeFrom keeps entries in one direction, up to a gap or until share is spent.
func (c *choice) takeFrom(i, step, share int) {
	floor := c.left - share
	for ; i >= 0 && i < len(c.entries) && c.entries[i].gapLines == 0; i += step {
		if !c.kept[i] && c.left-c.entries[i].size < floor || !c.take(i) {
			return
		}
	}
}

func (c *choice) takeErrors() {
	var first, repeats []int
	var shape []byte
	seen := map[string]bool{}
	for i, e := range c.entries {
		if !e.isError {
			continue
		}
		shape = scan.AppendErrorShape(shape[:0], e.Text)
		if seen[string(shape)] {
			repeats = append(repeats, i)
		} else {
			seen[string(shape)] = true
			first = append(first, i)
		}
	}
	for _, errors := range [][]int{first, repeats} {
		for _, i := range errors {
			c.take(i)
		}
		for _, i := range errors {
			c.takeContext(i)
		}
	}
}

// takeContext keeps the lines that explain the error at i. A compressor that
// marked a line as vital has already chosen which ones those are.
func (c *choice) takeContext(i int) {
	if !c.kept[i] || c.entries[i].Mark == engine.Vital {
		return
	}
	for j := i + 1; j < min(len(c.entries), i+errorBlock); j++ {
		continues := j <= i+errorTrail || scan.IndentOf(c.entries[j].Text) > 0
		if c.entries[j].gapLines > 0 || !continues || !c.take(j) {
			break
		}
	}
	if i > 0 {
		c.take(i - 1)
	}
}

func (c *choice) result() []entry {
	var result []entry
	for i, e := range c.entries {
		if c.kept[i] {
			// A copy, so that one line does not hold its whole batch in memory.
			e.Text = strings.Clone(e.Text)
			result = append(result, e)
			continue
		}
		if len(result) == 0 || result[len(result)-1].gapLines == 0 {
			result = append(result, entry{size: gapSize})
		}
		gap := &result[len(result)-1]
		gap.cutBytes += e.cutBytes
		gap.gapLines += max(1, e.gapLines)
		if e.gapLines == 0 {
			gap.cutBytes += len(e.Text) + 1
		}
	}
	return result
}

// clip keeps the two ends of a long line.
func (e *entry) clip(ends int) {
	head, tail := scan.RuneStart(e.Text, ends), scan.RuneStart(e.Text, len(e.Text)-ends)
	e.cutBytes += tail - head
	e.Text = e.Text[:head] + "[… " + humanize.Bytes(uint64(e.cutBytes)) + "]" + e.Text[tail:]
	e.size = utf8.RuneCountInString(e.Text) + 1
}

// Package limit chooses what to cut when output is too long.
package limit

import (
	"math/bits"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	noticeSize  = 120 // room for the notice of a cut
	latestLines = 5   // what a timed flush shows once half the limit has gone out
	backlog     = 4   // how many times the limit may wait before it is thinned
)

// A Limiter holds compressed lines until they are released, and cuts what
// would be over the limit. Its memory is a small multiple of the limit.
type Limiter struct {
	limit int
	save  func() (id string, ok bool)

	waiting  []entry
	size     int    // of waiting
	sent     int    // characters released
	fresh    bool   // lines came since the last timed flush
	starved  uint   // timed flushes in a row with little room left
	id       string // set by the first cut
	Withheld int    // bytes cut for good
	midLine  bool   // the last line released had no newline
}

// New returns a Limiter for a number of characters, or 0 for no limit.
func New(limit int, save func() (id string, ok bool)) *Limiter {
	return &Limiter{limit: limit, save: save}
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
		l.wait(newEntry(ln))
	}
	return l.overflow()
}

func (l *Limiter) wait(e entry) {
	l.waiting = append(l.waiting, e)
	l.size += e.size
	l.fresh = true
}

// overflow thins what waits if that is too much, or returns it if it cannot be cut.
func (l *Limiter) overflow() []engine.Line {
	if l.size <= backlog*l.limit {
		return nil
	}
	if !l.Saved() {
		return l.release(l.waiting)
	}
	before := l.size
	l.waiting, l.size = thin(l.waiting, backlog/2*l.limit), 0
	for _, e := range l.waiting {
		l.size += e.size
	}
	l.Withheld += before - l.size
	return nil
}

// Flush returns what may go out while the command still runs. Half the limit
// is saved for the end, where a command says how it went.
func (l *Limiter) Flush() []engine.Line {
	quiet := !l.fresh
	l.fresh = false
	room := l.limit/2 - l.sent
	switch {
	case len(l.waiting) == 0:
		return nil
	case l.size <= room:
		return l.release(l.waiting)
	case l.sent > l.limit*3/4 && !quiet:
		// Even a few lines at every flush would overrun the limit in the end. So
		// while output keeps coming, it is shown at ever longer intervals.
		l.starved++
		if bits.OnesCount(l.starved) != 1 {
			return nil
		}
	}
	few := len(l.waiting) <= latestLines && l.size <= LongLine
	if few || !l.Saved() {
		return l.release(l.waiting)
	}
	if room > l.limit/8 {
		return l.release(thin(l.waiting, room))
	}
	return l.release(latest(l.waiting, latestLines, max(l.limit/8, LongLine)))
}

// Close returns the rest.
func (l *Limiter) Close() []engine.Line {
	// However much has gone out, the end of the output gets some room.
	room := max(l.limit-l.sent, l.limit/5)
	fits := l.size <= room-noticeSize || l.size <= room && l.Withheld == 0
	if fits || !l.Saved() {
		return l.release(l.waiting)
	}
	return l.release(thin(l.waiting, room-noticeSize))
}

// Saved makes the output so far recallable, and reports whether it could.
func (l *Limiter) Saved() bool {
	id, ok := l.save()
	if ok {
		l.id = id
	}
	return ok
}

// release turns entries into lines, and empties the limiter. The last gap
// carries the notice, since a reader who has come that far knows what is missing.
func (l *Limiter) release(entries []entry) []engine.Line {
	gapLines, cutBytes, lastCut := 0, 0, -1
	for i, e := range entries {
		gapLines, cutBytes = gapLines+e.gapLines, cutBytes+e.cutBytes
		if e.cutBytes > 0 {
			lastCut = i
		}
	}
	lines := make([]engine.Line, 0, len(entries)+1)
	emit := func(ln engine.Line, ownLine bool) {
		if ownLine && l.midLine {
			ln.Text = "\n" + ln.Text
		}
		lines, l.midLine = append(lines, ln), ln.Unended
	}
	for i, e := range entries {
		l.sent += e.size
		switch {
		case e.gapLines == 0:
			emit(e.Line, false)
		case i != lastCut:
			emit(engine.Line{Text: "[… " + scan.CountLines(e.gapLines) + "]"}, true)
		}
		if i == lastCut {
			l.sent += noticeSize
			emit(engine.Line{Text: engine.CutNotice(describeCut(gapLines, cutBytes), l.id)}, true)
		}
	}
	l.waiting, l.size = nil, 0
	l.Withheld = max(l.Withheld, cutBytes)
	return lines
}

func describeCut(lines, bytes int) string {
	size := humanize.Bytes(uint64(bytes))
	if lines == 0 {
		return size + " of long lines"
	}
	return scan.CountLines(lines) + ", " + size + " in all"
}

package compress

import (
	"math/bits"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

const (
	noticeSize  = 120 // room for the notice of a cut
	latestLines = 5   // what a timed flush shows once half the limit has gone out
	backlog     = 4   // how many times the limit may wait before it is thinned
)

// A limiter holds compressed lines until they are released, and cuts what
// would be over the limit. Its memory is a small multiple of the limit.
type limiter struct {
	limit int // in characters; 0 for none
	save  func() (string, bool)

	waiting  []entry
	size     int    // of waiting
	sent     int    // characters released
	fresh    bool   // lines came since the last timed flush
	starved  uint   // timed flushes in a row with little room left
	id       string // set by the first cut
	withheld int    // bytes cut for good
	midLine  bool   // the last line released had no newline
}

// add takes lines, and returns those that cannot wait.
func (l *limiter) add(lines []line) []line {
	if l.limit == 0 {
		return lines
	}
	l.waiting = slices.Grow(l.waiting, len(lines))
	for _, ln := range lines {
		l.wait(newEntry(ln))
	}
	return l.overflow()
}

// addEntries is add for lines among which some are already cut.
func (l *limiter) addEntries(entries []entry) []line {
	for _, e := range entries {
		l.wait(e)
		l.withheld += e.cutBytes
	}
	return l.overflow()
}

func (l *limiter) wait(e entry) {
	l.waiting = append(l.waiting, e)
	l.size += e.size
	l.fresh = true
}

// overflow thins what waits if that is too much, or returns it if it cannot be cut.
func (l *limiter) overflow() []line {
	if l.size <= backlog*l.limit {
		return nil
	}
	if !l.saved() {
		return l.release(l.waiting)
	}
	before := l.size
	kept := thin(l.waiting, backlog/2*l.limit)
	clear(l.waiting)
	l.waiting, l.size = append(l.waiting[:0], kept...), 0
	for _, e := range kept {
		l.size += e.size
	}
	l.withheld += before - l.size
	return nil
}

// flush returns what may go out while the command still runs. Half the limit
// is saved for the end, where a command says how it went.
func (l *limiter) flush() []line {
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
		if l.starved++; bits.OnesCount(l.starved) != 1 {
			return nil
		}
	}
	if len(l.waiting) <= latestLines && l.size <= longLine || !l.saved() {
		return l.release(l.waiting)
	}
	if room > l.limit/8 {
		return l.release(thin(l.waiting, room))
	}
	return l.release(latest(l.waiting, latestLines, max(l.limit/8, longLine)))
}

// close returns the rest.
func (l *limiter) close() []line {
	// However much has gone out, the end of the output gets some room.
	room := max(l.limit-l.sent, l.limit/5)
	if fits := l.size <= room-noticeSize || l.size <= room && l.withheld == 0; fits || !l.saved() {
		return l.release(l.waiting)
	}
	return l.release(thin(l.waiting, room-noticeSize))
}

func (l *limiter) saved() bool {
	id, ok := l.save()
	if ok {
		l.id = id
	}
	return ok
}

// release turns entries into lines, and empties the limiter. The last gap
// carries the notice, since a reader who has come that far knows what is missing.
func (l *limiter) release(entries []entry) []line {
	gapLines, cutBytes, lastCut := 0, 0, -1
	for i, e := range entries {
		gapLines, cutBytes = gapLines+e.gapLines, cutBytes+e.cutBytes
		if e.cutBytes > 0 {
			lastCut = i
		}
	}
	lines := make([]line, 0, len(entries)+1)
	emit := func(ln line, ownLine bool) {
		if ownLine && l.midLine {
			ln.text = "\n" + ln.text
		}
		lines, l.midLine = append(lines, ln), ln.unended
	}
	for i, e := range entries {
		l.sent += e.size
		switch {
		case e.gapLines == 0:
			emit(e.line, false)
		case i != lastCut:
			emit(line{text: "[… " + countLines(e.gapLines) + "]"}, true)
		}
		if i == lastCut {
			l.sent += noticeSize
			emit(line{text: cutNotice(describeCut(gapLines, cutBytes), l.id)}, true)
		}
	}
	l.waiting, l.size = nil, 0
	l.withheld = max(l.withheld, cutBytes)
	return lines
}

func describeCut(lines, bytes int) string {
	size := humanize.Bytes(uint64(bytes))
	if lines == 0 {
		return size + " of long lines"
	}
	return countLines(lines) + ", " + size + " in all"
}

func countLines(n int) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, "line", "")
}

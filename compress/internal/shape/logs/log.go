// Package logs folds lines that start with a date and a time.
package logs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// minGroup is the fewest lines that are worth a note or a count.
	minGroup = 4
	// maxGroup repeats a note often enough that it stays in sight.
	maxGroup = 100
	// maxFields is how many words after the time may be host, level and logger.
	maxFields = 3
	// minGain is the tokens that a note must save, beyond its own.
	minGain = 8
)

// An entry is a log line, with the lines after it that differ only in their times.
type entry struct {
	Line
	text      string // the whole line
	times     int
	lastClock string
}

// Take says once how neighbouring log lines start.
func Take(lines []string, out *engine.Sink) int {
	if scan.RunLength(lines[:min(len(lines), minGroup)], isLine) < minGroup {
		return 0
	}
	taken := 0
	var entries []entry // only as many as one group may have
	for {
		for len(entries) < maxGroup && taken < len(lines) {
			e, ok := nextEntry(lines[taken:])
			if !ok {
				break
			}
			entries, taken = append(entries, e), taken+e.times
		}
		if len(entries) == 0 {
			return taken
		}
		n := groupLength(entries)
		writeGroup(entries[:n], out)
		entries = slices.Delete(entries, 0, n)
	}
}

func isLine(text string) bool {
	_, ok := Parse(text)
	return ok
}

// nextEntry reads the entry at the start of lines.
func nextEntry(lines []string) (entry, bool) {
	first, ok := Parse(lines[0])
	if !ok {
		return entry{}, false
	}
	e := entry{first, lines[0], 1, first.clock}
	for _, text := range lines[1:] {
		if !strings.HasSuffix(text, first.rest) {
			break
		}
		l, ok := Parse(text)
		if !ok || l.date != first.date || l.Message() != first.Message() {
			break
		}
		e.times, e.lastClock = e.times+1, l.clock
	}
	if e.times < minGroup {
		e.times, e.lastClock = 1, first.clock
	}
	return e, true
}

// groupLength counts the entries at the start that go under one note: those of
// one moment if they are many, else those of one day, up to the next such moment.
func groupLength(log []entry) int {
	moment := sameMoment(log)
	if moment >= minGroup {
		return moment
	}
	for n := 1; n < len(log); n++ {
		if !sameDay(log[0], log[n]) || sameMoment(log[n:]) >= minGroup {
			return n
		}
	}
	return len(log)
}

func sameDay(a, b entry) bool {
	return a.source == b.source && a.opener == b.opener && a.date == b.date
}

// sameMoment counts the entries at the start that have the time of the first.
func sameMoment(log []entry) int {
	first := log[0]
	return scan.RunLength(log, func(e entry) bool {
		return sameDay(first, e) && e.clock == first.clock && e.closer == first.closer && e.times == 1
	})
}

// writeGroup takes off only a start that every line has, so that a line is the
// quoted text and then what is shown.
func writeGroup(group []entry, out *engine.Sink) {
	first := group[0]
	start := first.source + first.opener + first.date
	if sameMoment(group) == len(group) {
		start += first.clock + first.closer + sharedFields(group) + " "
	}
	if scan.ReadsLikeError(start) {
		start = "" // a fault stays on its line
	}
	quote := `"`
	if strings.Contains(start, quote) {
		quote = "'"
	}
	note := "[the next " + strconv.Itoa(len(group)) + " log lines each start with " + quote + start + quote + "]"
	mark := engine.Folded
	switch {
	case len(group) < minGroup || len(group)*scan.EstimateTokens(start) < scan.EstimateTokens(note)+minGain:
		start, mark = "", engine.Open
		out.Within(nil)
	default:
		// As a heading, the note is shown above whichever of its lines outlast the size limit.
		out.Begin(&engine.Record{Name: "log lines from " + first.date + first.clock}, note)
	}
	for _, e := range group {
		out.Add(mark, []string{e.text[len(start):]})
		if e.times > 1 {
			count := strconv.Itoa(e.times) + " times in a row, last at " + e.lastClock
			out.Add(mark, []string{"[the message above comes " + count + "]"})
		}
	}
}

// sharedFields returns the host, level and logger that every line has after
// its time. The words of a message stay together, and a fault stays on its line.
func sharedFields(group []entry) string {
	rest, shared, end := group[0].rest, 0, 0
	for range maxFields {
		start := end + scan.IndentOf(rest[end:])
		size := strings.IndexByte(rest[start:], ' ')
		end = start + size
		if size < 0 || scan.ReadsLikeError(rest[:end]) {
			break
		}
		if scan.RunLength(group, func(l entry) bool { return strings.HasPrefix(l.rest, rest[:end+1]) }) < len(group) {
			break
		}
		word := rest[start:end]
		if strings.HasSuffix(word, ":") {
			return rest[:end]
		}
		if word == strings.ToUpper(word) || strings.ContainsAny(word, "[=-.") {
			shared = end
		}
	}
	return rest[:shared]
}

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
	// minGroup is the fewest lines that are worth a heading or a count.
	minGroup = 4
	// maxGroup repeats a heading often enough that it stays in sight.
	maxGroup = 100
	// maxFields is how many words after the time may be host, level and logger.
	maxFields = 3
)

// Take says once what neighbouring log lines share.
func Take(lines []string, out *engine.Sink) int {
	log := scan.ParseRun(lines, Parse)
	n := len(log)
	if n < minGroup {
		return 0
	}
	for log = countRepeats(log); len(log) > 0; {
		group := log[:groupLength(log)]
		writeGroup(group, out)
		log = log[len(group):]
	}
	return n
}

// countRepeats makes one line of a run that differs only in its times.
func countRepeats(log []Line) []Line {
	kept := log[:0]
	for len(log) > 0 {
		first := log[0]
		n := scan.RunLength(log, func(l Line) bool { return l.date == first.date && l.Message() == first.Message() })
		if n < minGroup {
			n = 1
		} else {
			first.rest += " [×" + strconv.Itoa(n) + ", last at " + log[n-1].clock + "]"
		}
		kept, log = append(kept, first), log[n:]
	}
	return kept
}

// groupLength counts the lines at the start that go under one heading: those
// of one moment and source if they are many, else those of one day, which end
// where a long stretch with more in common starts.
func groupLength(log []Line) int {
	log = log[:min(len(log), maxGroup)]
	moment := func(log []Line) int {
		return scan.RunLength(log, func(l Line) bool {
			return l.clock == log[0].clock && l.date == log[0].date && l.source == log[0].source
		})
	}
	writer := func(log []Line) int {
		name := writerOf(log[0])
		return scan.RunLength(log, func(l Line) bool { return l.date == log[0].date && writerOf(l) == name })
	}
	if n := moment(log); n >= minGroup {
		return n
	}
	long := writer(log)
	if long >= 2*minGroup {
		log = log[:long]
	}
	for n := 1; n < len(log); n++ {
		newMoment := log[n].date != log[0].date || moment(log[n:]) >= minGroup
		if newMoment || n >= long && writer(log[n:]) >= 2*minGroup {
			return n
		}
	}
	return len(log)
}

// writerOf is the source of a line, and its words up to a logger's colon.
func writerOf(l Line) [2]string {
	i := strings.Index(l.rest[:min(len(l.rest), stampWithin)], ": ")
	if i > 0 && strings.Count(l.rest[:i], " ") <= maxFields {
		return [2]string{l.source, l.rest[:i]}
	}
	return [2]string{l.source}
}

func writeGroup(group []Line, out *engine.Sink) {
	first := group[0]
	if len(group) < minGroup {
		for _, l := range group {
			out.Pass(l.source + l.opener + l.date + l.clock + l.closer + l.rest)
		}
		return
	}
	all := func(same func(Line) bool) bool { return scan.RunLength(group, same) == len(group) }
	oneSource := all(func(l Line) bool { return l.source == first.source })
	oneClock := oneSource && all(func(l Line) bool { return l.clock == first.clock })
	fields := sharedFields(group)

	heading := strings.TrimRight(first.date, "T:, ")
	if oneClock {
		heading = first.opener + first.date + first.clock + first.closer
	}
	if oneSource {
		heading = first.source + heading
	}
	texts := make([]string, len(group))
	for i, l := range group {
		rest := strings.TrimPrefix(l.rest, fields)
		switch {
		case oneClock:
			texts[i] = rest
		case oneSource:
			texts[i] = l.opener + l.clock + l.closer + rest
		default:
			texts[i] = l.source + l.opener + l.clock + l.closer + rest
		}
	}
	heading = "[next " + strconv.Itoa(len(group)) + " lines: " + strings.Join(strings.Fields(heading+fields), " ") + "]"
	if slices.ContainsFunc(texts, scan.ReadsLikeError) {
		out.Alert(heading)
	} else {
		out.Put(heading)
	}
	out.Put(texts...)
}

// sharedFields returns the host, level and logger that every line has after
// its time. The words of a message stay together, and a fault stays on its line.
func sharedFields(group []Line) string {
	rest, shared, end := group[0].rest, 0, 0
	for range maxFields {
		start := end + scan.IndentOf(rest[end:])
		size := strings.IndexByte(rest[start:], ' ')
		end = start + size
		if size < 0 || scan.ReadsLikeError(rest[:end]) {
			break
		}
		if scan.RunLength(group, func(l Line) bool { return strings.HasPrefix(l.rest, rest[:end+1]) }) < len(group) {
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

package logs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// minLogGroup is the fewest lines that are worth a heading or a count.
	minLogGroup = 4
	// maxLogGroup repeats a heading often enough that it stays in sight.
	maxLogGroup = 100
	// maxLogFields is how many words after the time may be host, level and logger.
	maxLogFields = 3
)

// Take says once what neighbouring log lines share.
func Take(lines []string, out *engine.Sink) int {
	var log []Line
	for _, text := range lines {
		l, ok := Parse(text)
		if !ok {
			break
		}
		log = append(log, l)
	}
	n := len(log)
	if n < minLogGroup {
		return 0
	}
	for log = countLogRepeats(log); len(log) > 0; {
		group := log[:logGroupLength(log)]
		writeLogGroup(group, out)
		log = log[len(group):]
	}
	return n
}

// countLogRepeats makes one line of a run that differs only in its times.
func countLogRepeats(log []Line) []Line {
	kept := log[:0]
	for len(log) > 0 {
		first := log[0]
		n := logRun(log, func(l Line) bool { return l.date == first.date && l.Message() == first.Message() })
		if n < minLogGroup {
			n = 1
		} else {
			first.rest += " [×" + strconv.Itoa(n) + ", last at " + log[n-1].clock + "]"
		}
		kept, log = append(kept, first), log[n:]
	}
	return kept
}

func logRun(log []Line, match func(Line) bool) int {
	n := 0
	for n < len(log) && match(log[n]) {
		n++
	}
	return n
}

// logGroupLength counts the lines at the start that go under one heading: those
// of one moment and source if they are many, else those of one day, which end
// where a long stretch with more in common starts.
func logGroupLength(log []Line) int {
	log = log[:min(len(log), maxLogGroup)]
	moment := func(log []Line) int {
		return logRun(log, func(l Line) bool {
			return l.clock == log[0].clock && l.date == log[0].date && l.source == log[0].source
		})
	}
	writer := func(log []Line) int {
		name := logWriter(log[0])
		return logRun(log, func(l Line) bool { return l.date == log[0].date && logWriter(l) == name })
	}
	if n := moment(log); n >= minLogGroup {
		return n
	}
	long := writer(log)
	if long >= 2*minLogGroup {
		log = log[:long]
	}
	for n := 1; n < len(log); n++ {
		if log[n].date != log[0].date || moment(log[n:]) >= minLogGroup || n >= long && writer(log[n:]) >= 2*minLogGroup {
			return n
		}
	}
	return len(log)
}

// logWriter is the source of a line, and its words up to a logger's colon.
func logWriter(l Line) [2]string {
	if i := strings.Index(l.rest[:min(len(l.rest), stampWithin)], ": "); i > 0 && strings.Count(l.rest[:i], " ") <= maxLogFields {
		return [2]string{l.source, l.rest[:i]}
	}
	return [2]string{l.source}
}

func writeLogGroup(group []Line, out *engine.Sink) {
	first := group[0]
	if len(group) < minLogGroup {
		for _, l := range group {
			out.Pass(l.source + l.opener + l.date + l.clock + l.closer + l.rest)
		}
		return
	}
	all := func(same func(Line) bool) bool { return logRun(group, same) == len(group) }
	oneSource := all(func(l Line) bool { return l.source == first.source })
	oneClock := oneSource && all(func(l Line) bool { return l.clock == first.clock })
	fields := sharedLogFields(group)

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

// sharedLogFields returns the host, level and logger that every line has after
// its time. The words of a message stay together, and a fault stays on its line.
func sharedLogFields(group []Line) string {
	rest, shared := group[0].rest, 0
	end := 0
	for range maxLogFields {
		start := end + scan.IndentOf(rest[end:])
		size := strings.IndexByte(rest[start:], ' ')
		if end = start + size; size < 0 || scan.ReadsLikeError(rest[:end]) {
			break
		}
		if logRun(group, func(l Line) bool { return strings.HasPrefix(l.rest, rest[:end+1]) }) < len(group) {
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

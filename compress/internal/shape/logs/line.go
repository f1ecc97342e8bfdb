package logs

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	stampWithin  = 96               // how far into a line its time of day may start
	levelLetters = "ABDEFGINORTUWC" // of DEBUG, INFO, WARN and their like
)

// closers has what may be attached to a date, and what must then follow the clock.
var closers = map[string]string{"[": "]", `time="`: `"`}

var dateShapes = []string{
	"0000-00-00T", "0000-00-00 ", "0000/00/00 ", "00/00/0000, ", "00/aaa/0000:", "aaa 00 ", "aaa  0 ",
}

// A Line is a line that starts with a date and a time, cut into consecutive parts.
type Line struct {
	source string // what stands before, such as "web-1  | "
	opener string // what is attached to the date, such as "["
	date   string // with what parts it from the clock
	clock  string
	closer string // what is attached to the clock, such as "]"
	rest   string
}

// Message is what two lines that differ only in their time share.
func (l Line) Message() [2]string { return [2]string{l.source, l.rest} }

// Parse reports a log line. Dates in code, data and tables do not count.
func Parse(text string) (l Line, ok bool) {
	at := clockStart(text)
	if at < 0 || scan.IndentOf(text) > 0 {
		return l, false
	}
	dated := at - dateLength(text[:at])
	opened := strings.LastIndexByte(text[:dated], ' ') + 1
	end := at + clockLength(text[at:])
	l.source, l.opener, l.date = text[:opened], text[opened:dated], text[dated:at]
	l.clock, l.rest = text[at:end], text[end:]
	if l.opener != "" {
		closer := closers[l.opener]
		i := strings.Index(l.rest[:min(len(l.rest), len(" +00:00]"))], closer)
		if closer == "" || i < 0 {
			return l, false
		}
		l.closer, l.rest = l.rest[:i+1], l.rest[i+1:]
	}
	isSource := scan.HasAnySuffix(l.source, " | ", "] ", " - ") || strings.Trim(l.source, levelLetters+": ") == ""
	return l, l.date != "" && isSource && len(l.rest) > 1 && l.rest[0] == ' '
}

// clockStart returns where the first time of day in text starts, or -1.
func clockStart(text string) int {
	for from := 0; ; {
		i := strings.IndexByte(text[from:min(len(text), stampWithin)], ':')
		if i < 0 {
			return -1
		}
		from += i + 1
		// In "2026:10:15:00" the year is no hour.
		at := from - len("00:")
		followsDigit := at > 0 && scan.IsDigit(text[at-1])
		if at >= 0 && !followsDigit && StartsWithShape(text[at:], "00:00:00") {
			return at
		}
	}
}

// clockLength measures the time at the start of s, with its fraction and zone.
func clockLength(s string) int {
	n := len("00:00:00")
	if StartsWithShape(s[n:], ".0") || StartsWithShape(s[n:], ",0") {
		n += 1 + scan.LeadingDigits(s[n+1:])
	}
	for _, zone := range [...]string{"Z", "+00:00", "-00:00", "+0000", "-0000", " AM", " PM"} {
		if StartsWithShape(s[n:], zone) {
			return n + len(zone)
		}
	}
	return n
}

// dateLength measures the date at the end of s.
func dateLength(s string) int {
	for _, shape := range dateShapes {
		if len(s) >= len(shape) && StartsWithShape(s[len(s)-len(shape):], shape) {
			return len(shape)
		}
	}
	return 0
}

// StartsWithShape compares s with a shape, in which 0 is any digit and a any letter.
func StartsWithShape(s, shape string) bool {
	if len(s) < len(shape) {
		return false
	}
	for i := range len(shape) {
		switch c, want := s[i], shape[i]; {
		case want == '0' && scan.IsDigit(c), want == 'a' && scan.IsLetter(c), c == want:
		default:
			return false
		}
	}
	return true
}

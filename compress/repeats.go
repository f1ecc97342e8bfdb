package compress

import (
	"strconv"
	"strings"
)

// minRepeats is the shortest run of equal lines that is worth a count.
const minRepeats = 3

// foldRepeats says a run of equal lines once, with its length.
func foldRepeats(lines []string, out *sink) {
	for len(lines) > 0 {
		n := runLength(lines, func(text string) bool { return text == lines[0] })
		switch {
		case n < minRepeats:
			out.pass(lines[:n]...)
		case isBlank(lines[0]):
			out.pass("")
		case (n-1)*(len(lines[0])+1) < 2*len(times(n)):
			out.pass(lines[:n]...)
		default:
			out.put(lines[0] + times(n))
		}
		lines = lines[n:]
	}
}

// times is the suffix of something that stood n times.
func times(n int) string { return " [×" + strconv.Itoa(n) + "]" }

// runLength counts the lines at the start that match.
func runLength(lines []string, match func(string) bool) int {
	n := 0
	for n < len(lines) && match(lines[n]) {
		n++
	}
	return n
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

package compress

import (
	"math"
	"slices"
)

// readSlack allows for messages on stderr, which no `| head` bounds.
const readSlack = 2

// readSpan says which lines of a chain's output could be a file that it read:
// those before line end, and within the last fromEnd. Nothing in the text tells
// a file from a tool's output, so only the commands' bounds can prove a line
// safe to fold. Both are 0 if no source is a read.
func readSpan(sources []Source) (end, fromEnd int) {
	first := slices.IndexFunc(sources, func(s Source) bool { return s.Read })
	if first < 0 {
		return 0, 0
	}
	last := len(sources) - 1
	for !sources[last].Read {
		last--
	}
	return mostLines(sources[:last+1]), mostLines(sources[first:])
}

func mostLines(sources []Source) int {
	total := readSlack
	for _, s := range sources {
		if s.MaxLines <= 0 || s.MaxLines > math.MaxInt32 {
			return math.MaxInt
		}
		total += s.MaxLines
	}
	return total
}

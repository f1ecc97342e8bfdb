package tally

import (
	"strconv"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// MinRepeats is the shortest run of equal lines that is worth a count.
const MinRepeats = 3

// FoldRepeats says a run of equal lines once, with its length.
func FoldRepeats(lines []string, out *engine.Sink) {
	for len(lines) > 0 {
		n := scan.RunLength(lines, func(text string) bool { return text == lines[0] })
		switch {
		case n < MinRepeats:
			out.Pass(lines[:n]...)
		case scan.IsBlank(lines[0]):
			out.Pass("")
		case (n-1)*(len(lines[0])+1) < 2*len(Times(n)):
			out.Pass(lines[:n]...)
		default:
			out.Put(lines[0] + Times(n))
		}
		lines = lines[n:]
	}
}

// Times is the suffix of something that stood n times.
func Times(n int) string { return " [×" + strconv.Itoa(n) + "]" }

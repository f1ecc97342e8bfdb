package tally

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// TakeProgressLines drops a run of lines of progress, with the blank lines among
// them. The last stays if nothing follows it, since the tool may hang there.
func TakeProgressLines(isProgress func(text string) bool) engine.Taker {
	return func(lines []string, out *engine.Sink) int {
		if !isProgress(lines[0]) {
			return 0
		}
		n := scan.RunLength(lines, func(text string) bool { return text == "" || isProgress(text) })
		if n == len(lines) {
			out.Put(lines[scan.Trailing(lines, n, scan.IsBlank)-1])
		}
		return n
	}
}

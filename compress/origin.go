package compress

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
)

// An origin knows where in the saved original a Stream's text lies. The two
// differ when another stream is saved with it, as stderr is with stdout.
type origin struct {
	unknown bool // see Options.Edited

	taken     int // bytes of the stream that have been placed
	lines     int // whole lines of the original before the next byte
	offset    int // bytes of the original before the next byte
	lineStart int // the offset at which the current line began
	jumps     []jump
}

// A jump says that the stream's byte at lies after so many lines and bytes of the original.
type jump struct{ at, lines, offset int }

// pass returns the place of the stream's next text.
func (o *origin) pass(text string) (place engine.Span) {
	for text != "" && !o.unknown {
		for len(o.jumps) > 0 && o.jumps[0].at <= o.taken {
			if o.jumps[0].lines != o.lines {
				o.lineStart = o.jumps[0].offset
			}
			o.lines, o.offset, o.jumps = o.jumps[0].lines, o.jumps[0].offset, o.jumps[1:]
		}
		n := len(text)
		if len(o.jumps) > 0 {
			n = min(n, o.jumps[0].at-o.taken)
		}
		last := o.lines + 1 + strings.Count(text[:n-1], "\n")
		place = place.Join(engine.Span{First: o.lines + 1, Last: last, Start: o.lineStart, End: o.offset + n})
		if i := strings.LastIndexByte(text[:n], '\n'); i >= 0 {
			o.lineStart = o.offset + i + 1
		}
		o.lines = last - 1
		if text[n-1] == '\n' {
			o.lines++
		}
		o.taken, o.offset, text = o.taken+n, o.offset+n, text[n:]
	}
	return place
}

// passLines returns the place of each line of the stream's next text.
func (o *origin) passLines(text string) []engine.Span {
	places := make([]engine.Span, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		places = append(places, o.pass(line))
	}
	return places
}

package filters

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/internal/screen"
)

const (
	// mostOffered is the most bytes that the command in a notice prints, unless one line has more.
	mostOffered = 8_000
	// anyID stands in for a recall ID while a result is only being measured.
	anyID = "xxxxxx"
)

// A tally is what a filter has cut.
type tally struct {
	lines, bytes int
	shortened    bool // some line has lost its end
	gapped       bool // some of the lines are also counted in the note of a gap
}

// notice says what the filter cut. It offers the whole output only if that is complete and small.
func (s *Stream) notice(cut tally, id string, last bool) string {
	what := sizeText(max(0, cut.bytes))
	if cut.lines > 0 {
		what = linesText(cut.lines)
	}
	if !last {
		what += " so far"
	} else if cut.gapped {
		what += " in all"
	}
	what += " by filter " + screen.Plain(s.pass.Name)
	if cut.shortened {
		what += fmt.Sprintf(", which ends the lines it shortens with %q", truncationMark)
	}
	size := int(s.opts.Size())
	if last && size <= mostOffered {
		return fmt.Sprintf("[cut %s. The whole output, %s: rtk recall %s]\n", what, sizeText(size), id)
	}
	return fmt.Sprintf("[cut %s. To search: rtk recall %s --grep PATTERN --lines 50]\n", what, id)
}

// render returns the rows that were made of text, each gap as a note that says how to fetch it.
func (s *Stream) render(rows []row, text string, firstLine int, id string) string {
	if len(rows) == 0 {
		return ""
	}
	lines := make([]string, len(rows))
	for i, r := range rows {
		lines[i] = r.text
		if r.gap { // there are at most two
			hidden := slices.Collect(strings.Lines(text))[r.from:r.to]
			lines[i] = s.gapNote(hidden, firstLine+r.from, id)
		}
	}
	return strings.TrimSuffix(strings.Join(lines, "\n"), "\n") + "\n"
}

func (s *Stream) gapNote(hidden []string, from int, id string) string {
	what := "cut " + linesText(len(hidden)) + " by filter " + screen.Plain(s.pass.Name)
	if !s.knowsLineNumbers() {
		return "[" + what + "]"
	}
	offered, size := 1, len(hidden[0])
	for offered < len(hidden) && size+len(hidden[offered]) <= mostOffered {
		size += len(hidden[offered])
		offered++
	}
	if offered < len(hidden) {
		what += ". The first " + linesText(offered)
	}
	return fmt.Sprintf("[%s (%s): rtk recall %s --from %d --lines %d]", what, sizeText(size), id, from, offered)
}

// knowsLineNumbers is false if another stream's lines are saved among this one's.
func (s *Stream) knowsLineNumbers() bool { return s.opts.Size() == s.received }

// onlyGaps reports whether rows are the lines of text as they were, but for their gaps.
func onlyGaps(rows []row, text string) bool {
	lines, next := slices.Collect(strings.Lines(text)), 0
	for _, r := range rows {
		isNextLine := r.from == next && r.to > r.from
		if !isNextLine || !r.gap && r.text != strings.TrimRight(lines[r.from], "\r\n") {
			return false
		}
		next = r.to
	}
	return next == len(lines)
}

func linesText(n int) string { return screen.Counted(n, "line") }

func sizeText(bytes int) string { return humanize.Bytes(uint64(bytes)) }

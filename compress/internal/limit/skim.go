package limit

import (
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// A Skimmer stands in for the compressors on a huge output, where the limit
// would cut nearly all their work. Of each batch it hands the limiter only what
// that could choose: the two ends, and errors with the lines around them.
type Skimmer struct {
	limiter *Limiter
	share   int  // the bytes kept of a batch's end, and of its repeated errors
	quoted  bool // the lines are the user's text: neither cleaned nor taken for errors
	Changed bool // a line was cleaned or folded

	run []string // lines kept since the last gap

	shapes  map[string]bool // of the batch's errors
	shape   []byte          // of the latest error
	firsts  int             // characters of errors whose shape was new
	repeats int             // bytes of errors whose shape was known
}

// NewSkimmer returns a Skimmer that feeds l, or nil if nothing may be cut.
func (l *Limiter) NewSkimmer(quoted bool) *Skimmer {
	if l.limit == 0 || !l.Saved() {
		return nil
	}
	return &Skimmer{limiter: l, share: l.limit, quoted: quoted, shapes: map[string]bool{}}
}

// Add is [Limiter.Add] for a batch of whole lines that no compressor has seen.
func (s *Skimmer) Add(raw string) []engine.Line {
	clear(s.shapes)
	s.firsts, s.repeats = 0, 0
	if !s.quoted {
		shown := scan.LinesAsDisplayed(raw)
		raw, s.Changed = shown, s.Changed || len(shown) < len(raw)
	}

	var gap entry
	var previous string
	sinceError := 0 // the batch before may have ended in one
	isError := false
	for rest := raw; rest != ""; {
		if sinceError >= errorBlock && !isError {
			// Most of a batch goes by here, without being split into lines.
			if dull := s.dullLines(rest); dull != "" {
				gap.gapLines, gap.cutBytes = gap.gapLines+strings.Count(dull, "\n"), gap.cutBytes+len(dull)
				previous, rest = dull[wholeLinesOf(dull[:len(dull)-1]):len(dull)-1], rest[len(dull):]
			}
		}
		var text string
		text, rest, _ = strings.Cut(rest, "\n")
		sinceError++
		if sinceError > errorTrail && scan.IndentOf(text) == 0 {
			sinceError = errorBlock
		}
		isError = s.searches() && scan.ReadsLikeError(text)
		if isError && s.wants(text) {
			sinceError = 0
		}
		if sinceError >= errorBlock && len(rest) >= s.share {
			gap.gapLines, gap.cutBytes, previous = gap.gapLines+1, gap.cutBytes+len(text)+1, text
			continue
		}
		if gap.gapLines > 0 {
			// The line before an error often says where it happened.
			gap.gapLines, gap.cutBytes = gap.gapLines-1, gap.cutBytes-len(previous)-1
			s.endRun(gap)
			s.run, gap = append(s.run, previous), entry{}
		}
		s.run = append(s.run, text)
	}
	s.endRun(gap)
	if raw != "" && !strings.HasSuffix(raw, "\n") {
		s.limiter.waiting[len(s.limiter.waiting)-1].Unended = true
	}
	return s.limiter.overflow()
}

// searches reports whether a further error could still be shown. The limiter
// takes them in order, so past its backlog none could.
func (s *Skimmer) searches() bool { return !s.quoted && s.firsts <= backlog*s.share }

// dullLines returns the lines at the start of rest that come before both its
// first error and its end.
func (s *Skimmer) dullLines(rest string) string {
	rest = rest[:max(0, len(rest)-s.share)]
	if s.searches() {
		if at := scan.IndexError(rest); at >= 0 {
			rest = rest[:at]
		}
	}
	return rest[:wholeLinesOf(rest)]
}

func wholeLinesOf(text string) int { return strings.LastIndexByte(text, '\n') + 1 }

// wants reports an error that is the first of its shape, or for which there is still room.
func (s *Skimmer) wants(text string) bool {
	s.shape = scan.AppendErrorShape(s.shape[:0], text)
	if !s.shapes[string(s.shape)] {
		s.shapes[string(s.shape)] = true
		s.firsts += utf8.RuneCountInString(text) + 1
		return true
	}
	s.repeats += len(text)
	return s.repeats <= s.share
}

// endRun hands the limiter the kept lines, and then gap unless it is empty.
func (s *Skimmer) endRun(gap entry) {
	var out engine.Sink
	if s.quoted {
		out.Quote(s.run...)
	} else {
		tally.FoldRepeats(s.run, &out)
	}
	s.Changed = s.Changed || len(out.Lines) < len(s.run)
	for _, l := range out.Lines {
		l.Text = strings.Clone(l.Text) // or a line that waits would hold its whole batch
		s.limiter.wait(newEntry(l))
	}
	if gap.gapLines > 0 {
		gap.size = gapSize
		s.limiter.wait(gap)
		s.limiter.Withheld += gap.cutBytes
	}
	s.run = nil
}

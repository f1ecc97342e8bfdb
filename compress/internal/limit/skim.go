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

	run      []string                     // lines kept since the last gap
	place    func(raw string) engine.Span // of the next text
	unplaced string                       // the rest of the batch, as it was printed

	shapes  map[string]bool // of the batch's errors
	shape   []byte          // of the latest error
	firsts  int             // characters of errors whose shape was new
	repeats int             // bytes of errors whose shape was known
}

// NewSkimmer returns a Skimmer that feeds l, or nil if nothing may be cut. It
// calls place with all its text, in order.
func (l *Limiter) NewSkimmer(quoted bool, place func(raw string) engine.Span) *Skimmer {
	if l.limit == 0 || !l.Saved() {
		return nil
	}
	l.skimmed = true
	return &Skimmer{limiter: l, place: place, share: l.limit, quoted: quoted, shapes: map[string]bool{}}
}

// Add is [Limiter.Add] for a batch of whole lines that no compressor has seen.
func (s *Skimmer) Add(raw string) []engine.Line {
	clear(s.shapes)
	s.firsts, s.repeats, s.unplaced = 0, 0, raw
	if !s.quoted {
		shown := scan.LinesAsDisplayed(raw)
		raw, s.Changed = shown, s.Changed || len(shown) < len(raw)
	}

	skipped := 0 // lines
	var previous string
	sinceError := 0 // the batch before may have ended in one
	isError := false
	for rest := raw; rest != ""; {
		if sinceError >= errorBlock && !isError {
			// Most of a batch goes by here, without being split into lines.
			if dull := s.dullLines(rest); dull != "" {
				skipped += strings.Count(dull, "\n")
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
			skipped, previous = skipped+1, text
			continue
		}
		if skipped > 0 {
			// The line before an error often says where it happened.
			s.endRun(skipped - 1)
			s.run, skipped = append(s.run, previous), 0
		}
		s.run = append(s.run, text)
	}
	s.endRun(skipped)
	s.place(s.unplaced) // a last line that cleaning left empty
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

// endRun hands the limiter the kept lines, and then a gap for the lines skipped after them.
func (s *Skimmer) endRun(skipped int) {
	lines := engine.Marked(s.run, engine.Open)
	for i := range lines {
		lines[i].Place = s.place(s.nextLines(1))
		if s.quoted {
			lines[i].Mark = engine.Quoted
		}
	}
	lines = engine.Apply(engine.FoldFunc(tally.FoldRepeats), lines, &engine.Sink{}, false)
	s.Changed = s.Changed || len(lines) < len(s.run)
	for _, l := range lines {
		l.Text = strings.Clone(l.Text) // or a line that waits would hold its whole batch
		s.limiter.wait(newEntry(l))
	}
	s.run = nil
	if skipped > 0 {
		s.skip(skipped)
	}
}

func (s *Skimmer) skip(lines int) {
	raw := s.nextLines(lines)
	first := wholeLinesOf(raw[:min(len(raw), s.limiter.recall.Most/2)])
	if first == 0 {
		first = strings.IndexByte(raw, '\n') + 1
	}
	g := &gap{lines: lines, bytes: len(raw), part: s.place(raw[:first])}
	g.place = g.part.Join(s.place(raw[first:]))
	s.limiter.wait(gapEntry(g))
	s.limiter.Withheld += g.bytes
}

// nextLines takes n lines off the unplaced text.
func (s *Skimmer) nextLines(n int) string {
	const block = 4 << 10 // counting in blocks is much faster than finding each newline
	size := 0
	for n > 1 && size+block < len(s.unplaced) {
		count := strings.Count(s.unplaced[size:size+block], "\n")
		if count >= n {
			break
		}
		size, n = size+block, n-count
	}
	for ; n > 0 && size < len(s.unplaced); n-- {
		line, _, _ := strings.Cut(s.unplaced[size:], "\n")
		size = min(len(s.unplaced), size+len(line)+1)
	}
	text := s.unplaced[:size]
	s.unplaced = s.unplaced[size:]
	return text
}

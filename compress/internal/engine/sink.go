package engine

import (
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A Mark says what may still happen to a line.
type Mark uint8

// The marks.
const (
	Open   Mark = iota // unclaimed: the next compressor sees it
	Folded             // claimed; the size limit keeps it if it reads like an error
	Quoted             // claimed, and the user's own text, so never taken for an error
	Vital              // claimed; the size limit keeps it before any other
)

// A Line is one line of a result, without its newline.
type Line struct {
	Text    string
	Mark    Mark
	Unended bool    // no newline follows
	Heading bool    // it is part of the heading of Record
	Record  *Record // the innermost one that holds it, or nil
	Place   Span    // the lines of the original that it was made from

	scope scope // until it has its place
}

// A Sink takes a compressor's result. A line for which a compressor writes
// nothing is dropped, so it must be noise, or counted, or cut.
type Sink struct {
	Lines []Line
	Cuts  *Cuts

	record *Record // see Within
	tracer tracer
}

// Pass hands on lines that the compressor does not recognise.
func (s *Sink) Pass(texts ...string) { s.Add(Open, texts) }

// Put writes a tool's own words.
func (s *Sink) Put(texts ...string) { s.Add(Folded, texts) }

// Quote writes the user's text: names, search hits, the lines of a diff.
func (s *Sink) Quote(texts ...string) { s.Add(Quoted, texts) }

// Alert writes what must outlast the size limit: a failure, or a heading
// without which the reader would not know what was cut.
func (s *Sink) Alert(texts ...string) { s.Add(Vital, texts) }

// Add writes lines with the mark m.
func (s *Sink) Add(m Mark, texts []string) {
	for _, text := range texts {
		// A line is large, and filling it in place spares a copy.
		s.Lines = append(s.Lines, Line{})
		l := &s.Lines[len(s.Lines)-1]
		l.Text, l.Mark, l.Record = text, m, s.record
	}
}

// Cut asks to withhold n things, named in the plural ("lines of lock files").
// If it returns true the caller leaves them out, and a notice will say so. If
// not, the caller must show them. The notice costs about 30 tokens.
func (s *Sink) Cut(n int, what string) bool {
	if s.Cuts.Save == nil {
		return false
	}
	id, ok := s.Cuts.Save()
	if ok {
		s.Cuts.Recall.ID, s.Cuts.unplaced = id, true
		s.tracer.noteCut()
		s.Cuts.record(n, what)
	}
	return ok
}

// CutNamed is Cut for what belongs to a test. The notice says how to find it by the test's name.
func (s *Sink) CutNamed(n int, what string) bool {
	ok := s.Cut(n, what)
	s.Cuts.named = s.Cuts.named || ok
	return ok
}

// CutFindable is Cut for diagnostics. The notice says how to find one by its file or message.
func (s *Sink) CutFindable(n int, what string) bool {
	ok := s.Cut(n, what)
	s.Cuts.findable = s.Cuts.findable || ok
	return ok
}

// placeCuts notes where Fold cut something. Lines without places leave that to an outer pipeline.
func (s *Sink) placeCuts() {
	if s.Cuts == nil || !s.Cuts.unplaced && len(s.tracer.cuts) == 0 {
		return
	}
	place := s.tracer.cutPlace()
	s.Cuts.Place, s.Cuts.unplaced = s.Cuts.Place.Join(place), place.First == 0
}

// Cuts tallies what compressors withheld since the last notice.
type Cuts struct {
	Save     func() (string, bool) // nil if nothing may be cut
	findable bool                  // see CutFindable
	Recall   Recall
	Place    Span // covers all that is in the tally
	unplaced bool // the latest cut is not yet in Place
	named    bool // see CutNamed
	Tally    []CutCount
}

// A CutCount is how many things of one kind were withheld.
type CutCount struct {
	N    int
	What string
}

func (c *Cuts) record(n int, what string) {
	for i := range c.Tally {
		if c.Tally[i].What == what {
			c.Tally[i].N += n
			return
		}
	}
	c.Tally = append(c.Tally, CutCount{n, what})
}

// Notice returns the line that announces the tally.
func (c *Cuts) Notice() Line {
	parts := scan.Map(c.Tally, func(t CutCount) string { return humanize.Comma(int64(t.N)) + " " + t.What })
	if c.findable && !c.named {
		how := ". To find some by file or message: rtk recall " + c.Recall.ID + " --grep TEXT -A 3]"
		return Line{Text: "[cut " + strings.Join(parts, ", ") + how, Mark: Vital}
	}
	if c.named {
		how := ". To see one test: rtk recall " + c.Recall.ID + " --grep NAME -A 12]"
		return Line{Text: "[cut " + strings.Join(parts, ", ") + how, Mark: Vital}
	}
	return Line{Text: c.Recall.Notice(strings.Join(parts, ", "), c.Place), Mark: Vital}
}

// Marked returns texts as lines with the mark m.
func Marked(texts []string, m Mark) []Line {
	out := Sink{Lines: make([]Line, 0, len(texts))}
	out.Add(m, texts)
	return out.Lines
}

// Size returns how many bytes lines have, with their newlines.
func Size(lines []Line) (size int) {
	for i := range lines {
		size += len(lines[i].Text) + 1
	}
	return size
}

// Render joins lines into text.
func Render(lines []Line) string {
	var b strings.Builder
	b.Grow(Size(lines))
	for i := range lines {
		b.WriteString(lines[i].Text)
		if !lines[i].Unended {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

package engine

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/compress/internal/scan"
)

// A Span is the lines First to Last of the original, counted from 1. The zero
// Span is an unknown place.
type Span struct {
	First, Last int
	Start, End  int // the same, as offsets in bytes
}

// Lines returns how many lines s has.
func (s Span) Lines() int { return s.Last - s.First + 1 }

// Size returns how many bytes s has.
func (s Span) Size() int { return s.End - s.Start }

// SizeText returns the size for a notice.
func (s Span) SizeText() string { return humanize.Bytes(uint64(s.Size())) }

// Join returns the least span that covers s and t.
func (s Span) Join(t Span) Span {
	switch {
	case s.First == 0:
		return t
	case t.First == 0:
		return s
	}
	return Span{min(s.First, t.First), max(s.Last, t.Last), min(s.Start, t.Start), max(s.End, t.End)}
}

// From says that what is written next was made from source, a slice of the lines
// that Fold was given. It holds until the next From, or until the [Taker] or Fold
// returns. Only a compressor that both rewords and reorders lines needs it.
func (s *Sink) From(source []string) {
	s.tracer.endHint(s.Lines)
	s.tracer.hint, s.tracer.hinted = s.tracer.locate(source), len(s.Lines)
}

// Rearrange lets edit move and remove the lines that Fold has written so far.
// They get their places first, and keep them.
func (s *Sink) Rearrange(edit func()) {
	t := &s.tracer
	texts := t.texts
	if texts == nil {
		edit()
		return
	}
	t.place(s.Lines)
	edit()
	t.texts, t.base, t.hinted = texts, len(s.Lines), 0
}

// PlaceOf returns the place of source, which is as for [Sink.From]. It is for a
// compressor that hands lines to a pipeline of its own.
func (s *Sink) PlaceOf(source []string) Span {
	part := s.tracer.locate(source)
	return placeOf(s.tracer.sources[part.from:part.to])
}

// A tracer finds, for each line that one call of Fold wrote, the lines that it was
// made from. It knows a line that was handed on, whole or without a prefix, by
// its text. Any other comes from between its known neighbours.
type tracer struct {
	texts   []string // what Fold was given
	sources []Line   // the same, with their places
	base    int      // how many lines the sink had then
	hint    scope    // from the latest From
	hinted  int      // how many lines the sink had at that From

	cuts    []scope // what Cut withheld from
	cutting bool    // and a Cut whose scope is not yet known

	index    map[string][]int // where each text is; see search
	compared int              // texts that search has been asked to go through
	found    []int            // for each line written, its text's index or -1
}

// A scope is the part [from:to] of a tracer's texts. The zero scope says nothing.
type scope struct{ from, to int }

const (
	nearLines = 8 // how far ahead a line is sought before the index is asked
	// A shorter text, such as a blank line or a brace, is too common to be sought far.
	tellingSize = 4
	// indexCost is about how many texts can be compared in the time that it takes to index one.
	indexCost = 32
)

func (t *tracer) start(texts []string, sources []Line, base int) {
	*t = tracer{texts: texts, sources: sources, base: base, found: t.found[:0]}
}

// locate returns where part lies in the texts, if it is a slice of them.
func (t *tracer) locate(part []string) scope {
	from := len(t.texts) - cap(part)
	if len(part) == 0 || from < 0 || &t.texts[from] != &part[0] {
		return scope{}
	}
	return scope{from, from + len(part)}
}

// took notes that the sink's lines from first on were made from source.
func (t *tracer) took(source []string, lines []Line, first int) {
	if t.hinted >= first {
		t.endHint(lines)
	}
	s := t.locate(source)
	narrow(s, lines, first)
	if t.cutting && s.to > 0 {
		t.cuts, t.cutting = append(t.cuts, s), false
	}
}

func (t *tracer) endHint(lines []Line) {
	narrow(t.hint, lines, t.hinted)
	t.hint = scope{}
}

// noteCut notes that something was withheld from the lines in hand.
func (t *tracer) noteCut() {
	if t.hint.to > 0 {
		t.cuts = append(t.cuts, t.hint)
	} else {
		t.cutting = true
	}
}

// cutPlace returns the part of what Fold read from which it withheld something.
func (t *tracer) cutPlace() (place Span) {
	if t.cutting || len(t.cuts) == 0 {
		t.cuts = append(t.cuts, scope{0, len(t.sources)})
	}
	for _, s := range t.cuts {
		place = place.Join(placeOf(t.sources[s.from:s.to]))
	}
	return place
}

// placeOf covers lines, which an earlier compressor may have put out of order.
func placeOf(lines []Line) (place Span) {
	for i := range lines {
		place = place.Join(lines[i].Place)
	}
	return place
}

// narrow gives s to those of lines, from first on, that have no scope yet. A line
// carries its scope, since a compressor may still move what it has written.
func narrow(s scope, lines []Line, first int) {
	for i := first; i < len(lines) && s.to > 0; i++ {
		if lines[i].scope.to == 0 {
			lines[i].scope = s
		}
	}
}

// place gives the lines that Fold wrote the places and records of those that it read.
func (t *tracer) place(lines []Line) {
	t.endHint(lines)
	written := lines[min(t.base, len(lines)):]
	for i := len(written) - 2; i >= 0; i-- {
		if l := &written[i]; l.scope.to == 0 && l.Mark == Vital && scan.HasEnds(l.Text, "[", "]") {
			l.scope = written[i+1].scope // a note is about what follows it
		}
	}
	narrow(scope{0, len(t.texts)}, written, 0)
	for len(written) > 0 {
		s := written[0].scope
		n := 1
		for n < len(written) && written[n].scope == s {
			n++
		}
		t.placeIn(s, written[:n], t.sources)
		written = written[n:]
	}
	t.texts = nil
}

func (t *tracer) placeIn(s scope, lines, sources []Line) {
	if len(lines) == 1 && s.to-s.from == 1 && lines[0].Text == t.texts[s.from] { // as most lines are
		lines[0].inherit(sources[s.from].Place, sources[s.from].Record)
		return
	}
	t.found = slices.Grow(t.found[:0], len(lines))
	next := s.from
	for i := range lines {
		at := t.find(lines[i].Text, next, s)
		t.found = append(t.found, at)
		if at >= 0 {
			next = at + 1
		}
	}
	before := s.from - 1
	for i := 0; i < len(lines); {
		if t.found[i] >= 0 {
			before = t.found[i]
			lines[i].inherit(sources[before].Place, sources[before].Record)
			i++
			continue
		}
		end, after := i, s.to
		for end < len(lines) && t.found[end] < 0 {
			end++
		}
		if end < len(lines) {
			after = t.found[end]
		}
		origin := s.between(before, after)
		place := sources[origin.from].Place.Join(sources[origin.to-1].Place)
		for ; i < end; i++ {
			lines[i].inherit(place, sources[origin.from].Record)
		}
	}
}

// between returns the part of s between two texts. If there is none, it returns
// those two, and all of s if they are out of order.
func (s scope) between(before, after int) scope {
	switch {
	case after > before+1:
		return scope{before + 1, after}
	case after == before+1:
		return scope{max(before, s.from), min(after+1, s.to)}
	}
	return s
}

// find returns the index in s of the line that text was taken from, or -1. It prefers the first from next on.
func (t *tracer) find(text string, next int, s scope) int {
	if next < s.to && t.texts[next] == text {
		return next
	}
	bare := strings.TrimSpace(text)
	if len(bare) < tellingSize {
		return -1
	}
	for i := next; i < min(next+nearLines, s.to); i++ {
		if strings.HasSuffix(t.texts[i], bare) || sameCells(t.texts[i], text) {
			return i
		}
	}
	// A compressor may show a line only once a later one has proved it needed.
	earlier := max(0, s.from-nearLines)
	if i := slices.Index(t.texts[earlier:s.from], text); i >= 0 && s.to-s.from <= nearLines {
		return earlier + i
	}
	if next == s.from && s.to-s.from <= nearLines {
		return -1
	}
	if at := t.search(text, scope{next, s.to}); at >= 0 || next <= s.from {
		return at
	}
	return t.search(text, scope{s.from, next})
}

// search returns the first index in s of text, or -1. It builds an index only
// once plain searches have cost as much, which most outputs never do.
func (t *tracer) search(text string, s scope) int {
	t.compared += s.to - s.from
	if t.compared <= indexCost*len(t.texts) {
		if i := slices.Index(t.texts[s.from:s.to], text); i >= 0 {
			return s.from + i
		}
		return -1
	}
	if t.index == nil {
		t.index = make(map[string][]int, len(t.texts))
		for i, source := range t.texts {
			t.index[source] = append(t.index[source], i)
		}
	}
	places := t.index[text]
	if i, _ := slices.BinarySearch(places, s.from); i < len(places) && places[i] < s.to {
		return places[i]
	}
	return -1
}

// sameCells reports two lines that differ only in the spaces and bars between their words, as a table's rows may.
func sameCells(a, b string) bool {
	for {
		a, b = scan.AfterGap(a), scan.AfterGap(b)
		if a == "" || b == "" || a[0] != b[0] {
			return a == b
		}
		a, b = a[1:], b[1:]
	}
}

// inherit gives l the place and the record of its source. A place that it has is kept.
func (l *Line) inherit(place Span, outer *Record) {
	l.scope = scope{}
	if l.Place.First == 0 {
		l.Place = place
	}
	if l.Record != outer {
		l.nest(outer)
	}
}

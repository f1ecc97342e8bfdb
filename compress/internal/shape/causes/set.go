// Package causes groups a test run's failures by cause, so that one bug that
// fails hundreds of tests is shown once, and hides no other.
package causes

import (
	"slices"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// Few is the most failures that are all shown, whatever their causes.
	Few = 8
	// fewBytes ends that early for failures that come one by one, when nobody
	// knows yet whether hundreds will follow.
	fewBytes = 1600
	// smallBytes is the size up to which any number of failures is not worth grouping.
	smallBytes = 1500
	// maxKinds bounds memory and time. A failure of any further kind is shown as it is.
	maxKinds = 2000
	// edgeLines is how many lines at each end of a failure outlast the size
	// limit. Between them it is a log like any other.
	edgeLines = 25
)

// mentionLines is what a notice calls the mentions that were cut.
const mentionLines = "lines that list failed tests"

// A Failure is one failed test. Only Name is needed: an empty Error or Place is
// looked for in the failure's lines.
type Failure struct {
	Name   string // as the runner printed it, so that a search of the original finds it
	Error  string // the error's type and message, on one line
	Place  string // "file:line" of the innermost frame in the project, its tests included
	Source string // the line of code at Place, if the runner prints it
	// Unended says that more of it may follow in the next batch. It then stays as
	// it is and is not counted, or the rest would stand under another test.
	Unended bool
}

// A Set holds the failures of one output. Its zero value is ready for use.
//
// A runner writes each failure through Add or Claim. It calls Flush before its
// Fold returns, and End at a run's totals and when the output ends. Those two
// rewrite what was written since the last such call, if there are many failures.
type Set struct {
	// Partial says that the output passed through head, tail or grep. Lines that
	// name failed tests then stay: they may be all that is known of those tests.
	Partial bool

	kinds    []*kind
	byTraits map[traits]*kind
	pending  []span // failures that stand in the sink
	mentions []span // other lines about them, which stand there too

	total, shownBytes int  // over the whole output
	variantBytes      int  // spent on one-line samples
	places            int  // different ones in this run's failures, see notePlaces
	grouped           bool // failures have been cut
	uncounted         bool // some of them after this run's counts were last given
	mentioned, unsaid int  // mentions in this run, and those cut with no note yet
}

// A span is where some lines stand in the sink.
type span struct {
	from, to int
	kind     *kind
	failure  Failure
}

// Add writes a failure: its heading, and then its other lines.
func (s *Set) Add(f Failure, lines []string, out *engine.Sink) {
	from := len(out.Lines)
	if len(lines) > 2*edgeLines {
		out.Alert(lines[:edgeLines]...)
		out.Pass(lines[edgeLines : len(lines)-edgeLines]...)
		lines = lines[len(lines)-edgeLines:]
	}
	out.Alert(lines...)
	s.Claim(f, from, out)
}

// Claim is Add for a failure that the runner has just written itself, from out.Lines[from] on.
func (s *Set) Claim(f Failure, from int, out *engine.Sink) {
	if from == len(out.Lines) || f.Unended {
		return
	}
	f = complete(f, out.Lines[from:])
	record := &engine.Record{Parent: out.Lines[from].Record, Name: f.Name, Rank: engine.Failure}
	for i := from; i < len(out.Lines); i++ {
		out.Lines[i].Record, out.Lines[i].Heading = record, i == from
	}
	k := s.kindOf(f, out.Lines[from+1:])
	if k == nil {
		return
	}
	k.add(f.Name)
	s.notePlaces(k, out.Lines[from:])
	s.total++
	s.pending = scan.Push(s.pending, span{from, len(out.Lines), k, f})
}

// Mention writes a line that only names a failed test, whose failure is printed
// elsewhere: a line of progress, or of a closing list. Many of them are cut.
func (s *Set) Mention(text string, out *engine.Sink) { s.MentionWhole([]string{text}, out) }

// MentionWhole is Mention for a test that takes several lines, which stay or go together.
func (s *Set) MentionWhole(lines []string, out *engine.Sink) {
	from := len(out.Lines)
	out.Alert(lines...)
	s.mentions = append(s.mentions, span{from: from, to: len(out.Lines)})
}

// Grouped reports whether failures have been cut.
func (s *Set) Grouped() bool { return s.grouped }

// Uncounted reports whether End has counts to give for failures that were cut.
func (s *Set) Uncounted() bool { return s.uncounted }

// Flush shows an example of each new cause, and cuts the failures like it.
func (s *Set) Flush(out *engine.Sink) { s.settle(out, false) }

// End is Flush for the end of a run, and gives the counts that are still owed.
// If another run follows, as the next package does, its causes are counted
// anew, and those with an example get no second one.
func (s *Set) End(out *engine.Sink) {
	s.settle(out, true)
	if s.uncounted {
		groups := partition(s.kinds)
		out.Lines = append(out.Lines, s.report(groups, nil, s.plan(groups, nil, true, out), out)...)
	}
	if s.unsaid > 0 && !s.grouped {
		out.Alert(mentionsNote(s.unsaid))
	}
	s.kinds = slices.DeleteFunc(s.kinds, func(k *kind) bool {
		k.count, k.names, k.places = 0, nil, nil
		if !k.shown {
			delete(s.byTraits, k.traits)
		}
		return !k.shown
	})
	s.uncounted, s.mentioned, s.unsaid, s.places = false, 0, 0, 0
}

// Restart is End for failures that must not be grouped with those that follow.
func (s *Set) Restart(out *engine.Sink) {
	s.End(out)
	*s = Set{Partial: s.Partial}
}

func (s *Set) settle(out *engine.Sink, ended bool) {
	if len(s.pending)+len(s.mentions) == 0 {
		return
	}
	out.Rearrange(func() {
		edits := s.editFailures(out, ended)
		apply(append(edits, s.editMentions(out, ended)...), out)
	})
	s.pending, s.mentions = s.pending[:0], s.mentions[:0]
}

// editFailures puts the groups where the last failure stood, so that whatever
// followed the failures still follows them.
func (s *Set) editFailures(out *engine.Sink, ended bool) []edit {
	if len(s.pending) == 0 {
		return nil
	}
	bytes := s.shownBytes
	for _, p := range s.pending {
		bytes += engine.Size(out.Lines[p.from:p.to])
	}
	few := s.total <= Few && (ended || s.shownBytes < fewBytes)
	small := ended && !s.grouped && bytes <= smallBytes
	if few || small {
		return s.showAll(out)
	}
	groups := partition(s.kinds)
	examples := pickExamples(groups, s.pending, out.Lines)
	layout := s.plan(groups, examples, ended, out)
	cut := len(s.pending) - len(examples)
	pointless := cut == 0 || cut == 1 && ended && s.total == len(s.pending)
	if pointless || !out.CutNamed(cut, "failures like those shown") {
		s.uncounted = s.grouped
		return s.showAll(out)
	}
	edits := make([]edit, len(s.pending))
	for i, p := range s.pending {
		edits[i] = edit{from: p.from, to: p.to}
	}
	edits[len(edits)-1].lines = s.report(groups, examples, layout, out)
	for _, example := range examples {
		example.kind.shown = true
	}
	s.grouped, s.uncounted = true, !ended
	return edits
}

// showAll cuts nothing. Neighbours with the same output share one copy of it.
func (s *Set) showAll(out *engine.Sink) (edits []edit) {
	for _, p := range s.pending {
		p.kind.shown = true
		s.shownBytes += engine.Size(out.Lines[p.from:p.to])
	}
	body := func(p span) []engine.Line { return out.Lines[p.from+1 : p.to] }
	sameText := func(a, b engine.Line) bool { return a.Text == b.Text }
	for rest := s.pending; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].from == rest[n-1].to && slices.EqualFunc(body(rest[n]), body(rest[0]), sameText) {
			n++
		}
		if n == 1 {
			rest = rest[1:]
			continue
		}
		note := sharedOutputNote(n)
		if (n-1)*engine.Size(body(rest[0])) > len(note.Text) {
			var lines []engine.Line
			for _, p := range rest[:n] {
				heading := out.Lines[p.from]
				heading.Record = out.Lines[rest[0].from].Record
				lines = append(lines, heading)
			}
			note.Record, note.Heading, note.Place = lines[0].Record, true, lines[0].Place
			lines = append(append(lines, note), body(rest[0])...)
			edits = append(edits, edit{rest[0].from, rest[n-1].to, lines})
		}
		rest = rest[n:]
	}
	return edits
}

// editMentions cuts them all once groups name the tests. Before that the first
// few stay, since they are all that is known of a run in progress.
func (s *Set) editMentions(out *engine.Sink, ended bool) (edits []edit) {
	keep := max(0, Few-s.mentioned)
	s.mentioned += len(s.mentions)
	switch {
	case s.Partial:
		return nil
	case s.grouped:
		keep = 0
	case ended:
		return nil
	}
	cut := len(s.mentions) - keep
	pointless := cut <= 0 || cut == 1 && ended && s.unsaid == 0
	if pointless || !out.CutNamed(cut, mentionLines) {
		return nil
	}
	s.unsaid += cut
	for _, m := range s.mentions[keep:] {
		edits = append(edits, edit{from: m.from, to: m.to})
	}
	return edits
}

// An edit replaces some of the sink's lines.
type edit struct {
	from, to int
	lines    []engine.Line
}

func apply(edits []edit, out *engine.Sink) {
	if len(edits) == 0 {
		return
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.from - b.from })
	at := edits[0].from
	result := make([]engine.Line, 0, len(out.Lines)-at)
	for _, e := range edits {
		result = append(append(result, out.Lines[at:e.from]...), e.lines...)
		at = e.to
	}
	result = append(result, out.Lines[at:]...)
	out.Lines = append(out.Lines[:edits[0].from], result...)
}

// Unfinished serves an [engine.Holder]. It returns where the last failure starts,
// or len(lines) if a line that ends the failures follows it.
func Unfinished(lines []string, starts, ends func(string) bool) int {
	for i, text := range slices.Backward(lines) {
		if starts(text) {
			return i
		}
		if ends(text) {
			break
		}
	}
	return len(lines)
}

package limit

import (
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// An entry is a line that waits at the size limit, or a gap where lines were cut.
type entry struct {
	engine.Line
	size    int // characters, with the newline
	isError bool
	node    *node // of the line's record, or nil
	gap     *gap  // set if this is no line
	clipped int   // bytes cut from inside the line
}

func newEntry(l engine.Line) entry {
	return entry{Line: l, size: utf8.RuneCountInString(l.Text) + 1, isError: reportsFault(l)}
}

func reportsFault(l engine.Line) bool {
	switch {
	case l.Heading:
		return l.Record != nil && l.Record.Rank == engine.Failure
	case l.Mark == engine.Vital:
		return true
	case isEvent(l.Text) && (l.Mark != engine.Quoted || l.Record == nil):
		return eventFailed(l.Text)
	}
	return l.Mark != engine.Quoted && scan.ReadsLikeError(l.Text)
}

// isEvent reports a line that looks like one JSON object.
func isEvent(text string) bool { return scan.HasEnds(text, `{"`, "}") }

// eventFailed looks for an error in a line of JSON. There a word may follow an
// escape such as \n, and a key such as "error" says nothing unless it has a value.
func eventFailed(text string) bool {
	text = strings.ReplaceAll(strings.ReplaceAll(text, `\n`, " "), `\t`, " ")
	for {
		at := scan.IndexError(text)
		if at < 0 {
			return scan.ContainsAnyOf(text, `"success":false`, `"ok":false`, `"level":50`, `"level":60`)
		}
		value, isKey := strings.CutPrefix(strings.TrimLeft(text[at:], "abcdefghijklmnopqrstuvwxyzEF"), `":`)
		if !isKey || !scan.HasAnyPrefix(scan.Unindent(value), "null", "false", "0,", "0}", `""`, "[]", "{}") {
			return true
		}
		text = value
	}
}

// LongLine is the size past which a line is clipped once the output is over the limit.
const LongLine = 2_000

const (
	clippedEnds = 400 // the least that stays at each end of such a line
	beforeError = 100 // what stays before an error inside it
)

// clip keeps the two ends of a long line, and the text of an error between them.
func (e *entry) clip(ends int) {
	text := e.Text
	head, tail := scan.RuneStart(text, ends), scan.RuneStart(text, len(text)-ends)
	middle := clipMark
	if at := scan.IndexError(text[head:tail]); e.isError && at >= 0 {
		from := scan.RuneStart(text, head+max(0, at-beforeError))
		to := scan.RuneStart(text, min(tail, head+at+clippedEnds))
		middle = clipMark + text[from:to] + clipMark
	}
	e.Text = text[:head] + middle + text[tail:]
	e.clipped += len(text) - len(e.Text)
	e.size = utf8.RuneCountInString(e.Text) + 1 + gapSize
}

// clipMark stands where a line was clipped. A notice below the line says by how much.
const clipMark = "[… cut …]"

// A node is what the limiter knows of a record.
type node struct {
	*engine.Record
	sequels []*engine.Record // see goesOnAs
	parent  *node
	depth   int // how many named records hold it
	rank    engine.Rank
	heading []string
	size    int // of all its lines so far, cut or not

	closed bool // its latest line is blank, which ends its layout
	shown  bool // a line of it has gone out, and so has its heading
	listed bool // a gap has named it
	broken bool // a line of it was cut
}

// startOnly reports a record whose heading may say where its first line is, as that of a hunk does.
func (n *node) startOnly() bool { return n != nil && n.Name == "" && len(n.heading) > 0 }

// goesOnAs reports whether next is n again, as a file is whose hits a batch or a second search has split.
func (n *node) goesOnAs(next *node) bool {
	counted := n != nil && n.Name != "" && n.Unit != ""
	return counted && n.Name == next.Name && n.Unit == next.Unit && n.parent == next.parent && n.Rank == next.Rank
}

func (n *node) holds(inner *node) bool {
	for inner != nil && inner != n {
		inner = inner.parent
	}
	return inner == n
}

func (n *node) count() int {
	total := n.Count
	for _, r := range n.sequels {
		total += r.Count
	}
	return total
}

// outline returns what stands for the record when it is cut.
func (n *node) outline() string {
	count := n.count()
	if count == 0 || n.Unit == "" {
		return n.Name
	}
	return n.Name + " (" + humanize.Comma(int64(count)) + " " + english.PluralWord(count, n.Unit, n.Unit+"s") + ")"
}

// A gap stands for lines that were cut.
type gap struct {
	lines, bytes int
	place        engine.Span
	part         engine.Span // the start of place that can be fetched at once
	named        []*node     // the named records that had lines here, outer ones first
	torn         []*node     // the records to mark as broken once the gap is final
}

func gapEntry(g *gap) entry { return entry{size: gapSize, gap: g} }

// swallow adds e to the gap. One fetch may print up to most bytes.
func (g *gap) swallow(e entry, most int) {
	other := e.gap
	if other == nil {
		other = &gap{lines: 1, bytes: len(e.Text) + 1 + e.clipped, place: e.Place, part: e.Place}
		g.name(e.node)
		if e.node != nil && (len(g.torn) == 0 || g.torn[len(g.torn)-1] != e.node) {
			g.torn = append(g.torn, e.node)
		}
	}
	if longer := g.part.Join(other.part); g.part == g.place && (longer.Size() <= most || g.part.First == 0) {
		g.part = longer
	}
	g.lines, g.bytes, g.place = g.lines+other.lines, g.bytes+other.bytes, g.place.Join(other.place)
	g.named = append(g.named, other.named...)
}

// from returns the gap widened to start right after the line before it, if that
// is near. The lines between were folded into one of the two, and it may be the gap.
func (g *gap) from(before engine.Span) *gap {
	const near = 3
	between := g.place.First - before.Last - 1
	if between <= 0 || between > near {
		return g
	}
	wider := *g
	wider.place.First, wider.place.Start = before.Last+1, before.End
	wider.part.First, wider.part.Start = wider.place.First, wider.place.Start
	return &wider
}

func (g *gap) name(n *node) {
	if n == nil || len(g.named) > 0 && n.holds(g.named[len(g.named)-1]) {
		return
	}
	g.name(n.parent)
	if n.Name != "" {
		g.named = append(g.named, n)
	}
}

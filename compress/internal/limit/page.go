package limit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	outlineStart = "[not shown: "
	outlineWidth = 400 // where a line of the outline is broken
	// The skimmer knows no records, so it cannot say a heading again.
	skimmedNote = "[the lines below are as the command printed them, and belong to no heading above]"
)

// A reading is where the reader stands after the lines that have gone out.
type reading struct {
	within   *node       // the record of the latest line
	place    engine.Span // of the latest line
	afterGap bool
	missed   bool // there has been a gap
	midLine  bool // the latest line had no newline
	canGrep  bool // a notice has said how to search
}

// A page is entries laid out as lines, with their notices and repeated headings.
// Making one changes nothing, so it can be measured and made again.
type page struct {
	reading
	recall  engine.Recall
	skimmed bool
	outline map[*node]int // see choice.outline; nil to name every record

	lines         []engine.Line
	size          int
	withheld      int
	shown, listed map[*node]bool
	coming        map[*node]bool // the records that have a line on this page
	wantsGrep     bool
}

func (l *Limiter) layOut(entries []entry, outline map[*node]int) *page {
	p := &page{
		reading: l.reading, recall: l.recall, skimmed: l.skimmed, outline: outline,
		lines: make([]engine.Line, 0, len(entries)),
		shown: map[*node]bool{}, listed: map[*node]bool{}, coming: map[*node]bool{},
	}
	lastGap := -1
	for i, e := range entries {
		for n := e.node; n != nil && !p.coming[n]; n = n.parent {
			p.coming[n] = true
		}
		if e.gap != nil {
			lastGap = i
		}
	}
	for i, e := range entries {
		if e.gap == nil {
			p.writeLine(e)
			continue
		}
		p.writeGap(e.gap.from(p.place))
		if i == lastGap && p.wantsGrep && !p.canGrep {
			p.canGrep = true
			p.say("[to search all the output: " + p.recall.Search() + "]")
		}
	}
	return p
}

func (p *page) write(l engine.Line) {
	p.lines, p.midLine = append(p.lines, l), l.Unended
	p.size += utf8.RuneCountInString(l.Text) + 1
}

// say writes a line of its own.
func (p *page) say(text string) {
	if p.midLine {
		text = "\n" + text
	}
	p.write(engine.Line{Text: text})
}

func (p *page) writeLine(e entry) {
	above := e.node
	if e.Heading && above != nil {
		above = above.parent
	}
	if p.afterGap && p.skimmed && e.node == nil && p.within != nil {
		p.say(skimmedNote)
	}
	if p.afterGap && e.node == nil && p.within != nil && p.within.closed {
		p.say("") // the gap may have taken the blank line that ended the record
	}
	p.writeHeadings(above, p.afterGap)
	for n := e.node; n != nil && !p.shown[n]; n = n.parent {
		p.shown[n] = true
	}
	p.within, p.place, p.afterGap = e.node, e.Place, false
	p.write(e.Line)
	if e.clipped > 0 {
		p.withheld += e.clipped
		what := humanize.Bytes(uint64(e.clipped)) + " from the line above"
		p.say(p.recall.LineNotice(what, e.Place, strings.Index(e.Text, clipMark)))
	}
}

// writeHeadings says those headings of n and its parents that the reader lacks.
// With again, it says the innermost one in any case.
func (p *page) writeHeadings(n *node, again bool) {
	if n == nil {
		return
	}
	p.writeHeadings(n.parent, again && len(n.heading) == 0)
	// Until something is cut, a heading that is not yet shown is still to come, as a test's verdict follows its log.
	known := n.shown || p.shown[n] || !p.missed
	displaced := p.afterGap && !n.holds(p.within)
	if again || !known || displaced {
		for _, text := range n.heading {
			p.say(text)
		}
	}
}

func (p *page) writeGap(g *gap) {
	p.withheld += g.bytes
	p.afterGap, p.missed = true, true
	p.wantsGrep = p.wantsGrep || g.place.Size() > p.recall.Most
	p.say(p.gapNotice(g))
	p.writeOutline(g.named)
}

func (p *page) gapNotice(g *gap) string {
	// Lines that were folded or regrouped come from many more of the original.
	inPlace := g.place.Lines() <= 2*g.lines+errorTrail
	what := scan.CountLines(g.lines)
	if g.place.First > 0 && inPlace {
		what = scan.CountLines(g.place.Lines()) + " (" + g.place.SizeText() + ")"
	}
	part := g.part
	fromStart := part.Join(engine.Span{First: g.place.First, Start: g.place.Start})
	if fromStart.Size() <= p.recall.Most {
		part = fromStart // the gap's first line need not be the original's
	}
	switch {
	case g.place.First == 0:
		p.canGrep = true
		return p.recall.Notice(what, g.place)
	case g.place.Size() <= p.recall.Most && inPlace:
		return "[cut " + what + ": " + p.recall.Fetch(g.place) + "]"
	case g.place.Size() <= p.recall.Most:
		return p.recall.Notice(what, g.place)
	case part.Size() <= p.recall.Most && part.First > 0:
		return "[cut " + what + ". To see the first " + part.SizeText() + ": " + p.recall.Fetch(part) + "]"
	}
	return p.recall.LineNotice(what, g.part, 0)
}

// writeOutline names the records that a gap holds, unless the reader sees them elsewhere.
func (p *page) writeOutline(named []*node) {
	var line []string
	width, unnamed := 0, 0
	endLine := func() {
		if len(line) > 0 {
			p.say(outlineStart + strings.Join(line, "; ") + "]")
		}
		line, width = nil, 0
	}
	for _, n := range named {
		if n.listed || p.listed[n] {
			continue
		}
		text := n.outline()
		switch {
		case n.shown || p.shown[n]:
			if n.count() < 2 || n.Unit == "" || n.rank == engine.Failure {
				continue
			}
			text = "part of " + strings.TrimSuffix(text, ")") + " in all)"
		case p.coming[n]:
			continue
		case p.outline != nil && p.outline[n] == 0:
			p.listed[n] = true
			if n.parent == nil || n.depth == 0 || p.shown[n.parent] {
				unnamed++
			}
			continue
		}
		if width > outlineWidth || standsAlone(n) {
			endLine()
		}
		p.listed[n], line, width = true, append(line, text), width+len(text)
	}
	endLine()
	if unnamed > 0 {
		p.wantsGrep = true
		p.say("[no room to name " + humanize.Comma(int64(unnamed)) + " more of the entries that were cut here]")
	}
}

// standsAlone reports a name that starts a line of the outline: a sentence, such as a commit's subject.
func standsAlone(n *node) bool { return n.depth == 0 && strings.Contains(n.Name, " ") }

func outlineCost(n *node) int {
	cost := utf8.RuneCountInString(n.outline()) + len("; ")
	if standsAlone(n) {
		return cost + len(outlineStart)
	}
	return cost + 1
}

func hasError(entries []entry) bool {
	return slices.ContainsFunc(entries, func(e entry) bool { return e.isError })
}

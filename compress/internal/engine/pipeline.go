package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// A Pipeline runs compressors one after another, each over the lines that the
// ones before it left unclaimed. That is how each part of a chain, and each tool
// behind a task runner, finds its own lines without being told where they are.
type Pipeline struct {
	quoting []Compressor // see the text as it was printed
	named   []Compressor // chosen by the command
	picked  []Compressor // chosen by the content
	generic []Compressor // for any output

	FirstPicked string  // the name of the first tool that the content picked
	OnlyQuotes  bool    // every source quotes the user's text
	coloured    bool    // a quoting tool's own colours are on
	begun       bool    // some output has been seen
	unpicked    []*Tool // what the content may still pick; shared, so never edited in place
	offered     int     // lines so far
	base        Call

	endsInData bool   // see Tool.EndsInData
	fragments  []Tool // the quoting tools of whose output there is only a part
}

// NewPipeline returns the compressors for the output of sources. base carries
// what every call shares.
func NewPipeline(sources []Source, base Call) *Pipeline {
	base.Catalog = base.Catalog.forOrderOf(sources)
	for _, src := range sources {
		handedOn := slices.DeleteFunc(slices.Clone(src.Args), func(arg string) bool { return arg == "--" })
		base.LineArgs = slices.Concat(base.LineArgs, handedOn)
	}
	p := &Pipeline{base: base, OnlyQuotes: len(sources) > 0, generic: base.Catalog.Generic(base)}
	tools := base.Catalog.Tools
	for _, src := range sources {
		i := indexOfTool(tools, src.Tool)
		if i < 0 {
			p.OnlyQuotes = p.OnlyQuotes && src.Read
			continue
		}
		c := base
		c.Source, c.Chain, c.Alone = src, sources, len(sources) == 1
		p.add(tools[i], c)
	}
	p.unpicked = make([]*Tool, 0, len(tools))
	for i := range tools {
		isNamed := func(src Source) bool { return src.Tool == tools[i].Name }
		if tools[i].Sniff != nil && !slices.ContainsFunc(sources, isNamed) {
			p.unpicked = append(p.unpicked, &tools[i])
		}
	}
	return p
}

// TaskPipeline returns the compressors for one task of the runner that c calls.
func (c Call) TaskPipeline() *Pipeline {
	return NewPipeline(nil, Call{
		Catalog: c.Catalog, Level: c.Level, Reshape: c.Reshape, Depth: c.Depth + 1, LineArgs: c.LineArgs,
	})
}

// Narrow replaces all the compressors with the one that start returns. start is
// told whether a tool that quotes the user's text was among them.
func (p *Pipeline) Narrow(start func(quoting bool) Compressor) {
	only := start(len(p.quoting) > 0)
	*p = Pipeline{quoting: []Compressor{only}, OnlyQuotes: true, endsInData: true, begun: true}
}

// Sibling returns a pipeline like p, which must have no sources and have seen no
// output. That is cheaper than NewPipeline, for a runner with very many tasks.
func (p *Pipeline) Sibling() *Pipeline {
	return &Pipeline{base: p.base, generic: p.base.Catalog.Generic(p.base), unpicked: p.unpicked}
}

func (p *Pipeline) add(t Tool, c Call) {
	p.OnlyQuotes = p.OnlyQuotes && t.Quotes
	p.endsInData = p.endsInData || t.EndsInData != nil && t.EndsInData(c)
	if t.OwnLine != nil && c.Fragment {
		p.fragments = append(p.fragments, t)
	}
	if t.Quotes && c.HasFlag("--color", "--colour") && c.FlagValue("--color", "--colour") != "never" {
		p.coloured = true
	}
	if t.Relayed != nil {
		if relayed := t.Relayed(c); relayed != nil {
			p.quoting = append(p.quoting, relayed)
		}
	}
	switch started := t.Start(c); {
	case started == nil:
	case t.Quotes:
		p.quoting = append(p.quoting, started)
	default:
		p.named = append(p.named, started)
	}
}

// MayEndInData reports whether the carriage returns of lines that all end in one may be a file's.
func (p *Pipeline) MayEndInData(lines []string) bool {
	lacksOwnLine := func(t Tool) bool { return !slices.ContainsFunc(lines, t.OwnLine) }
	return p.endsInData || slices.ContainsFunc(p.fragments, lacksOwnLine)
}

// Run compresses the next lines of the output; last says that no more follow.
func (p *Pipeline) Run(lines []Line, cuts *Cuts, last bool) []Line {
	var spare []Line // each compressor writes over what the one before it read
	out := &Sink{Cuts: cuts}
	each := func(compressors ...Compressor) {
		for _, c := range compressors {
			if _, finishes := c.(Finisher); finishes && last || slices.ContainsFunc(lines, isOpen) {
				out.Lines, out.record = slices.Grow(spare[:0], max(1, len(lines))), nil
				out.tracer.start(nil, nil, 0)
				lines, spare = Apply(c, lines, out, last), lines
			}
		}
	}
	if !p.begun && len(lines) > 0 {
		p.begun = true
		p.coloured = p.coloured || strings.HasPrefix(lines[0].Text, "\x1b[")
	}
	if p.coloured && len(p.quoting) > 0 {
		editOpen(lines, scan.StripEscapes)
	}
	each(p.quoting...)
	if p.OnlyQuotes {
		return lines
	}
	// A diff that a script prints must be claimed before its line ends are cleaned.
	quoting := p.pick(openTexts(lines, 1), true)
	p.quoting = append(p.quoting, quoting...)
	each(quoting...)
	displayOpen(lines)
	each(p.named...)
	p.picked = append(p.picked, p.pick(p.sniffed(lines), false)...)
	each(p.picked...)
	each(p.generic...)
	return lines
}

const (
	sniffedEnds   = 500
	sniffedStride = 13 // prime, so that sampling does not hit the same line of every record
)

// sniffed returns the lines by which the content picks tools. Asking every tool
// about every line would be most of the work on a huge output. There a tool that
// prints enough to matter is still met, and one that is missed costs only tokens.
func (p *Pipeline) sniffed(lines []Line) []string {
	before := p.offered
	p.offered += len(lines)
	// Tasks that print in turns come a few lines at a time, so their total counts.
	if p.base.Depth > 0 && before > 4*sniffedEnds {
		first := sniffedStride - 1 - before%sniffedStride
		return openTexts(lines[min(first, len(lines)):], sniffedStride)
	}
	if len(lines) <= 4*sniffedEnds {
		return openTexts(lines, 1)
	}
	tail := len(lines) - sniffedEnds
	middle := openTexts(lines[sniffedEnds:tail], sniffedStride)
	return slices.Concat(openTexts(lines[:sniffedEnds], 1), openTexts(lines[tail:], 1), middle)
}

// pick starts the tools that one of texts gives away.
func (p *Pipeline) pick(texts []string, onlyQuoting bool) (picked []Compressor) {
	for i := 0; i < len(p.unpicked) && len(texts) > 0; i++ {
		t := p.unpicked[i]
		if onlyQuoting && !t.Quotes || !slices.ContainsFunc(texts, t.Sniff) {
			continue
		}
		if started := t.Start(p.base); started != nil {
			picked = append(picked, started)
			p.FirstPicked = cmp.Or(p.FirstPicked, t.Name)
		}
		p.unpicked = slices.Concat(p.unpicked[:i], p.unpicked[i+1:])
		i--
	}
	return picked
}

// openTexts returns, of one line in every stride, those that are unclaimed and could give a tool away.
func openTexts(lines []Line, stride int) []string {
	texts := make([]string, 0, len(lines)/stride)
	for i := 0; i < len(lines); i += stride {
		if lines[i].Mark == Open && len(scan.Unindent(lines[i].Text)) >= tellingSize {
			texts = append(texts, lines[i].Text)
		}
	}
	return texts
}

// Unfinished returns where the earliest open record in lines starts.
func (p *Pipeline) Unfinished(lines []string) int {
	from := len(lines)
	displayed := scan.Displayed(lines)
	for _, c := range slices.Concat(p.quoting, p.named, p.picked, p.generic) {
		if h, ok := c.(Holder); ok {
			from = min(from, h.Unfinished(displayed))
		}
	}
	return from
}

// Apply runs c over each run of unclaimed lines.
func Apply(c Compressor, lines []Line, out *Sink, last bool) []Line {
	texts := make([]string, 0, countOpen(lines))
	for i := range lines {
		if lines[i].Mark != Open {
			out.Lines = append(out.Lines, lines[i])
			continue
		}
		texts = append(texts, lines[i].Text)
		if i+1 == len(lines) || lines[i+1].Mark != Open {
			out.tracer.start(slices.Clip(texts), lines[i+1-len(texts):i+1], len(out.Lines))
			c.Fold(slices.Clip(texts), out)
			out.tracer.place(out.Lines)
			out.record = nil
			out.placeCuts()
			texts = texts[len(texts):]
		}
	}
	if f, finishes := c.(Finisher); finishes && last {
		f.Finish(out)
	}
	return out.Lines
}

func isOpen(l Line) bool { return l.Mark == Open }

func countOpen(lines []Line) (n int) {
	for i := range lines {
		if lines[i].Mark == Open {
			n++
		}
	}
	return n
}

// displayOpen takes from the unclaimed lines what is meant for a terminal.
func displayOpen(lines []Line) {
	if !slices.ContainsFunc(lines, func(l Line) bool { return scan.HasControls(l.Text) }) {
		return
	}
	for i, text := range scan.Displayed(scan.Map(lines, func(l Line) string { return l.Text })) {
		if lines[i].Mark == Open {
			lines[i].Text = text
		}
	}
}

func editOpen(lines []Line, edit func(string) string) {
	for i := range lines {
		if lines[i].Mark == Open {
			lines[i].Text = edit(lines[i].Text)
		}
	}
}

package compress

import (
	"slices"
	"strings"
)

// A pipeline runs compressors one after another, each over the lines that the
// ones before it left unclaimed. That is how each part of a chain, and each tool
// behind a task runner, finds its own lines without being told where they are.
type pipeline struct {
	quoting []compressor // see the text as it was printed
	named   []compressor // chosen by the command
	picked  []compressor // chosen by the content
	generic []compressor // for any output

	onlyQuotes bool   // every source quotes the user's text
	coloured   bool   // a quoting tool's own colours are on
	begun      bool   // some output has been seen
	unpicked   []tool // what the content may still pick; shared, so never edited in place
	offered    int    // lines so far
	base       call
}

// newPipeline returns the compressors for the output of sources. base carries
// what every call shares.
func newPipeline(sources []engineSource, base call) *pipeline {
	p := &pipeline{base: base, onlyQuotes: len(sources) > 0, generic: base.catalog.generic(base)}
	tools := slices.Clone(base.catalog.tools)
	for _, src := range sources {
		i := indexOfTool(tools, src.Tool)
		if i < 0 {
			p.onlyQuotes = p.onlyQuotes && src.Read
			continue
		}
		c := base
		c.engineSource, c.alone = src, len(sources) == 1
		p.add(tools[i], c)
		tools[i].sniff = nil
	}
	p.unpicked = slices.DeleteFunc(tools, func(t tool) bool { return t.sniff == nil })
	return p
}

// taskPipeline returns the compressors for one task of the runner that c calls.
func (c call) taskPipeline() *pipeline {
	return newPipeline(nil, call{catalog: c.catalog, level: c.level, reshape: c.reshape, depth: c.depth + 1})
}

// narrow drops every compressor but the one that only returns. quoting tells it
// whether a tool that quotes the user's text was among them.
func (p *pipeline) narrow(only func(quoting bool) compressor) {
	*p = pipeline{quoting: []compressor{only(len(p.quoting) > 0)}, onlyQuotes: true, begun: true}
}

// sibling returns a pipeline like p, which must have no sources and have seen no
// output. That is cheaper than newPipeline, for a runner with very many tasks.
func (p *pipeline) sibling() *pipeline {
	return &pipeline{base: p.base, generic: p.base.catalog.generic(p.base), unpicked: p.unpicked}
}

func (p *pipeline) add(t tool, c call) {
	p.onlyQuotes = p.onlyQuotes && t.quotes
	if t.quotes && c.hasFlag("--color", "--colour") && c.flagValue("--color", "--colour") != "never" {
		p.coloured = true
	}
	if t.relayed != nil {
		if relayed := t.relayed(c); relayed != nil {
			p.quoting = append(p.quoting, relayed)
		}
	}
	switch started := t.start(c); {
	case started == nil:
	case t.quotes:
		p.quoting = append(p.quoting, started)
	default:
		p.named = append(p.named, started)
	}
}

// run compresses the next lines of the output; last says that no more follow.
func (p *pipeline) run(lines []line, cuts *cuts, last bool) []line {
	var spare []line // each compressor writes over what the one before it read
	each := func(compressors ...compressor) {
		for _, c := range compressors {
			if _, finishes := c.(finisher); finishes && last || slices.ContainsFunc(lines, isOpen) {
				lines, spare = apply(c, lines, &sink{lines: slices.Grow(spare[:0], max(1, len(lines))), cuts: cuts}, last), lines
			}
		}
	}
	if !p.begun && len(lines) > 0 {
		p.begun = true
		p.coloured = p.coloured || strings.HasPrefix(lines[0].text, "\x1b[")
	}
	if p.coloured && len(p.quoting) > 0 {
		editOpen(lines, stripEscapes)
	}
	each(p.quoting...)
	if p.onlyQuotes {
		return lines
	}
	// A diff that a script prints must be claimed before its line ends are cleaned.
	quoting := p.pick(lines, true)
	p.quoting = append(p.quoting, quoting...)
	each(quoting...)
	editOpen(lines, asDisplayed)
	each(p.named...)
	p.picked = append(p.picked, p.pick(p.sniffed(lines), false)...)
	each(p.picked...)
	each(p.generic...)
	if p.base.depth == 0 {
		lines = p.base.catalog.across(lines, p.base.reshape)
	}
	return lines
}

const (
	sniffedEnds   = 500
	sniffedStride = 13 // prime, so that sampling does not hit the same line of every record
)

// sniffed returns the lines by which the content picks tools. Asking every tool
// about every line would be most of the work on a huge output. There a tool that
// prints enough to matter is still met, and one that is missed costs only tokens.
func (p *pipeline) sniffed(lines []line) []line {
	before := p.offered
	p.offered += len(lines)
	// Tasks that print in turns come a few lines at a time, so their total counts.
	if p.base.depth > 0 && before > 4*sniffedEnds {
		var sample []line
		for i := sniffedStride - 1 - before%sniffedStride; i < len(lines); i += sniffedStride {
			sample = append(sample, lines[i])
		}
		return sample
	}
	if len(lines) <= 4*sniffedEnds {
		return lines
	}
	sample := slices.Concat(lines[:sniffedEnds], lines[len(lines)-sniffedEnds:])
	for i := sniffedEnds; i < len(lines)-sniffedEnds; i += sniffedStride {
		sample = append(sample, lines[i])
	}
	return sample
}

// pick starts the tools that an unclaimed line gives away.
func (p *pipeline) pick(lines []line, onlyQuoting bool) (picked []compressor) {
	if len(lines) == 0 {
		return nil
	}
	for i := 0; i < len(p.unpicked); i++ {
		t := &p.unpicked[i]
		if onlyQuoting && !t.quotes || !sniffsAny(t.sniff, lines) {
			continue
		}
		if started := t.start(p.base); started != nil {
			picked = append(picked, started)
		}
		p.unpicked = slices.Concat(p.unpicked[:i], p.unpicked[i+1:])
		i--
	}
	return picked
}

func sniffsAny(sniff func(string) bool, lines []line) bool {
	for i := range lines {
		if lines[i].mark == open && sniff(lines[i].text) {
			return true
		}
	}
	return false
}

// unfinished returns where the earliest open record in lines starts.
func (p *pipeline) unfinished(lines []string) int {
	from := len(lines)
	var displayed []string
	for _, c := range slices.Concat(p.quoting, p.named, p.picked, p.generic) {
		h, ok := c.(holder)
		if !ok {
			continue
		}
		if displayed == nil {
			for _, text := range lines {
				displayed = append(displayed, asDisplayed(text))
			}
		}
		from = min(from, h.unfinished(displayed))
	}
	return from
}

// apply runs c over each run of unclaimed lines.
func apply(c compressor, lines []line, out *sink, last bool) []line {
	texts := make([]string, 0, len(lines))
	for i, l := range lines {
		if l.mark != open {
			out.lines = append(out.lines, l)
			continue
		}
		texts = append(texts, l.text)
		if i+1 == len(lines) || lines[i+1].mark != open {
			c.fold(slices.Clip(texts), out)
			texts = texts[len(texts):]
		}
	}
	if f, finishes := c.(finisher); finishes && last {
		f.finish(out)
	}
	return out.lines
}

func isOpen(l line) bool { return l.mark == open }

func editOpen(lines []line, edit func(string) string) {
	for i := range lines {
		if lines[i].mark == open {
			lines[i].text = edit(lines[i].text)
		}
	}
}

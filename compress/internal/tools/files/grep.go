package files

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

// A grep groups hits under their file, as rg --heading does.
type grep struct {
	args              grepArgs
	numbered, context bool
	matchers          func() []*regexp.Regexp
}

func startGrep(c engine.Call) engine.Compressor {
	a := parseGrepArgs(c)
	switch {
	case a.listsFiles():
		return paths.List{OnlyPaths: c.Alone}
	case a.counts():
		return engine.Records(takeGrepCounts)(c)
	}
	rgNumbers := c.Name == "rg" && a.HasFlag("--column", "-p", "--pretty")
	return &grep{
		args:     a,
		numbered: rgNumbers || a.HasFlag("-n", "--line-number", "--vimgrep"),
		context:  a.hasContext(),
		matchers: sync.OnceValue(func() []*regexp.Regexp { return chainMatchers(c) }),
	}
}

// takeGrepCounts groups "file:count" lines by folder.
func takeGrepCounts(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, func(text string) bool {
		file, count, _ := scan.CutAfterPath(text)
		return scan.IsNumber(count) && paths.IsPlain(file)
	})
	paths.Listing{Lines: lines[:n], Paths: lines[:n]}.Write(out)
	return n
}

func (g *grep) Fold(lines []string, out *engine.Sink) {
	parsed := g.parse(lines)
	for at := 0; at < len(lines); {
		if parsed[at].kind == 0 {
			at += g.foldOther(lines[at:], out)
			continue
		}
		files, n := grepFiles(lines[at:], parsed[at:])
		headings := g.gainsByHeadings(files)
		// Without numbers, only a blank line tells a heading from the text above it.
		if headings && !g.numbered && at > 0 && lines[at-1] != "" {
			out.Quote("")
		}
		for _, file := range files {
			out.From(file.printed)
			if headings {
				g.writeUnderHeading(file, out)
			} else {
				g.writeAsPrinted(file, out)
			}
		}
		out.From(nil)
		out.Within(nil)
		at += n
	}
}

// A grepFile is the neighbouring lines of one file. A grepGap among them is parsed as the zero grepLine.
type grepFile struct {
	name    string // empty if the search names no files
	printed []string
	parsed  []grepLine
}

func (f grepFile) record() *engine.Record {
	if f.name == "" {
		return nil
	}
	r := &engine.Record{Name: f.name, Unit: "hit", Rank: engine.RankOf(f.name)}
	for _, l := range f.parsed {
		if l.kind == ':' {
			r.Count++
		}
	}
	return r
}

// grepFiles splits the hits at the start by file, and counts the lines they take.
// Hits with and without a file's name are never taken together.
func grepFiles(lines []string, parsed []grepLine) (files []grepFile, n int) {
	start, last := 0, parsed[0]
	for n = 1; ; n++ {
		next := n
		if strings.TrimSuffix(scan.At(lines, n), "\r") == grepGap {
			next++
		}
		var l grepLine
		if next < len(lines) {
			l = parsed[next]
		}
		ends := l.kind == 0 || (l.file == "") != (last.file == "")
		if ends || l.file != last.file {
			if ends {
				next = n
			}
			files = append(files, grepFile{last.file, lines[start:next], parsed[start:next]})
			start = next
		}
		if ends {
			return files, n
		}
		last, n = l, next
	}
}

// gainsByHeadings reports whether headings are shorter, and cannot be misread.
func (g *grep) gainsByHeadings(files []grepFile) bool {
	isBlank := func(l grepLine) bool { return l.kind != 0 && scan.IsBlank(l.text) }
	repeatsName := false
	for _, file := range files {
		// Without a number, a blank hit would read as the end of its file.
		if !g.numbered && slices.ContainsFunc(file.parsed, isBlank) {
			return false
		}
		repeatsName = repeatsName || len(file.parsed) > 1 && file.name != ""
	}
	return repeatsName
}

// writeUnderHeading ends every file with a blank line, the last one too: even a
// command that runs alone may be a part of the agent's command line.
func (g *grep) writeUnderHeading(file grepFile, out *engine.Sink) {
	out.Begin(file.record(), file.name)
	for i, l := range file.parsed {
		switch {
		case l.kind != 0:
			g.writeLine(l.label(), l.text, out)
		case i+1 < len(file.parsed):
			out.Quote(grepGap)
		}
	}
	out.Quote("")
}

func (g *grep) writeAsPrinted(file grepFile, out *engine.Sink) {
	out.Begin(file.record())
	for i, l := range file.parsed {
		g.writeLine(strings.TrimSuffix(file.printed[i], l.text), l.text, out)
	}
}

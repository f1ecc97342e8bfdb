package files

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

const (
	// grepFolderDepth keeps a file's whole path within a few headings.
	grepFolderDepth = 3
	// grepPassage is how many hits on adjacent lines read as a piece of code.
	grepPassage = 4

	grepEnormous   = 2_000 // a longer line is cut to its matches
	grepMinified   = 600   // as is one of this length with hardly a space
	grepAround     = 120   // bytes kept on each side of a match
	grepMaxMatches = 5     // matches shown of one such line
)

// A grep groups hits under their file, and files under their folder.
type grep struct {
	args                          grepArgs
	numbered, context, keepIndent bool
	matcher                       func() *regexp.Regexp
}

func startGrep(c engine.Call) engine.Compressor {
	a := parseGrepArgs(c)
	switch {
	case a.HasFlag("-l", "--files", "--files-with-matches", "--files-without-match", "--name-only"),
		a.HasFlag("-L") && c.Name != "rg":
		return paths.List{OnlyPaths: c.Alone}
	case a.HasFlag("-c", "--count", "--count-matches"):
		return engine.Records(takeGrepCounts)(c)
	}
	rgNumbers := c.Name == "rg" && a.HasFlag("--column", "-p", "--pretty")
	return &grep{
		args:       a,
		numbered:   rgNumbers || a.HasFlag("-n", "--line-number", "--vimgrep"),
		context:    a.hasContext(),
		keepIndent: a.asksForIndentation(),
		matcher:    sync.OnceValue(a.matcher),
	}
}

// takeGrepCounts groups "file:count" lines by folder.
func takeGrepCounts(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, func(text string) bool {
		file, count, _ := strings.Cut(text, ":")
		return scan.IsNumber(count) && paths.IsPlain(file)
	})
	paths.Group(lines[:n], out)
	return n
}

func (g *grep) Fold(lines []string, out *engine.Sink) {
	parsed := g.parse(lines)
	for at := 0; at < len(lines); {
		if parsed[at].kind == 0 {
			out.Pass(lines[at])
			at++
			continue
		}
		files, n := grepFiles(lines[at:], parsed[at:])
		at += n
		openHeading := g.writeFiles(files, out)
		// What follows must not read as more hits of the last file.
		chainGoesOn := at == len(lines) && !g.args.Alone
		if openHeading && (chainGoesOn || continuesHits(scan.At(lines, at))) {
			out.Quote("")
		}
	}
}

func continuesHits(text string) bool { return scan.LeadingDigits(text) > 0 || scan.IndentOf(text) > 0 }

// grepFiles splits the hits at the start by file, and counts the lines they take.
// Hits with and without a file's name are never taken together.
func grepFiles(lines []string, parsed []grepLine) (files [][]grepLine, n int) {
	var last grepLine
	for ; n < len(lines); n++ {
		l := parsed[n]
		if lines[n] == "--" && n+1 < len(lines) && parsed[n+1].number > 0 {
			continue // the numbers show the gap
		}
		if l.kind == 0 || n > 0 && (l.file == "") != (last.file == "") {
			break
		}
		if n == 0 || l.file != last.file || l.number < last.number {
			files = append(files, nil)
		}
		files[len(files)-1], last = append(files[len(files)-1], l), l
	}
	return files, n
}

// writeFiles reports whether it ended below a heading.
func (g *grep) writeFiles(files [][]grepLine, out *engine.Sink) (openHeading bool) {
	names := scan.Map(files, func(hits []grepLine) string { return hits[0].file })
	for _, row := range paths.Nest(names, grepFolderDepth) {
		name := row.Indent() + row.Name
		if row.IsFolder() {
			out.Alert(name)
			continue
		}
		hits := files[row.Index]
		shown := g.show(hits, out)
		switch {
		case name == "":
			out.Quote(shown...)
		case len(shown) == 1 && hits[0].kind == ':':
			out.Quote(name + ":" + shown[0])
		case g.numbered:
			out.Alert(name)
			out.Quote(shown...)
		default:
			out.Alert(name + ":")
			for _, text := range shown {
				out.Quote(row.Indent() + "  " + text)
			}
		}
		openHeading = name != "" && (row.Depth > 0 || len(shown) > 1)
	}
	return openHeading
}

// show returns the lines for one file. Hits that stand alone lose their
// indentation and merge if they are alike; a passage keeps its shape.
func (g *grep) show(hits []grepLine, out *engine.Sink) []string {
	type entry struct {
		numbers []byte
		kind    byte
		text    string
	}
	entries := make([]entry, 0, len(hits))
	seen := map[string]int{}
	for len(hits) > 0 {
		n, hasContext := 1, hits[0].kind == '-'
		for ; n < len(hits) && hits[n].number == hits[n-1].number+1; n++ {
			hasContext = hasContext || hits[n].kind == '-'
		}
		isPassage := hasContext || n >= grepPassage
		margin := grepMargin(hits[:n])
		for i, hit := range hits[:n] {
			if !isPassage {
				margin = grepMargin(hits[i : i+1])
			}
			text := hit.text
			if !g.keepIndent {
				text = strings.TrimPrefix(text, margin)
			}
			// A leading number may be a column or an offset, which belongs to its line.
			if !isPassage && !g.keepIndent && g.numbered && scan.LeadingDigits(text) == 0 {
				if at, ok := seen[text]; ok {
					entries[at].numbers = strconv.AppendInt(append(entries[at].numbers, ','), int64(hit.number), 10)
					continue
				}
				seen[text] = len(entries)
			}
			entries = append(entries, entry{strconv.AppendInt(nil, int64(hit.number), 10), hit.kind, g.clip(text, out)})
		}
		hits = hits[n:]
	}
	return scan.Map(entries, func(e entry) string {
		if !g.numbered {
			return e.text
		}
		return string(append(e.numbers, e.kind)) + e.text
	})
}

// grepMargin returns the indentation that all lines with text share. One space
// stays before a digit, which would else run into the line's number.
func grepMargin(lines []grepLine) (margin string) {
	first, digit := true, false
	for _, l := range lines {
		indent := l.text[:scan.IndentOf(l.text)]
		if scan.IsBlank(l.text) {
			continue
		}
		if first {
			margin, first = indent, false
		}
		n := 0
		for n < min(len(margin), len(indent)) && margin[n] == indent[n] {
			n++
		}
		margin = margin[:n]
		digit = digit || len(indent) == n && scan.IsDigit(l.text[n])
	}
	if digit && margin != "" {
		return margin[:len(margin)-1]
	}
	return margin
}

// clip cuts a minified or enormous line to the parts around its matches. If
// they cannot be found, the line stays whole.
func (g *grep) clip(text string, out *engine.Sink) string {
	readable := len(text) < grepMinified || len(text) < grepEnormous && strings.Count(text, " ")*30 > len(text)
	if readable || g.keepIndent || g.matcher() == nil {
		return text
	}
	var b strings.Builder
	end, kept := 0, 0
	for _, match := range g.matcher().FindAllStringIndex(text, grepMaxMatches) {
		from, to := max(end, scan.RuneStart(text, max(0, match[0]-grepAround))), len(text)
		if match[1]+grepAround < len(text) {
			to = scan.RuneStart(text, match[1]+grepAround)
		}
		if from > end {
			b.WriteString("[…]")
		}
		b.WriteString(text[from:to])
		end, kept = to, kept+to-from
	}
	if end < len(text) {
		b.WriteString("[…]")
	}
	if kept == 0 || kept > len(text)/2 || !out.Cut(len(text)-kept, "bytes of long lines") {
		return text
	}
	return b.String()
}

package files

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	grepEnormous = 2_000 // a longer line is cut to its matches
	grepMinified = 600   // as is one of this length with hardly a space
	grepAround   = 120   // bytes kept on each side of a match
	grepMatches  = 5     // matches shown of one such line, unless it has more search terms
	// grepMaxLine bounds the memory for one line's matches. A longer line is left to the size limit.
	grepMaxLine = 1 << 20
)

// A span is a range of the bytes of a line.
type span struct{ from, to int }

// chainMatchers returns a matcher for each search that printed into c's output,
// since a line may be a hit of any of them. It returns none if one is unknown.
func chainMatchers(c engine.Call) (matchers []*regexp.Regexp) {
	for _, src := range c.Chain {
		if src.Tool != c.Tool {
			continue
		}
		matcher := parseGrepArgs(engine.Call{Source: src}).matcher()
		if matcher == nil {
			return nil
		}
		matchers = append(matchers, matcher)
	}
	return matchers
}

// writeLine writes text behind its label. Of a minified or enormous line it writes
// the parts around matches, each exact and on a line of its own, as grep -o does.
// If no match can be found, the line stays whole.
func (g *grep) writeLine(label, text string, out *engine.Sink) {
	readable := len(text) < grepMinified || len(text) < grepEnormous && strings.Count(text, " ")*30 > len(text)
	if readable || len(text) > grepMaxLine {
		out.Quote(label + text)
		return
	}
	chosen, others := chooseMatches(text, g.matchers())
	parts := partsAround(text, chosen)
	kept := 0
	for _, part := range parts {
		kept += part.to - part.from
	}
	if kept == 0 || kept > len(text)/2 || !out.Cut(len(text)-kept, "bytes of long lines") {
		out.Quote(label + text)
		return
	}
	out.Quote(partsNote(len(text), len(parts), countOutside(others, parts)))
	for _, part := range parts {
		out.Quote(label + text[part.from:part.to])
	}
}

// chooseMatches picks the first match of every search term, and then the first
// of the others. The chosen ones come in the order of the text.
func chooseMatches(text string, matchers []*regexp.Regexp) (chosen, others []span) {
	for _, matcher := range matchers {
		seen := map[string]bool{}
		for _, match := range matcher.FindAllStringSubmatchIndex(text, -1) {
			term := groupsSet(match)
			if seen[term] {
				others = append(others, span{match[0], match[1]})
			} else {
				chosen = append(chosen, span{match[0], match[1]})
			}
			seen[term] = true
		}
	}
	more := min(len(others), max(0, grepMatches-len(chosen)))
	chosen = append(chosen, others[:more]...)
	slices.SortFunc(chosen, func(a, b span) int { return a.from - b.from })
	return chosen, others[more:]
}

// groupsSet spells which groups took part in a match.
func groupsSet(match []int) string {
	return string(scan.Map(match, func(at int) byte {
		if at < 0 {
			return '-'
		}
		return '+'
	}))
}

// partsAround widens sorted matches, and joins those that then touch.
func partsAround(text string, matches []span) (parts []span) {
	for _, match := range matches {
		part := span{scan.RuneStart(text, max(0, match.from-grepAround)), len(text)}
		if match.to+grepAround < len(text) {
			part.to = scan.RuneStart(text, match.to+grepAround)
		}
		last := len(parts) - 1
		if last >= 0 && part.from <= parts[last].to {
			parts[last].to = max(parts[last].to, part.to)
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

func countOutside(matches, parts []span) (n int) {
	for _, match := range matches {
		if !slices.ContainsFunc(parts, func(part span) bool { return part.from <= match.from && match.to <= part.to }) {
			n++
		}
	}
	return n
}

func partsNote(bytes, parts, hidden int) string {
	note := fmt.Sprintf("[the next %d lines are parts", parts)
	if parts == 1 {
		note = "[the next line is a part"
	}
	note += " of one line of " + humanize.Comma(int64(bytes)) + " bytes"
	switch hidden {
	case 0:
		return note + "]"
	case 1:
		return note + ", which has 1 more match]"
	}
	return note + ", which has " + humanize.Comma(int64(hidden)) + " more matches]"
}

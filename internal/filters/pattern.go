package filters

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A pattern is a regular expression that behaves as in Rust.
//
// Go's \b knows only ASCII, and Go cannot look around. So where that matters,
// each boundary becomes an empty group, and a match counts only if the text has
// the right boundary at each of them.
type pattern struct {
	source   string
	re       *regexp.Regexp
	bounded  bool             // it has a boundary
	sided    bool             // it has \< or \>, which Go lacks
	checkers []*regexp.Regexp // with groups for boundaries; compiled when first needed
}

// boundaryGroup starts the name of a group that stands for a boundary.
const boundaryGroup = "rtk_boundary_"

func compilePattern(source string) (*pattern, error) {
	p := &pattern{source: source}
	text, err := translate(source, func(kind byte) string {
		p.bounded, p.sided = true, p.sided || kind == '<' || kind == '>'
		return asciiBoundary(kind)
	})
	if err == nil {
		p.re, err = regexp.Compile(text)
	}
	if bad := new(syntax.Error); errors.As(err, &bad) {
		err = errors.New(bad.Code.String()) // the rest quotes the translation
	}
	if err != nil {
		return nil, fmt.Errorf("pattern '%s': %w", source, err)
	}
	return p, nil
}

func asciiBoundary(kind byte) string {
	if kind == 'B' {
		return `\B`
	}
	return `\b`
}

func (p *pattern) matches(text string) bool {
	if p.exact(text) {
		return p.re.MatchString(text)
	}
	return len(p.checkedMatches(text)) > 0
}

// replace replaces every match. Go's $1, ${1}, $name and $$ are Rust's.
func (p *pattern) replace(text, template string) string {
	if p.exact(text) {
		return p.re.ReplaceAllString(text, template)
	}
	var out []byte
	done := 0
	for _, m := range p.checkedMatches(text) {
		out = p.re.ExpandString(append(out, text[done:m[0]]...), template, text, m)
		done = m[1]
	}
	return string(out) + text[done:]
}

// exact reports whether Go's own boundaries are Rust's in text.
func (p *pattern) exact(text string) bool {
	wordBeyondASCII := func(r rune) bool { return r >= utf8.RuneSelf && isWord(r) }
	return !p.bounded || (!p.sided && !strings.ContainsFunc(text, wordBeyondASCII))
}

// checkedMatches tries boundaries anywhere, and then only where ASCII has them.
// Each finds matches that the other misses, since a rejected one is not retried.
func (p *pattern) checkedMatches(text string) (best [][]int) {
	if p.checkers == nil {
		for _, inside := range []func(byte) string{func(byte) string { return "" }, asciiBoundary} {
			source, _ := translate(p.source, func(kind byte) string { // it was translated before
				// A group's name cannot hold < or >, so they become s and e, for a word's start and end.
				return fmt.Sprintf("(?P<%s%c>%s)", boundaryGroup, "bBse"[strings.IndexByte("bB<>", kind)], inside(kind))
			})
			if re, err := regexp.Compile(source); err == nil {
				p.checkers = append(p.checkers, re)
			}
		}
	}
	for _, re := range p.checkers {
		var found [][]int
		for _, m := range re.FindAllStringSubmatchIndex(text, -1) {
			if own, ok := withoutBoundaries(text, m, re.SubexpNames()); ok {
				found = append(found, own)
			}
		}
		if len(found) > len(best) {
			best = found
		}
	}
	return best
}

// withoutBoundaries returns the pattern's own groups, if all boundaries hold.
func withoutBoundaries(text string, match []int, names []string) (own []int, ok bool) {
	for i, name := range names {
		kind, boundary := strings.CutPrefix(name, boundaryGroup)
		at := match[2*i]
		if !boundary {
			own = append(own, at, match[2*i+1])
		} else if at >= 0 && !isBoundary(text, at, kind) {
			return nil, false
		}
	}
	return own, true
}

func isBoundary(text string, at int, kind string) bool {
	left, _ := utf8.DecodeLastRuneInString(text[:at])
	right, _ := utf8.DecodeRuneInString(text[at:])
	before, after := isWord(left), isWord(right)
	switch kind {
	case "B":
		return before == after
	case "s":
		return !before && after
	case "e":
		return before && !after
	}
	return before != after
}

func isWord(r rune) bool {
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc, unicode.Join_Control)
}

func anyMatches(patterns []*pattern, text string) bool {
	return slices.ContainsFunc(patterns, func(p *pattern) bool { return p.matches(text) })
}

package scan

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"sync"
)

// A Regexp is a pattern that is compiled when it is first used, so that rtk pays
// nothing at start-up for the tools that it is not running.
type Regexp struct {
	pattern  string
	once     sync.Once
	compiled *regexp.Regexp

	parseOnce sync.Once
	needed    []string // see neededTexts
}

// Lazy returns the Regexp for a pattern, which must be valid.
// It makes no closure, so the compiler can set a package's variable, and no code runs at start-up.
func Lazy(pattern string) *Regexp { return &Regexp{pattern: pattern} }

// Get returns the compiled pattern.
func (p *Regexp) Get() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.pattern) })
	return p.compiled
}

// Matches reports whether s holds a match.
func (p *Regexp) Matches(s string) bool { return p.mayMatch(s) && p.Get().MatchString(s) }

// Groups returns the match and its groups, or nil.
func (p *Regexp) Groups(s string) []string {
	if !p.mayMatch(s) {
		return nil
	}
	return p.Get().FindStringSubmatch(s)
}

// mayMatch rules out most lines by a plain search, which is many times faster than a failed match.
func (p *Regexp) mayMatch(s string) bool {
	p.parseOnce.Do(func() {
		if parsed, err := syntax.Parse(p.pattern, syntax.Perl); err == nil { // Get reports an error
			p.needed = neededTexts(parsed)
		}
	})
	return p.needed == nil || ContainsAnyOf(s, p.needed...)
}

// neededTexts returns texts of which every match holds one, or nil if it knows none.
func neededTexts(re *syntax.Regexp) (texts []string) {
	switch {
	case re.Op == syntax.OpLiteral && re.Flags&syntax.FoldCase == 0:
		return []string{string(re.Rune)}
	case re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpConcat:
		for _, part := range re.Sub {
			if others := neededTexts(part); shortest(others) > shortest(texts) {
				texts = others
			}
		}
	case re.Op == syntax.OpAlternate:
		for _, branch := range re.Sub {
			others := neededTexts(branch)
			if others == nil {
				return nil
			}
			texts = append(texts, others...)
		}
	}
	return texts
}

func shortest(texts []string) int {
	if len(texts) == 0 {
		return 0
	}
	return slices.Min(Map(texts, func(text string) int { return len(text) }))
}

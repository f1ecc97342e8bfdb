package scan

import (
	"regexp"
	"sync"
)

// A Regexp is a pattern that is compiled when it is first used, so that rtk pays
// nothing at start-up for the tools that it is not running.
type Regexp struct {
	pattern  string
	once     sync.Once
	compiled *regexp.Regexp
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
func (p *Regexp) Matches(s string) bool { return p.Get().MatchString(s) }

// Groups returns the match and its groups, or nil.
func (p *Regexp) Groups(s string) []string { return p.Get().FindStringSubmatch(s) }

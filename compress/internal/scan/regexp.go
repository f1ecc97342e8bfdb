package scan

import (
	"regexp"
	"sync"
)

// A Regexp is a pattern that is compiled when it is first used, so that rtk pays
// nothing at start-up for the tools that it is not running.
type Regexp struct {
	Get func() *regexp.Regexp
}

// Lazy returns the Regexp for a pattern, which must be valid.
func Lazy(pattern string) *Regexp {
	return &Regexp{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
}

// Matches reports whether s holds a match.
func (p *Regexp) Matches(s string) bool { return p.Get().MatchString(s) }

// Groups returns the match and its groups, or nil.
func (p *Regexp) Groups(s string) []string { return p.Get().FindStringSubmatch(s) }

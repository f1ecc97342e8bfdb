package scan

import (
	"regexp"
	"sync"
)

// Lazy compiles a pattern when it is first used, so that rtk pays nothing
// at start-up for the tools that it is not running.
func Lazy(pattern string) *Regexp { return &Regexp{pattern: pattern} }

type Regexp struct {
	pattern  string
	once     sync.Once
	compiled *regexp.Regexp
}

func (p *Regexp) Get() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.pattern) })
	return p.compiled
}

func (p *Regexp) Matches(s string) bool { return p.Get().MatchString(s) }

// Groups returns the match and its groups, or nil.
func (p *Regexp) Groups(s string) []string { return p.Get().FindStringSubmatch(s) }

package compress

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// lazyRegexp compiles a pattern when it is first used, so that rtk pays nothing
// at start-up for the tools that it is not running.
func lazyRegexp(pattern string) *pendingRegexp { return &pendingRegexp{pattern: pattern} }

type pendingRegexp struct {
	pattern  string
	once     sync.Once
	compiled *regexp.Regexp
}

func (p *pendingRegexp) get() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.pattern) })
	return p.compiled
}

func (p *pendingRegexp) matches(s string) bool { return p.get().MatchString(s) }

// groups returns the match and its groups, or nil.
func (p *pendingRegexp) groups(s string) []string { return p.get().FindStringSubmatch(s) }

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		// Most lines differ at once, which spares the call that compares the rest.
		if prefix == "" || len(s) >= len(prefix) && s[0] == prefix[0] && s[:len(prefix)] == prefix {
			return true
		}
	}
	return false
}

func hasAnySuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if suffix == "" || len(s) >= len(suffix) && s[len(s)-1] == suffix[len(suffix)-1] && strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// leadingDigits counts the digits at the start of s.
func leadingDigits(s string) int {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

func isNumber(s string) bool { return s != "" && leadingDigits(s) == len(s) }

// indentOf counts the spaces and tabs at the start of s.
func indentOf(s string) int {
	n := 0
	for n < len(s) && (s[n] == ' ' || s[n] == '\t') {
		n++
	}
	return n
}

// runeStart returns where the character that holds byte i of s begins.
func runeStart[T string | []byte](s T, i int) int {
	for back := 0; back < utf8.UTFMax && i-back >= 0; back++ {
		if utf8.RuneStart(s[i-back]) {
			return i - back
		}
	}
	return i
}

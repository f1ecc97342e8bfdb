package scan

import (
	"regexp"
	"slices"
	"testing"
)

func TestTheSearchBeforeAMatchRulesOutNoMatch(t *testing.T) {
	patterns := []string{
		`^ab(cd)?$`, `ab|cd`, `(ab|\d)c`, `(?i)ab`, `(?:ab)*c`, `(?:ab){0,2}d`, `(ab)+|`, `abc|abd|a`, `é(x|yz)+`, `\w`,
	}
	texts := []string{"", "a", "ab", "AB", "abcd", "abd", "cd", "c", "d", "1c", "éyz", "x"}
	for _, pattern := range patterns {
		for _, text := range texts {
			want := regexp.MustCompile(pattern).FindStringSubmatch(text)
			if p := Lazy(pattern); !slices.Equal(p.Groups(text), want) || p.Matches(text) != (want != nil) {
				t.Errorf("%s in %q: got %q, want %q", pattern, text, p.Groups(text), want)
			}
		}
	}
}

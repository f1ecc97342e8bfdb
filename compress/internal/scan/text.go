package scan

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

func HasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		// Most lines differ at once, which spares the call that compares the rest.
		if prefix == "" || len(s) >= len(prefix) && s[0] == prefix[0] && s[:len(prefix)] == prefix {
			return true
		}
	}
	return false
}

func HasAnySuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if suffix == "" || len(s) >= len(suffix) && s[len(s)-1] == suffix[len(suffix)-1] && strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

func IsLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// LeadingDigits counts the digits at the start of s.
func LeadingDigits(s string) int {
	n := 0
	for n < len(s) && IsDigit(s[n]) {
		n++
	}
	return n
}

func IsNumber(s string) bool { return s != "" && LeadingDigits(s) == len(s) }

// AfterNumber returns what follows the digits at the start of s, or "" if there are none.
func AfterNumber(s string) string {
	if n := LeadingDigits(s); n > 0 {
		return s[n:]
	}
	return ""
}

// AfterLast returns what follows the last sep in s, or all of s.
func AfterLast(s string, sep byte) string { return s[strings.LastIndexByte(s, sep)+1:] }

// StartsWith returns a test for lines that have one of the prefixes.
func StartsWith(prefixes ...string) func(string) bool {
	return func(s string) bool { return HasAnyPrefix(s, prefixes...) }
}

// Unindent removes the spaces and tabs at the start of s.
func Unindent(s string) string { return s[IndentOf(s):] }

// IndentOf counts the spaces and tabs at the start of s.
func IndentOf(s string) int {
	n := 0
	for n < len(s) && (s[n] == ' ' || s[n] == '\t') {
		n++
	}
	return n
}

// RuneStart returns where the character that holds byte i of s begins.
func RuneStart[T string | []byte](s T, i int) int {
	for back := 0; back < utf8.UTFMax && i-back >= 0; back++ {
		if utf8.RuneStart(s[i-back]) {
			return i - back
		}
	}
	return i
}

// Trailing returns where the lines at the end that match begin, at most limit
// lines back.
func Trailing(lines []string, limit int, match func(string) bool) int {
	from := len(lines)
	for from > 0 && len(lines)-from < limit && match(lines[from-1]) {
		from--
	}
	return from
}

// CountMatching counts the lines that match, wherever they stand.
func CountMatching(lines []string, match func(string) bool) (n int) {
	for _, text := range lines {
		if match(text) {
			n++
		}
	}
	return n
}

func SplitLines(raw string) []string {
	if raw == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(raw, "\n"), "\n")
}

// LeadingHex counts the digits of an object's id at the start of s.
func LeadingHex(s string) int {
	n := 0
	for n < len(s) && (IsDigit(s[n]) || s[n] >= 'a' && s[n] <= 'f') {
		n++
	}
	return n
}

func CountLines(n int) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, "line", "")
}

// RunLength counts the items at the start that match.
func RunLength[T any](items []T, match func(T) bool) int {
	n := 0
	for n < len(items) && match(items[n]) {
		n++
	}
	return n
}

// ParseRun parses the lines at the start, up to the first that parse refuses.
func ParseRun[T any](lines []string, parse func(string) (T, bool)) (parsed []T) {
	for _, text := range lines {
		item, ok := parse(text)
		if !ok {
			break
		}
		parsed = append(parsed, item)
	}
	return parsed
}

func IsBlank(text string) bool { return strings.TrimSpace(text) == "" }

// At returns lines[i], or "" if there is no such line.
func At(lines []string, i int) string {
	if i < 0 || i >= len(lines) {
		return ""
	}
	return lines[i]
}

// HasEnds reports whether s has both the prefix and the suffix.
func HasEnds(s, prefix, suffix string) bool {
	return strings.HasPrefix(s, prefix) && strings.HasSuffix(s, suffix)
}

// ContainsAnyOf reports whether s contains one of the parts.
func ContainsAnyOf(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

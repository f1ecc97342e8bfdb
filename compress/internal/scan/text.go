// Package scan reads text: characters, lines, escape codes and error words.
package scan

import (
	"strings"
	"unicode/utf8"
)

// HasAnyPrefix reports whether s begins with one of prefixes.
func HasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		// Most lines differ at once, which spares the call that compares the rest.
		if prefix == "" || s != "" && s[0] == prefix[0] && strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// HasAnySuffix reports whether s ends with one of suffixes.
func HasAnySuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if suffix == "" || s != "" && s[len(s)-1] == suffix[len(suffix)-1] && strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

// HasEnds reports whether s has both the prefix and the suffix.
func HasEnds(s, prefix, suffix string) bool {
	return strings.HasPrefix(s, prefix) && strings.HasSuffix(s, suffix)
}

// ContainsAnyOf reports whether s contains one of the parts.
func ContainsAnyOf(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// IsLetter reports an ASCII letter.
func IsLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// IsDigit reports an ASCII digit.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// IsWordByte reports an ASCII letter, a digit or an underscore.
func IsWordByte(c byte) bool { return IsLetter(c) || IsDigit(c) || c == '_' }

// IsNameByte reports the bytes of words, paths and flags.
func IsNameByte(c byte) bool { return nameBytes[c] }

// nameBytes is a table, since comparing ranges is most of the time of a search.
var nameBytes = func() (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = IsLetter(c) || IsDigit(c) || c == '-' || c == '.' || c == '/' || c == '_'
	}
	return table
}()

// IsNumber reports one or more digits, and nothing else.
func IsNumber(s string) bool { return s != "" && LeadingDigits(s) == len(s) }

// IsBlank reports text that is empty or white space.
func IsBlank(text string) bool { return strings.TrimSpace(text) == "" }

// LeadingDigits counts the digits at the start of s.
func LeadingDigits(s string) int { return leading(s, IsDigit) }

// LeadingHex counts the digits of an object's id at the start of s.
func LeadingHex(s string) int {
	return leading(s, func(c byte) bool { return IsDigit(c) || c >= 'a' && c <= 'f' })
}

// IndentOf counts the spaces and tabs at the start of s.
func IndentOf(s string) int { return leading(s, func(c byte) bool { return c == ' ' || c == '\t' }) }

func leading(s string, match func(byte) bool) int {
	n := 0
	for n < len(s) && match(s[n]) {
		n++
	}
	return n
}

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

// AfterGap removes the spaces, tabs and bars at the start of s.
func AfterGap(s string) string {
	return s[leading(s, func(c byte) bool { return c == ' ' || c == '\t' || c == '|' }):]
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

// HasSpace reports text with a space, a tab or the like.
func HasSpace(s string) bool {
	return leading(s, func(c byte) bool { return c != ' ' && (c < '\t' || c > '\r') }) < len(s)
}

// IsPlace reports "file:12", where the file has a name without spaces.
func IsPlace(s string) bool {
	colon := strings.LastIndexByte(s, ':')
	return colon > 0 && IsNumber(s[colon+1:]) && !HasSpace(s)
}

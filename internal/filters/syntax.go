package filters

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"strings"
)

// Rust's \w, \d and \s, as the inside of a character class.
const (
	wordClass  = `\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc}\x{200C}\x{200D}`
	digitClass = `\p{Nd}`
	spaceClass = `\t-\r\x{85}\p{Z}`
)

// translate turns a pattern in Rust's syntax into Go's. boundary gives the text
// for \b, \B, \< and \>, by their second character.
func translate(pattern string, boundary func(kind byte) string) (string, error) {
	var out strings.Builder
	inClass := false
	for rest := pattern; rest != ""; {
		n, text := 1, rest[:1]
		switch {
		case rest[0] == '\\' && len(rest) > 1:
			n, text = translateEscape(rest, inClass, boundary)
		case !inClass && rest[0] == '[':
			// A ] that comes first stands for itself.
			n = len(rest) - len(strings.TrimPrefix(strings.TrimPrefix(rest[1:], "^"), "]"))
			inClass, text = true, rest[:n]
		case inClass && strings.HasPrefix(rest, "[:") && strings.Contains(rest, ":]"):
			n = strings.Index(rest, ":]") + 2
			text = rest[:n]
		case inClass && (rest[0] == '[' || strings.HasPrefix(rest, "&&") || strings.HasPrefix(rest, "~~")):
			// Go would take these for plain characters, and match something else.
			return "", errors.New("nested classes and set operations are not supported; escape a plain [, & or ~")
		case rest[0] == ']':
			inClass = false
		}
		out.WriteString(text)
		rest = rest[n:]
	}
	return out.String(), nil
}

// translateEscape returns the length of the escape that starts s, and Go's form of it.
func translateEscape(s string, inClass bool, boundary func(byte) string) (int, string) {
	switch kind := s[1]; kind {
	case 'w', 'W':
		return 2, class(wordClass, kind == 'W', inClass)
	case 'd', 'D':
		return 2, class(digitClass, kind == 'D', inClass)
	case 's', 'S':
		return 2, class(spaceClass, kind == 'S', inClass)
	case 'b', 'B', '<', '>':
		if !inClass {
			return 2, boundary(kind)
		}
	case 'u', 'U':
		if strings.HasPrefix(s[2:], "{") {
			return 2, `\x`
		}
		end := len(`\u0000`)
		if kind == 'U' {
			end = len(`\U00000000`)
		}
		if len(s) >= end {
			return end, `\x{` + s[2:end] + `}`
		}
	}
	return 2, s[:2]
}

func class(members string, negated, inClass bool) string {
	switch {
	case !inClass && negated:
		return "[^" + members + "]"
	case !inClass:
		return "[" + members + "]"
	case !negated:
		return members
	}
	// Go cannot nest classes, so the complement is spelled out.
	complement, _ := syntax.Parse("[^"+members+"]", syntax.Perl) // members is one of the constants
	var ranges strings.Builder
	for i := 0; i < len(complement.Rune); i += 2 {
		fmt.Fprintf(&ranges, `\x{%x}-\x{%x}`, complement.Rune[i], complement.Rune[i+1])
	}
	return ranges.String()
}

// requiredStart returns text with which every match of pattern starts, so that
// most patterns are ruled out without being compiled. It may be empty. With 60
// filters, compiling them all would raise the time that rtk adds by 22%.
func requiredStart(pattern string) string {
	body, anchored := strings.CutPrefix(pattern, "^")
	if !anchored || hasOuterBranches(body) {
		return ""
	}
	end := strings.IndexFunc(body, func(r rune) bool { return r > '~' || strings.ContainsRune(`\.+*?()|[]{}^$`, r) })
	switch {
	case end < 0:
		return body
	case end > 0 && strings.IndexByte("*?{+", body[end]) >= 0:
		end-- // the last character may be absent
	}
	return body[:end]
}

// hasOuterBranches reports a | outside all groups. In doubt it says yes.
func hasOuterBranches(pattern string) bool {
	depth, sawClass := 0, false
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
		case '[':
			sawClass = true // a parenthesis in it would mislead the count
		case '(':
			depth++
		case ')':
			depth--
		case '|':
			if depth <= 0 || sawClass {
				return true
			}
		}
	}
	return false
}

package tokens

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A class is a set of kinds of character.
type class uint8

const (
	upper class = 1 << iota // may begin a word
	lower                   // may end one; letters without case and marks are both
	number
	blank // white space within a line
	newline
	symbol // neither letter, number nor white space
)

func classOf(r rune) class {
	switch {
	case r == '\n' || r == '\r':
		return newline
	case unicode.IsSpace(r):
		return blank
	case unicode.IsLower(r):
		return lower
	case unicode.IsUpper(r), unicode.IsTitle(r):
		return upper
	case unicode.IsLetter(r):
		return upper | lower
	case unicode.IsMark(r):
		return upper | lower | symbol
	case unicode.IsNumber(r):
		return number
	}
	return symbol
}

// asciiClasses spares most characters the searches of Unicode's tables. It has 0 for the bytes of the others.
var asciiClasses = func() (classes [256]class) {
	for r := range utf8.RuneSelf {
		classes[r] = classOf(rune(r))
	}
	return classes
}()

// first returns the class and the size of the first character of s, or zeros if there is none.
func first(s string) (class, int) {
	switch {
	case s == "":
		return 0, 0
	case s[0] < utf8.RuneSelf:
		return asciiClasses[s[0]], 1
	}
	r, size := utf8.DecodeRuneInString(s)
	return classOf(r), size
}

// step returns the end of the character at i if it is of the class, else i.
func step(s string, i int, c class) int {
	if found, size := first(s[i:]); found&c != 0 {
		return i + size
	}
	return i
}

// skip returns the end of the run of the class that starts at i.
func skip(s string, i int, c class) int {
	for {
		found, size := first(s[i:])
		if found&c == 0 {
			return i
		}
		i += size
	}
}

// skipASCII is [skip] for a run of ASCII.
func skipASCII(s string, i int, c class) int {
	for i < len(s) && asciiClasses[s[i]]&c != 0 {
		i++
	}
	return i
}

// asciiPieceEnd is a quick [pieceEnd] for the commonest pieces: words, numbers
// and symbols in ASCII. It returns 0 for any other, and where it cannot tell.
func asciiPieceEnd(s string) int {
	const longestNumber = 3
	var end int
	switch c := asciiClasses[s[0]]; {
	case c == number:
		end = skipASCII(s[:min(len(s), longestNumber)], 1, number)
	case c&(upper|lower) != 0:
		end = skipASCII(s, skipASCII(s, 0, upper), lower)
	case c&(blank|symbol) == 0 || len(s) == 1:
		return 0
	case asciiClasses[s[1]]&(upper|lower) != 0:
		end = skipASCII(s, skipASCII(s, 1, upper), lower)
	case c == symbol || s[0] == ' ' && asciiClasses[s[1]] == symbol:
		end = skipASCII(s, 1, symbol)
		if end < len(s) && asciiClasses[s[end]] == newline {
			return 0
		}
	default:
		return 0
	}
	mayGoOn := end < len(s) && (s[end] >= utf8.RuneSelf || s[end] == '\'')
	if mayGoOn {
		return 0
	}
	return end
}

// pieceEnd returns the length of the first piece of s. No token spans two
// pieces. The cases follow the alternatives of the encoding's pattern.
func pieceEnd(s string) int {
	if end := step(s, 0, number); end > 0 {
		return step(s, step(s, end, number), number)
	}
	if end := wordEnd(s); end > 0 {
		return end + contractionLength(s[end:])
	}
	start := len(s) - len(strings.TrimPrefix(s, " "))
	if end := skip(s, start, symbol); end > start {
		return len(s) - len(strings.TrimLeft(s[end:], "\r\n/"))
	}
	end := skip(s, 0, blank|newline)
	if last := strings.LastIndexAny(s[:end], "\r\n"); last >= 0 {
		return last + 1
	}
	if _, size := utf8.DecodeLastRuneInString(s[:end]); end < len(s) && end > size {
		return end - size // the last blank belongs to the next piece
	}
	return end
}

// wordEnd returns the end of a word, with one blank or symbol before it, or 0.
func wordEnd(s string) int {
	lead := step(s, 0, blank|symbol)
	if end := lowerWordEnd(s, lead); end > 0 {
		return end
	}
	if lead > 0 {
		if end := lowerWordEnd(s, 0); end > 0 { // the lead is a mark
			return end
		}
	}
	if end := skip(s, lead, upper); end > lead {
		return end
	}
	return 0
}

// lowerWordEnd matches any capitals and then at least one small letter, or returns 0.
func lowerWordEnd(s string, i int) (end int) {
	for next := step(s, i, upper); next > i; next = step(s, i, upper) {
		if step(s, i, lower) > i {
			end = next
		}
		i = next
	}
	if next := skip(s, i, lower); next > i {
		return next
	}
	return end
}

func contractionLength(s string) int {
	if !strings.HasPrefix(s, "'") {
		return 0
	}
	for _, ending := range [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
		if len(s) >= len(ending) && strings.EqualFold(s[:len(ending)], ending) {
			return len(ending)
		}
	}
	return 0
}

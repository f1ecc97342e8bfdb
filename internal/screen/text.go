// Package screen lays out reports for a terminal.
package screen

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"golang.org/x/text/width"
)

// Plain makes users' text safe to print on one line: control characters, those
// that reorder text, and bytes that are not UTF-8 are spelled out, as in \x1b.
func Plain(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString(`\t`)
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case steersTerminal(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

func steersTerminal(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Counted is a number with its noun, as in "1,200 tokens".
func Counted[N int | int64](n N, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(int(n), noun, "")
}

// Width returns the columns that s takes. Measure text before colouring it.
func Width(s string) (columns int) {
	for _, r := range s {
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Cc) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Fit pads s with spaces, or clips it with an ellipsis, to exactly that many columns.
func Fit(s string, columns int) string {
	if columns <= 0 {
		return ""
	}
	if Width(s) > columns {
		used := 0
		for i, r := range s {
			used += runeWidth(r)
			if used >= columns {
				s = s[:i] + "…"
				break
			}
		}
	}
	return s + strings.Repeat(" ", columns-Width(s))
}

// bar draws a share between 0 and 1, in at most that many columns. Any share above 0 shows.
func bar(share float64, columns int) string {
	if math.IsNaN(share) || share <= 0 || columns <= 0 {
		return ""
	}
	eighths := max(1, int(math.Round(min(share, 1)*float64(8*columns))))
	blocks := strings.Repeat("█", eighths/8)
	if rest := eighths % 8; rest > 0 {
		blocks += string('█' + rune(8-rest)) // the narrower blocks follow the full one
	}
	return blocks
}

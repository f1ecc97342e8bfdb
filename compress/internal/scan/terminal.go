package scan

import (
	"slices"
	"strings"
)

const escape = '\x1b'

// A display cleans the lines of one output, in order. It takes away what is meant
// for a terminal, and leaves the codes and carriage returns that may be a fault.
type display struct {
	comparison comparison
	// sawBareEnd says that a line ended without a carriage return, so the
	// others do not owe theirs to a terminal.
	sawBareEnd bool
}

// line returns the next line without a tool's own escape codes, and of a meter only the last frame.
func (d *display) line(text string) string {
	from := d.comparison.valueStart(text)
	text, returns := strings.CutSuffix(text, "\r")
	d.sawBareEnd = d.sawBareEnd || !returns
	switch {
	case strings.IndexByte(text, escape) < 0:
	case hasMarginCode(text):
		text = StripEscapes(strings.ReplaceAll(strings.ReplaceAll(text, "\x1b[1G", "\r"), "\x1b[G", "\r"))
	case from >= 0:
		text = withValueColours(text, from)
	default:
		text = StripEscapes(text)
	}
	if strings.IndexByte(text, '\r') >= 0 {
		text = withoutOverdrawn(text)
	}
	mayBeFault := returns && (from >= 0 || ReadsLikeError(text))
	if mayBeFault && d.sawBareEnd {
		return text + "\r"
	}
	return text
}

// Displayed is display.line for each of lines, which it leaves as they are.
func Displayed(lines []string) []string {
	if !slices.ContainsFunc(lines, HasControls) {
		return lines
	}
	// The last line may merely be unfinished.
	endsBare := func(text string) bool { return !strings.HasSuffix(text, "\r") }
	d := display{sawBareEnd: slices.ContainsFunc(lines[:len(lines)-1], endsBare)}
	return Map(lines, d.line)
}

// HasControls reports text with an escape code or a carriage return.
func HasControls(text string) bool {
	return strings.IndexByte(text, escape) >= 0 || strings.IndexByte(text, '\r') >= 0
}

// AsDisplayed is display.line for a line by itself.
func AsDisplayed(text string) string {
	if !HasControls(text) {
		return text
	}
	return new(display).line(text)
}

// hasMarginCode reports the codes by which spinners return to the margin, as often as with "\r".
func hasMarginCode(text string) bool {
	// Their last byte is rarer than their first, and so rules out most text sooner.
	return strings.Contains(text, "G") && ContainsAnyOf(text, "\x1b[1G", "\x1b[G")
}

// LinesAsDisplayed is [Displayed] for the lines of a text.
func LinesAsDisplayed(text string) string {
	if !HasControls(text) {
		return text
	}
	return strings.Join(Displayed(strings.Split(text, "\n")), "\n")
}

// StripEscapes removes colour codes and other terminal control sequences. An
// unfinished sequence stays, so that no text is taken for part of one.
func StripEscapes(text string) string {
	i := strings.IndexByte(text, escape)
	if i < 0 {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	for ; i >= 0; i = strings.IndexByte(text, escape) {
		b.WriteString(text[:i])
		n := escapeLength(text[i:])
		if n == 0 {
			b.WriteByte(escape)
			n = 1
		}
		text = text[i+n:]
	}
	b.WriteString(text)
	return b.String()
}

// escapeLength measures the control sequence at the start of s, by ECMA-48.
// None reaches past the end of its line.
func escapeLength(s string) int {
	if len(s) < 2 {
		return 0
	}
	switch s[1] {
	case '[':
		for i := 2; i < len(s) && s[i] >= ' '; i++ {
			if s[i] >= '@' && s[i] <= '~' {
				return i + 1
			}
		}
	case ']': // a title or a hyperlink, up to BEL or ESC \
		if i := strings.IndexAny(s[2:], "\a\x1b\n") + 2; i >= 2 {
			if s[i] == '\a' {
				return i + 1
			}
			if strings.HasPrefix(s[i:], "\x1b\\") {
				return i + 2
			}
		}
	case '(', ')':
		if len(s) > 2 && s[2] != '\n' {
			return 3
		}
		return 2
	case '7', '8', '=', '>', 'M':
		return 2
	}
	return 0
}

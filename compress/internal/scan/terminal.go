package scan

import "strings"

const escape = '\x1b'

// AsDisplayed returns what a terminal would leave of a line: no escape codes,
// and of redrawn progress only the last frame. A frame that reads like an
// error stays, since a model never saw it flash by.
func AsDisplayed(text string) string {
	if strings.IndexByte(text, escape) >= 0 {
		if hasMarginCode(text) {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "\x1b[1G", "\r"), "\x1b[G", "\r")
		}
		text = StripEscapes(text)
	}
	switch at := strings.IndexByte(text, '\r'); {
	case at < 0:
		return text
	case at == len(text)-1 && !IsBlank(text):
		return text[:at]
	}
	var kept []string
	overdrawn := false // the latest kept frame is progress, which the next replaces
	for frame := range strings.SplitSeq(text, "\r") {
		if IsBlank(frame) {
			continue
		}
		if overdrawn {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, frame)
		overdrawn = isProgressFrame(frame)
	}
	return strings.Join(kept, "\r")
}

// hasMarginCode reports the codes by which spinners return to the margin, as often as with "\r".
func hasMarginCode(text string) bool {
	// Their last byte is rarer than their first, and so rules out most text sooner.
	return strings.Contains(text, "G") && ContainsAnyOf(text, "\x1b[1G", "\x1b[G")
}

// LinesAsDisplayed is AsDisplayed for each line of a text.
func LinesAsDisplayed(text string) string {
	if strings.IndexByte(text, '\r') < 0 && !hasMarginCode(text) {
		return StripEscapes(text)
	}
	var b strings.Builder
	b.Grow(len(text))
	for whole := range strings.Lines(text) {
		bare := strings.TrimSuffix(whole, "\n")
		b.WriteString(AsDisplayed(bare))
		b.WriteString(whole[len(bare):])
	}
	return b.String()
}

// isProgressFrame tells redrawn progress from text that merely holds a carriage
// return: progress counts something, or spins.
func isProgressFrame(frame string) bool {
	frame = strings.TrimSpace(frame)
	isDigitOrSpinner := func(r rune) bool { return r >= '0' && r <= '9' || r >= '⠀' && r <= '⣿' }
	isBar := strings.HasSuffix(frame, "...") || strings.Contains(frame, "##")
	moves := strings.ContainsFunc(frame, isDigitOrSpinner) || len(frame) == 1 || isBar
	return moves && !ReadsLikeError(frame)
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

package screen

import (
	"fmt"
	"os"
	"strings"
)

// Text is [Plain] for a whole report. It keeps line breaks and tabs and, where
// stdout shows colour, the codes of [Bold] and [Accent].
func Text(s string) string {
	keep := []string{"\n", "\t"}
	if wantsColour(isTerminal(os.Stdout)) {
		keep = append(keep, bold, accent, reset)
	}
	return plainBetween(s, keep)
}

func plainBetween(s string, keep []string) string {
	if len(keep) == 0 {
		return Plain(s)
	}
	parts := strings.Split(s, keep[0])
	for i, part := range parts {
		parts[i] = plainBetween(part, keep[1:])
	}
	return strings.Join(parts, keep[0])
}

// JSON escapes the characters that a JSON encoder leaves and a terminal obeys. The value stays the same.
func JSON(encoded string) string {
	var b strings.Builder
	for _, r := range encoded {
		if r != '\n' && steersTerminal(r) { // an encoder's line break is never inside a string
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Error is [Plain] for an error's message. Errors that were joined keep a line each.
func Error(err error) string {
	joined, ok := err.(interface{ Unwrap() []error }) //nolint:errorlint // only the outermost decides the lines
	if !ok {
		return Plain(err.Error())
	}
	var raw, plain []string
	for _, part := range joined.Unwrap() {
		raw, plain = append(raw, part.Error()), append(plain, Error(part))
	}
	if strings.Join(raw, "\n") != err.Error() { // fmt.Errorf wrapped them, with words of its own
		return Plain(err.Error())
	}
	return strings.Join(plain, "\n")
}

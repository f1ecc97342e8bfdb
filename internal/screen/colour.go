package screen

import (
	"os"
	"strings"

	"golang.org/x/term"
)

// Bold marks a heading, if stdout is a terminal that wants colour.
func Bold(s string) string { return styled("1", s, isTerminal(os.Stdout)) }

// Accent marks a bar or a key figure, if stdout is a terminal that wants colour.
func Accent(s string) string { return styled("36", s, isTerminal(os.Stdout)) }

// AccentBar is a [Bar] for the end of a line: accented, and not padded.
func AccentBar(share float64, columns int) string {
	return Accent(strings.TrimRight(Bar(share, columns), " "))
}

func styled(code, s string, terminal bool) string {
	if !terminal || s == "" || os.Getenv("NO_COLOR") != "" || dumb() {
		return s
	}
	return "\x1b[" + code + "m" + s + "\x1b[0m"
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func dumb() bool { return os.Getenv("TERM") == "dumb" }

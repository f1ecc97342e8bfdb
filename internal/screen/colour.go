package screen

import (
	"os"

	"golang.org/x/term"

	"github.com/rtk/rtk/internal/system"
)

const (
	bold   = "\x1b[1m"
	accent = "\x1b[36m"
	reset  = "\x1b[0m"
)

// Bold marks a heading, if stdout is a terminal that wants colour.
func Bold(s string) string { return styled(bold, s, isTerminal(os.Stdout)) }

// Accent marks a bar or a key figure, if stdout is a terminal that wants colour.
func Accent(s string) string { return styled(accent, s, isTerminal(os.Stdout)) }

// AccentBar draws a share between 0 and 1, for the end of a line.
func AccentBar(share float64, columns int) string { return Accent(bar(share, columns)) }

func styled(code, s string, terminal bool) string {
	if s == "" || !wantsColour(terminal) {
		return s
	}
	return code + s + reset
}

func wantsColour(terminal bool) bool { return terminal && os.Getenv("NO_COLOR") == "" && !dumb() }

// isTerminal counts only one that obeys escape codes.
func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && system.EnableEscapes(f) }

func dumb() bool { return os.Getenv("TERM") == "dumb" }

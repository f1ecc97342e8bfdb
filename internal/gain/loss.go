package gain

import (
	"slices"

	"github.com/rtk/rtk/internal/screen"
)

// lossText says where the tokens went, when more were shown with rtk than without.
func (s summary) lossText() string {
	text := "rtk added " + tokenCount(-s.Saved) + " more than it removed:\n"
	cause := func(n int64, words string) {
		if n > 0 {
			text += "  " + tokenCount(n) + " " + words + "\n"
		}
	}
	shortened := s.Saved + s.Recalled + s.Overhead
	cause(s.Recalled, "went on recalls: the agent fetched what rtk had cut.")
	cause(s.Overhead, "went on overhead: text that rtk itself adds.")
	cause(-shortened, "went on showing more than the agent would have.")
	if shortened > 0 {
		text += "Against that, shorter output saved " + tokenCount(shortened) + ".\n"
	}
	if shortened < 0 {
		text += "An agent may show only a preview of a long output, where rtk keeps more.\n"
	}
	if s.Recalled > 0 {
		text += "To have nothing cut, set level = \"lossless\"; `rtk config` names the file.\n"
	}
	return text
}

func tokenCount(n int64) string { return screen.Counted(n, "token") }

func lost(g group) bool { return g.Saved < 0 }

// losses lists the commands that lost tokens, the worst first, and what took each one's tokens.
func losses(commands []group) string {
	t := table{header: []string{"Lost tokens", "Mostly by", "Count", "Lost"}, names: 2}
	for _, g := range slices.Backward(commands) {
		if lost(g) {
			t.add(g.key, g.mainCause(), g.Commands, -g.Saved)
		}
	}
	return t.String()
}

func (g group) mainCause() string {
	shownMore := -(g.Saved + g.recalled + g.overhead)
	switch max(g.recalled, g.overhead, shownMore) {
	case g.recalled:
		return "recalls of what was cut"
	case g.overhead:
		return "text that rtk itself adds"
	}
	return "showing more than the agent would"
}

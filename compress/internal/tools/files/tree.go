package files

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

func treeMachine(c engine.Call) bool { return c.HasFlag("-J", "-X", "-H") }

// startTree replaces the lines that tree draws with indentation.
func startTree(c engine.Call) engine.Compressor {
	if treeMachine(c) {
		return nil
	}
	return engine.FoldFunc(func(lines []string, out *engine.Sink) {
		for i, text := range lines {
			depth, name := treeEntry(text)
			if depth == 0 {
				out.Pass(text)
				continue
			}
			// Other commands draw trees too, whose branches are no folders.
			mayBeFolder := c.Alone && !scan.HasAnySuffix(name, "/", "]", `"`) && !strings.Contains(name, " -> ")
			if next, _ := treeEntry(scan.At(lines, i+1)); mayBeFolder && next > depth {
				name += "/"
			}
			if name[0] == ' ' {
				name = paths.QuoteName(name)
			}
			out.Quote(strings.Repeat("  ", depth) + name)
		}
	})
}

// treeEntry returns how deep a line's entry lies, or 0 if the line is none.
func treeEntry(text string) (depth int, name string) {
	cut := func(drawings ...string) bool {
		for _, drawing := range drawings {
			if rest, found := strings.CutPrefix(text, drawing); found {
				text = rest
				return true
			}
		}
		return false
	}
	for cut("│\u00a0\u00a0 ", "│   ", "|   ", "    ") {
		depth++
	}
	if !cut("├── ", "└── ", "|-- ", "`-- ") || text == "" || text[0] == '|' {
		return 0, ""
	}
	return depth + 1, text
}

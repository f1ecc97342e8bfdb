package files

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

func treeMachine(c engine.Call) bool { return c.HasFlag("-J", "-X", "-H") }

// A tree turns the lines that tree draws into a list of paths by folder.
type tree struct {
	operands []string
	anyRoot  bool     // the next line is the root, however the shell spelled it
	above    []string // the root and the entries that lead to the last one, each as a whole path
}

func startTree(c engine.Call) engine.Compressor {
	// With these a line holds more than a name.
	decorated := c.HasFlag("-f", "-p", "-s", "-h", "-u", "-g", "-D", "-Q", "--du", "--si", "--inodes", "--device")
	if treeMachine(c) || decorated {
		return nil
	}
	return &tree{operands: c.Args, anyRoot: c.Alone && !c.Fragment}
}

func (t *tree) Fold(lines []string, out *engine.Sink) {
	listed, start := make([]string, len(lines)), 0
	writeBefore := func(end int) {
		paths.Listing{Lines: lines[start:end], Paths: listed[start:end]}.Write(out)
		start = end + 1
	}
	for i, text := range lines {
		depth, name := treeEntry(text)
		if depth == 0 || depth > len(t.above) {
			writeBefore(i)
			t.leave(text)
			out.Pass(text)
			continue
		}
		path := strings.TrimSuffix(t.above[depth-1], "/") + "/" + name
		link, _, isLink := strings.Cut(path, " -> ")
		t.above = append(t.above[:depth], link)
		next, _ := treeEntry(scan.At(lines, i+1))
		switch {
		case isLink || strings.Contains(name, "  ["): // as in "private  [error opening dir]"
			writeBefore(i)
			out.Quote(path)
		case next <= depth: // a folder with contents is named by their paths
			listed[i] = path
		}
	}
	writeBefore(len(lines))
}

// leave takes note of a line that is no entry. Other commands draw trees too,
// whose branches are no folders, so only the root of a listing starts one.
func (t *tree) leave(text string) {
	isRoot := t.anyRoot || text == "." || slices.Contains(t.operands, text)
	t.anyRoot, t.above = false, nil
	if isRoot && paths.CouldBeName(text) {
		t.above = []string{strings.Clone(text)}
	}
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

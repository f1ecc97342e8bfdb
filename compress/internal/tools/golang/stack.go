package golang

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// goStandardRoots are the first elements of the standard library's import paths.
const goStandardRoots = " archive bufio bytes cmp compress container context crypto database debug encoding errors expvar" +
	" flag fmt go hash html image internal io iter log maps math mime net os path reflect regexp runtime slices sort" +
	" strconv strings sync syscall testing text time unicode unique weak "

// isGoStackLine reports the second line of a frame.
func isGoStackLine(text string) bool {
	return scan.HasAnyPrefix(text, "\t", "      ") && strings.Contains(text, " +0x") && strings.Contains(text, ".go:")
}

// foldGoStacks folds panics, goroutine dumps and the stacks of race reports.
func foldGoStacks(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, takeGoroutines, func(lines []string, out *engine.Sink) int {
		frames, n := parseGoFrames(lines)
		out.Put(showGoFrames(frames)...)
		return n
	})
}

type goroutine struct {
	id, state string
	frames    []string
	// plumbing says that it runs only the runtime's and the test runner's code.
	plumbing bool
}

func parseGoroutine(lines []string) (g goroutine, n int) {
	rest, ok := strings.CutPrefix(lines[0], "goroutine ")
	state := strings.Index(rest, " [")
	if !ok || state < 0 || scan.LeadingDigits(rest) == 0 || !strings.HasSuffix(rest, "]:") {
		return g, 0
	}
	frames, n := parseGoFrames(lines[1:])
	g = goroutine{id: rest[:scan.LeadingDigits(rest)], state: rest[state:]}
	// A stack that is cut short may have gone on into the project's code.
	ended := n+1 < len(lines) && lines[n+1] == ""
	g.plumbing = ended && n > 0 && !slices.ContainsFunc(frames, func(f stack.Frame) bool { return !isGoPlumbing(f) })
	g.frames = showGoFrames(frames)
	return g, n + 1
}

// takeGoroutines says each stack once, with the goroutines that share it.
func takeGoroutines(lines []string, out *engine.Sink) (n int) {
	var all []goroutine
	plumbing := 0
	for at := 0; at < len(lines); at = n + 1 {
		g, size := parseGoroutine(lines[at:])
		if size == 0 {
			break
		}
		if g.plumbing && at > 0 {
			plumbing++
		} else {
			all = append(all, g)
		}
		if n = at + size; n == len(lines) || lines[n] != "" {
			break
		}
	}
	m := engine.Vital // the first goroutine is the one that crashed
	for _, same := range scan.GroupInOrder(all, func(g goroutine) string { return g.state + strings.Join(g.frames, "\n") }) {
		heading := "goroutine " + same[0].id
		if len(same) > 1 {
			heading += " and " + strconv.Itoa(len(same)-1) + " more like it"
		}
		out.Add(m, append([]string{heading + same[0].state}, same[0].frames...))
		m = engine.Folded
	}
	if plumbing > 0 {
		out.Put("[goroutines with only runtime and testing frames: " + strconv.Itoa(plumbing) + "]")
	}
	return n
}

func isGoPlumbing(f stack.Frame) bool { return f.Library == "runtime" || f.Library == "testing" }

// showGoFrames keeps the project's frames, and the one that panicked or waits.
func showGoFrames(frames []stack.Frame) []string {
	if i := slices.IndexFunc(frames, func(f stack.Frame) bool { return !isGoPlumbing(f) }); i >= 0 {
		frames[i].Library = ""
	}
	return stack.Show(frames)
}

func parseGoFrames(lines []string) (frames []stack.Frame, n int) {
	for ; n+1 < len(lines); n += 2 {
		f, ok := parseGoFrame(lines[n], lines[n+1])
		if !ok {
			break
		}
		frames = append(frames, f)
	}
	return frames, n
}

// parseGoFrame puts a call and its place on one line. Arguments are raw words
// of memory, and stay only when the first is nil, as a nil receiver is.
func parseGoFrame(callLine, placeLine string) (f stack.Frame, ok bool) {
	if scan.IndentOf(placeLine) <= scan.IndentOf(callLine) {
		return f, false
	}
	place, _, _ := strings.Cut(strings.TrimLeft(placeLine, " \t"), " +0x")
	place, _, _ = strings.Cut(place, " fp=0x")
	colon := strings.LastIndexByte(place, ':')
	if colon < 0 || !scan.IsNumber(place[colon+1:]) || !scan.HasAnySuffix(place[:colon], ".go", ".s") {
		return f, false
	}
	function, created := strings.CutPrefix(strings.TrimLeft(callLine, " \t"), "created by ")
	before, args := "", ""
	if open := strings.LastIndexByte(function, '('); created {
		function, _, _ = strings.Cut(function, " in goroutine ")
		before = "created by "
	} else if open > 0 && strings.HasSuffix(function, ")") && !strings.Contains(function[:open], " ") {
		function, args = function[:open], function[open:]
	} else {
		return f, false
	}
	if !scan.HasAnyPrefix(args, "(0x0)", "(0x0,") {
		args = ""
	}
	text := "  " + before + function[strings.LastIndexByte(function, '/')+1:] + args + " " + place
	return stack.Frame{Lines: []string{text}, Margin: "  ", Library: goFrameLibrary(function, place)}, true
}

func goFrameLibrary(function, place string) string {
	root, _, nested := strings.Cut(function, "/")
	if !nested {
		root, _, _ = strings.Cut(function, ".")
	}
	switch {
	case function == "panic" || function == "time.goFunc" || root == "internal":
		return "runtime"
	case strings.HasPrefix(place, "_testmain.go:"):
		return "testing"
	case strings.Contains(goStandardRoots, " "+root+" "):
		if strings.Contains(place, "/src/runtime/") {
			return "runtime"
		}
		return root
	}
	if _, rest, ok := strings.Cut(place, "/pkg/mod/"); ok {
		if module, _, versioned := strings.Cut(rest, "@v"); versioned {
			return module
		}
	}
	return ""
}

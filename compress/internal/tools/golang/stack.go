package golang

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// standardRoots are the first elements of the standard library's import paths.
const standardRoots = " archive bufio bytes cmp compress container context crypto database debug encoding errors" +
	" expvar flag fmt go hash html image internal io iter log maps math mime net os path reflect regexp runtime" +
	" slices sort strconv strings sync syscall testing text time unicode unique weak "

// isStackLine reports the second line of a frame.
func isStackLine(text string) bool {
	return scan.HasAnyPrefix(text, "\t", "      ") && strings.Contains(text, " +0x") && strings.Contains(text, ".go:")
}

// takeFrames folds a stack without a goroutine's heading, as in a race report.
func takeFrames(lines []string, out *engine.Sink) int {
	frames, n := parseFrames(lines)
	out.Put(showFrames(frames)...)
	return n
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
	frames, n := parseFrames(lines[1:])
	g = goroutine{id: rest[:scan.LeadingDigits(rest)], state: rest[state:]}
	// A stack that is cut short may have gone on into the project's code.
	ended := n+1 < len(lines) && lines[n+1] == ""
	g.plumbing = ended && n > 0 && !slices.ContainsFunc(frames, isBeyondPlumbing)
	g.frames = showFrames(frames)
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
		n = at + size
		if n == len(lines) || lines[n] != "" {
			break
		}
	}
	stateAndStack := func(g goroutine) string { return g.state + strings.Join(g.frames, "\n") }
	mark := engine.Vital // the first goroutine is the one that crashed
	for _, same := range scan.GroupInOrder(all, stateAndStack) {
		out.Add(mark, append([]string{"goroutine " + same[0].id + same[0].state}, same[0].frames...))
		if len(same) > 1 {
			out.Add(mark, []string{"  [" + strconv.Itoa(len(same)) + " goroutines have this state and stack]"})
		}
		mark = engine.Folded
	}
	if plumbing > 0 {
		out.Put("[goroutines not shown, as they have only runtime and testing frames: " + strconv.Itoa(plumbing) + "]")
	}
	return n
}

func isBeyondPlumbing(f stack.Frame) bool { return f.Library != "runtime" && f.Library != "testing" }

// showFrames keeps the project's frames, and the one that panicked or waits.
func showFrames(frames []stack.Frame) []string {
	if i := slices.IndexFunc(frames, isBeyondPlumbing); i >= 0 {
		frames[i].Library = ""
	}
	return stack.Show(frames)
}

func parseFrames(lines []string) (frames []stack.Frame, n int) {
	for ; n+1 < len(lines); n += 2 {
		f, ok := parseFrame(lines[n], lines[n+1])
		if !ok {
			break
		}
		frames = append(frames, f)
	}
	return frames, n
}

// parseFrame puts a call and its place on one line. Arguments are raw words
// of memory, and stay only when the first is nil, as a nil receiver is.
func parseFrame(callLine, placeLine string) (f stack.Frame, ok bool) {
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
	switch open := strings.LastIndexByte(function, '('); {
	case created:
		function, _, _ = strings.Cut(function, " in goroutine ")
		before = "created by "
	case open > 0 && strings.HasSuffix(function, ")") && !strings.Contains(function[:open], " "):
		function, args = function[:open], function[open:]
	default:
		return f, false
	}
	if !scan.HasAnyPrefix(args, "(0x0)", "(0x0,") {
		args = ""
	}
	text := "  " + before + scan.AfterLast(function, '/') + args + " " + place
	return stack.Frame{Lines: []string{text}, Margin: "  ", Library: frameLibrary(function, place)}, true
}

func frameLibrary(function, place string) string {
	root, _, nested := strings.Cut(function, "/")
	if !nested {
		root, _, _ = strings.Cut(function, ".")
	}
	switch {
	case function == "panic" || function == "time.goFunc" || root == "internal":
		return "runtime"
	case strings.HasPrefix(place, "_testmain.go:"):
		return "testing"
	case strings.Contains(standardRoots, " "+root+" "):
		if strings.Contains(place, "/src/runtime/") {
			return "runtime"
		}
		return root
	}
	_, cached, _ := strings.Cut(place, "/pkg/mod/")
	if module, _, versioned := strings.Cut(cached, "@v"); versioned {
		return module
	}
	return ""
}

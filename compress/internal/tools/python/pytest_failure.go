package python

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

const (
	// pytest prints a function from its first line to the one that failed. These
	// are how many lines before that one stay, and the fewest worth a cut.
	pytestProjectContext, pytestProjectCut = 15, 15
	pytestLibraryContext, pytestLibraryCut = 2, 6

	pytestMemoryBytes = 1 << 20
)

// pytestMemory knows which test first showed a text, up to pytestMemoryBytes.
type pytestMemory struct {
	first map[string]string
	size  int
}

// recall returns the test that showed lines before, or else notes that this one does.
func (m *pytestMemory) recall(lines []string, test string) (first string, seen bool) {
	key := strings.Join(lines, "\n")
	first, seen = m.first[key]
	if !seen && m.size+len(key) <= pytestMemoryBytes {
		if m.first == nil {
			m.first = map[string]string{}
		}
		m.first[key] = test
		m.size += len(key) + len(test)
	}
	return first, seen
}

// takeSameFailure folds a traceback that differs from an earlier one only in
// its variables. It needs the whole of it, up to the next rule.
func (p *pytest) takeSameFailure(test string, lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, func(text string) bool {
		char, _ := splitPytestRule(text)
		return char == 0
	})
	if n == len(lines) {
		return 0
	}
	const nearby = 12 // an argument is often handed from frame to frame
	var values, rest []string
	for _, text := range lines[:n] {
		switch {
		case !isPytestVariable(text):
			rest = append(rest, text)
		case !isPytestSelf(text) && !slices.Contains(values[max(0, len(values)-nearby):], text):
			values = append(values, text)
		}
	}
	if !slices.ContainsFunc(rest, isPytestMessage) {
		return 0
	}
	first, seen := p.shown.recall(rest, test)
	if !seen {
		return 0
	}
	out.Alert(values...)
	out.Alert("[same traceback and error as " + first + "]")
	return n
}

func isPytestMessage(text string) bool { return text == "E" || strings.HasPrefix(text, "E ") }

// isPytestVariable reports a line of arguments, or of locals under -l.
func isPytestVariable(text string) bool {
	name, _, ok := strings.Cut(text, " = ")
	name = strings.TrimRight(name, " ")
	return ok && name != "" && !strings.ContainsAny(name, " :>")
}

// isPytestSelf reports a method's receiver that shows nothing but its address.
func isPytestSelf(text string) bool {
	return strings.HasPrefix(text, "self = <") && strings.Contains(text, " object at 0x") &&
		strings.Count(text, " ") == 5
}

func (p *pytest) takeTraceback(lines []string, out *engine.Sink) int {
	text := lines[0]
	switch {
	case scan.IsBlank(text), isPytestSeparator(text), isPytestSelf(text),
		strings.HasPrefix(text, "Hint: make sure your test modules"),
		strings.HasPrefix(text, "[gw") && strings.Contains(text, " -- Python "):
		return 1
	case p.fullTrace:
		return 0
	}
	if shown, n := stack.FoldTrace(lines, stack.ParseFrame); n > 0 {
		out.Alert(shown...)
		return n
	}
	if n := takePytestFrames(lines, out); n > 0 {
		return n
	}
	if strings.HasPrefix(text, "    ") {
		return p.takeSource(lines, out)
	}
	_, located := splitPytestLocation(text)
	if located || isPytestMessage(text) || isPytestVariable(text) || text[0] == '>' {
		out.Alert(text)
		return 1
	}
	return 0
}

// splitPytestLocation parses the "file:line: Error" that closes a frame in the long style.
func splitPytestLocation(text string) (file string, ok bool) {
	location, _, _ := strings.Cut(text+" ", ": ")
	file, _, ok = diag.SplitLocation(location)
	return file, ok
}

// takePytestFrames folds frames in the short style, which the default style uses
// for all but the first and the last.
func takePytestFrames(lines []string, out *engine.Sink) int {
	frames, n := stack.ParseFrames(lines, parsePytestFrame)
	if n > 0 && !isPytestSeparator(scan.At(lines, n)) {
		frames[len(frames)-1].Library = "" // it raised
	}
	out.Alert(stack.Show(frames)...)
	return n
}

func isPytestFrame(lines []string) bool {
	_, ok := parsePytestFrame(lines)
	return ok
}

func parsePytestFrame(lines []string) (f stack.Frame, ok bool) {
	location, function, _ := strings.Cut(lines[0], ": in ")
	at := strings.LastIndexByte(location, ':')
	if function == "" || at < 1 || !scan.IsNumber(location[at+1:]) || isPytestMessage(location) || location[0] == ' ' {
		return f, false
	}
	n := 1 + scan.RunLength(lines[1:], func(text string) bool {
		return strings.HasPrefix(text, "    ") && stack.LooksLikePython(strings.TrimLeft(text, " "))
	})
	return stack.Frame{Lines: lines[:n], Library: stack.PythonLibrary(location[:at]), OutermostFirst: true}, true
}

// takeSource folds the lines of a function that come before the one that failed.
func (p *pytest) takeSource(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, func(text string) bool { return text == "" || strings.HasPrefix(text, "    ") })
	source := slices.DeleteFunc(slices.Clone(lines[:n]), scan.IsBlank)
	if !strings.HasPrefix(scan.At(lines, n), ">   ") {
		out.Put(source...)
		return n
	}
	def := slices.IndexFunc(source, func(text string) bool {
		return scan.HasAnyPrefix(strings.TrimLeft(text, " "), "def ", "async def ")
	})
	context, worthCutting := pytestProjectContext, pytestProjectCut
	if isPytestLibraryFrame(lines[n:]) {
		context, worthCutting = pytestLibraryContext, pytestLibraryCut
	}
	_, seen := p.shown.recall(source, "")
	switch between := len(source) - context - (def + 1); {
	case seen && def >= 0 && len(source) > def+2:
		out.Put(source[def], "    [source as above]")
	case seen && def >= 0:
		out.Put(source[def:]...)
	case between >= worthCutting && out.Cut(between, "source lines of tracebacks"):
		out.Put(source[:def+1]...)
		out.Put("    ...")
		out.Put(source[len(source)-context:]...)
	default:
		out.Put(source...)
	}
	return n
}

// isPytestLibraryFrame looks past a failing line for the place that closes its frame.
func isPytestLibraryFrame(lines []string) bool {
	const reach = 100
	for _, text := range lines[:min(len(lines), reach)] {
		if file, ok := splitPytestLocation(text); ok {
			return stack.PythonLibrary(file) != ""
		}
	}
	return false
}

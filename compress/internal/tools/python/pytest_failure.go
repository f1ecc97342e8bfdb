package python

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

const (
	// pytest prints a function from its first line to the one that failed. These
	// are how many lines before that one stay, and the fewest worth a cut.
	pytestProjectContext, pytestProjectCut = 15, 15
	pytestLibraryContext, pytestLibraryCut = 2, 6
)

func startsPytestFailure(text string) bool {
	char, _ := splitPytestRule(text)
	return char == '_'
}

// endsPytestFailure reports a line that cannot belong to the failure above it.
func endsPytestFailure(text string) bool {
	char, title := splitPytestRule(text)
	return char != 0 && !strings.HasPrefix(title, "Captured ") || isPytestTotal(text)
}

// takeFailure folds the lines below a failure's heading, with what the test printed.
func (p *pytest) takeFailure(test string, lines []string, out *engine.Sink) int {
	body := lines[:scan.RunLength(lines, func(text string) bool { return !endsPytestFailure(text) })]
	from := len(out.Lines)
	p.headed, p.traced = true, true
	out.Alert("___ " + test + " ___")
	engine.FoldRecords(body, out, p.takeRule, p.takeInSection)
	f := readPytestFailure(test, body)
	f.Unended = len(body) == len(lines)
	p.failures.Claim(f, from, out)
	return len(body)
}

// readPytestFailure finds the last error in a traceback, and its innermost frame in the project.
func readPytestFailure(test string, body []string) causes.Failure {
	body = body[:scan.RunLength(body, func(text string) bool {
		char, _ := splitPytestRule(text)
		return char == 0
	})]
	if !slices.ContainsFunc(body, isPytestMessage) {
		return readTraceback(test, body) // --tb=native
	}
	f, failing := causes.Failure{Name: test}, ""
	for i, text := range body {
		file, located := splitPytestLocation(text)
		switch {
		case isPytestMessage(text):
			if !isPytestMessage(scan.At(body, i-1)) {
				f.Error = text[1:]
			}
		case strings.HasPrefix(text, ">"):
			failing = text[1:]
		case located && text[0] != ' ' && stack.PythonLibrary(file) == "":
			f.Place, _, _ = strings.Cut(text+" ", ": ")
			f.Source = failing
			if isPytestFrame(body[i:]) {
				f.Source = scan.At(body, i+1)
			}
		}
	}
	return f
}

// takeLineFailure takes a failure under --tb=line: its message, and then its place.
func (p *pytest) takeLineFailure(lines []string, out *engine.Sink) int {
	if !p.explained || p.headed {
		return 0
	}
	n := 0
	if isPytestMessage(lines[0]) {
		const reach = 100
		n = 1 + scan.RunLength(lines[1:min(len(lines), reach)], scan.StartsWith(" ", "E "))
	}
	place, message, _ := strings.Cut(scan.At(lines, n), ": ")
	if _, located := splitPytestLocation(scan.At(lines, n)); !located {
		return 0
	}
	p.traced = true
	p.failures.Add(causes.Failure{Name: place, Error: message, Place: place}, lines[:n+1], out)
	return n + 1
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
		return takePytestSource(lines, out)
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
func takePytestSource(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, func(text string) bool { return text == "" || strings.HasPrefix(text, "    ") })
	// An empty line is pytest's padding. One of the source is indented like the others.
	source := slices.DeleteFunc(slices.Clone(lines[:n]), func(text string) bool { return text == "" })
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
	between := len(source) - context - (def + 1)
	if between >= worthCutting && out.Cut(between, "source lines of tracebacks") {
		out.Put(source[:def+1]...)
		out.Put("[" + scan.CountLines(between) + " of source cut]")
		source = source[len(source)-context:]
	}
	out.Put(source...)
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

package dotnet

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// libraries lists the namespaces of the platform and of common test frameworks.
var libraries = [...]string{"System", "Microsoft", "Xunit", "NUnit", "FluentAssertions", "Moq", "Castle"}

var frameLine = scan.Lazy(`^( +)at ([^ (]+)[^(]*\(.*?\)(?:\+\S+)?(?: in (.+):line (\d+))?$`)

// parseFrame reads "at Shop.Cart.Price(String item) in /src/Cart.cs:line 5". A frame
// with a file was built here, whatever its namespace, unless the path is a published package's.
func parseFrame(lines []string) (stack.Frame, bool) {
	if !strings.HasPrefix(scan.Unindent(lines[0]), "at ") {
		return stack.Frame{}, false
	}
	groups := frameLine.Groups(lines[0])
	if groups == nil {
		return stack.Frame{}, false
	}
	f := stack.Frame{Lines: lines[:1], Margin: groups[1]}
	method, file := groups[2], groups[3]
	if file != "" && !strings.HasPrefix(file, "/_/") {
		return f, true
	}
	if strings.HasPrefix(method, "InvokeStub_") { // made by the runtime for a call through reflection
		f.Library = "System"
	}
	for _, name := range libraries {
		if strings.HasPrefix(method, name+".") {
			f.Library = name
		}
	}
	return f, true
}

// isTraceLine reports a frame, or the dashes between the traces of nested exceptions and of awaits.
func isTraceLine(text string) bool { return scan.HasAnyPrefix(scan.Unindent(text), "at ", "---") }

// takeTrace folds a trace outside any failure, as after a crash.
func takeTrace(lines []string, out *engine.Sink) int {
	shown, n := stack.FoldTrace(lines, parseFrame)
	out.Pass(shown...)
	return n
}

// projectPlace returns "file:line" of the innermost frame that is the project's own, or "".
func projectPlace(trace []string) string {
	for i, text := range trace {
		f, ok := parseFrame(trace[i:])
		if ok && f.Library == "" && strings.Contains(text, ":line ") {
			_, place, _ := strings.Cut(text, ") in ")
			return strings.Replace(place, ":line ", ":", 1)
		}
	}
	return ""
}

package rust

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// isBacktraceLine also knows the middle of a backtrace, for a fragment.
func isBacktraceLine(text string) bool {
	return announcesBacktrace(text) || strings.HasPrefix(strings.TrimLeft(text, " "), "at /rustc/")
}

// announcesBacktrace reports a panic's "stack backtrace:" and an error's "Stack backtrace:".
func announcesBacktrace(text string) bool { return strings.HasSuffix(text, "tack backtrace:") }

func foldAnyBacktrace(lines []string, out *engine.Sink) { out.Pass(foldBacktraces(lines)...) }

// foldBacktraces keeps the project's frames, each on one line.
func foldBacktraces(lines []string) (shown []string) {
	announced := false
	for len(lines) > 0 {
		var frames []stack.Frame
		for len(lines) > 0 {
			f, n := parseFrame(lines, announced || len(frames) > 0)
			if n == 0 {
				break
			}
			frames, lines = append(frames, f), lines[n:]
		}
		shown = append(shown, stack.Show(frames)...)
		if len(lines) > 0 {
			announced = announcesBacktrace(lines[0])
			if !isHint(lines[0]) {
				shown = append(shown, lines[0])
			}
			lines = lines[1:]
		}
	}
	return shown
}

// parseFrame reads "3: function" and the "at file:line" below it. Without
// the latter it could be any numbered list, so it counts only inside a trace.
func parseFrame(lines []string, inTrace bool) (f stack.Frame, n int) {
	function, numbered := strings.CutPrefix(scan.AfterNumber(strings.TrimLeft(lines[0], " ")), ": ")
	if !numbered {
		return f, 0
	}
	address, name, ok := strings.Cut(strings.TrimLeft(function, " "), " - ")
	if ok && strings.HasPrefix(address, "0x") {
		function = name
	}
	if at := strings.LastIndex(function, "::h"); at > 0 && scan.LeadingHex(function[at+3:]) == 16 {
		function = function[:at]
	}
	text, path := "  "+function, ""
	below := scan.At(lines, 1)
	place, placed := strings.CutPrefix(strings.TrimLeft(below, " "), "at ")
	if placed && strings.HasPrefix(below, "      ") && (inTrace || strings.Contains(place, ".rs:")) {
		text, path, n = text+" at "+place, place, 1
	}
	if path == "" && !inTrace {
		return f, 0
	}
	return stack.Frame{Lines: []string{text}, Margin: "  ", Library: frameLibrary(function, path)}, n + 1
}

func frameLibrary(function, path string) string {
	path = scan.WithSlashes(path)
	_, cached, _ := strings.Cut(path, "/registry/src/")
	switch parts := strings.SplitN(cached, "/", 3); {
	case len(parts) == 3: // the registry, the crate and the file
		return parts[1]
	case strings.HasPrefix(path, "/rustc/"), strings.Contains(path, "/lib/rustlib/"),
		path == "" && scan.HasAnyPrefix(function,
			"std::", "std[", "core::", "core[", "alloc::", "alloc[", "__rust", "rust_begin_unwind"):
		return "std"
	case scan.HasAnyPrefix(function, "__libc_", "_pthread_", "__pthread_"),
		function == "_start", function == "<unknown>":
		return "system"
	}
	return ""
}

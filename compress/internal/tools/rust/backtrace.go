package rust

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// isRustBacktraceLine also knows the middle of a backtrace, for a fragment.
func isRustBacktraceLine(text string) bool {
	return strings.HasSuffix(text, "tack backtrace:") || strings.HasPrefix(strings.TrimLeft(text, " "), "at /rustc/")
}

func foldAnyRustBacktrace(lines []string, out *engine.Sink) { out.Pass(foldRustBacktraces(lines)...) }

// foldRustBacktraces keeps the project's frames, each on one line.
func foldRustBacktraces(lines []string) (shown []string) {
	announced := false
	for len(lines) > 0 {
		var frames []stack.Frame
		for len(lines) > 0 {
			f, n := parseRustFrame(lines, announced || len(frames) > 0)
			if n == 0 {
				break
			}
			frames, lines = append(frames, f), lines[n:]
		}
		shown = append(shown, stack.Show(frames)...)
		if len(lines) > 0 {
			announced = strings.HasSuffix(lines[0], "tack backtrace:")
			if !isRustHint(lines[0]) {
				shown = append(shown, lines[0])
			}
			lines = lines[1:]
		}
	}
	return shown
}

// parseRustFrame reads "3: function" and the "at file:line" below it. Without
// the latter it could be any numbered list, so it counts only inside a trace.
func parseRustFrame(lines []string, inTrace bool) (f stack.Frame, n int) {
	words := strings.TrimLeft(lines[0], " ")
	digits := scan.LeadingDigits(words)
	function, numbered := strings.CutPrefix(words[digits:], ": ")
	if digits == 0 || !numbered {
		return f, 0
	}
	if address, name, ok := strings.Cut(strings.TrimLeft(function, " "), " - "); ok && strings.HasPrefix(address, "0x") {
		function = name
	}
	if at := strings.LastIndex(function, "::h"); at > 0 && scan.LeadingHex(function[at+3:]) == 16 {
		function = function[:at]
	}
	text, path := "  "+function, ""
	if len(lines) > 1 && strings.HasPrefix(lines[1], "      ") {
		if place, ok := strings.CutPrefix(strings.TrimLeft(lines[1], " "), "at "); ok && (inTrace || strings.Contains(place, ".rs:")) {
			text, path, n = text+" at "+place, place, 1
		}
	}
	if path == "" && !inTrace {
		return f, 0
	}
	return stack.Frame{Lines: []string{text}, Margin: "  ", Library: rustFrameLibrary(function, path)}, n + 1
}

func rustFrameLibrary(function, path string) string {
	if _, rest, ok := strings.Cut(path, "/registry/src/"); ok {
		if parts := strings.SplitN(rest, "/", 3); len(parts) == 3 {
			return parts[1]
		}
	}
	switch {
	case strings.HasPrefix(path, "/rustc/") || strings.Contains(path, "/lib/rustlib/"),
		path == "" && scan.HasAnyPrefix(function, "std::", "std[", "core::", "core[", "alloc::", "alloc[", "__rust", "rust_begin_unwind"):
		return "std"
	case scan.HasAnyPrefix(function, "__libc_", "_pthread_", "__pthread_") || function == "_start" || function == "<unknown>":
		return "system"
	}
	return ""
}

package ruby

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

var standardFile = scan.Lazy(`^<internal:|/lib/ruby/(?:\d+\.\d+\.\d+|vendor_ruby|site_ruby)/`)

// framePlace returns the "file.rb:12" of a frame, or "" for any other line.
func framePlace(text string) string {
	place, method, _ := strings.Cut(strings.TrimPrefix(scan.Unindent(text), "from "), ":in ")
	// Ruby 3.4 opens a method's name with a quote, and earlier ones with a backtick.
	quoted := scan.HasAnyPrefix(method, "`", "'") && strings.IndexByte(method[1:], '\'') == len(method)-2
	if len(method) < 2 || !quoted || !scan.IsPlace(place) {
		return ""
	}
	return place
}

// startBacktrace folds the trace of an exception that ended the program.
func startBacktrace(c engine.Call) engine.Compressor {
	if asksForFrames(c) {
		return nil
	}
	return engine.Records(takeBacktrace)(c)
}

// asksForFrames compares whole arguments, since -Ilib is no cluster that holds -b.
func asksForFrames(c engine.Call) bool {
	return slices.ContainsFunc(c.BehindScript().Args, func(arg string) bool {
		return arg == "-b" || arg == "--backtrace" || arg == "--trace"
	})
}

func isBacktraceLine(text string) bool {
	return strings.HasPrefix(text, "\tfrom ") && framePlace(text) != ""
}

// takeBacktrace need keep no library frame: the one that raised stands in the message above.
func takeBacktrace(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, isBacktraceLine)
	frames, _ := stack.ParseFrames(lines[:n], parseFrame)
	out.Put(stack.Show(frames)...)
	return n
}

// parseFrame reads "file.rb:12:in `name'".
func parseFrame(lines []string) (stack.Frame, bool) {
	place := framePlace(lines[0])
	if place == "" {
		return stack.Frame{}, false
	}
	return stack.Frame{Lines: lines[:1], Margin: lines[0][:scan.IndentOf(lines[0])], Library: libraryOf(place)}, true
}

// libraryOf names the gem that holds a file, or Ruby itself. It returns "" for the project's own.
func libraryOf(location string) string {
	if gem := gemOf(location); gem != "" {
		return gem
	}
	if standardFile.Matches(location) {
		return "ruby"
	}
	return ""
}

func gemOf(location string) string {
	at := strings.LastIndex(location, "/gems/")
	if at < 0 {
		return ""
	}
	// A gem is installed with its version; a project's own gems folder has none.
	gem, _, _ := strings.Cut(location[at+len("/gems/"):], "/")
	if !strings.Contains(gem, "-") || !strings.Contains(gem, ".") {
		return ""
	}
	return gem
}

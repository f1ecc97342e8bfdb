package ruby

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

var (
	// Ruby 3.4 opens a method's name with a quote, and earlier ones with a backtick.
	frameLine    = scan.Lazy("^([ \t]*)(?:from )?(\\S+:\\d+):in [`'][^']*'$")
	standardFile = scan.Lazy(`^<internal:|/lib/ruby/(?:\d+\.\d+\.\d+|vendor_ruby|site_ruby)/`)
)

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
	return strings.HasPrefix(text, "\tfrom ") && frameLine.Matches(text)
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
	parts := frameLine.Groups(lines[0])
	if parts == nil {
		return stack.Frame{}, false
	}
	return stack.Frame{Lines: lines[:1], Margin: parts[1], Library: libraryOf(parts[2])}, true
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

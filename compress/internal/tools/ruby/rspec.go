package ruby

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// startRspec offers nothing where every frame was asked for. The names of
// passing examples stay too: nothing tells them from what the examples print.
func startRspec(c engine.Call) engine.Compressor {
	if c.HasFlag("-b", "--backtrace") {
		return nil
	}
	return engine.Records(takeRspecHeading, takeRspecExample)(c)
}

func rspecMachine(c engine.Call) bool {
	return c.HasFlag("-fj", "-fjson", "-fh", "-fhtml") || scan.HasAnyPrefix(c.FlagValue("-f", "--format"), "j", "h")
}

func isRspecLine(text string) bool {
	return scan.HasAnyPrefix(text, "rspec ./", "     Failure/Error: ", rspecPending)
}

const rspecPending = "Pending: (Failures listed here are expected and do not affect your suite's status)"

func takeRspecHeading(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case text == rspecPending:
		out.Put(text)
	case text == "Failures:", text == "Failed examples:", strings.HasPrefix(text, "rspec ./"):
		out.Alert(text)
	default:
		return 0
	}
	return 1 + scan.RunLength(lines[1:], scan.IsBlank)
}

// takeRspecExample folds a numbered failure that ends in RSpec's own frames.
func takeRspecExample(lines []string, out *engine.Sink) int {
	if !isRspecExample(lines[0]) {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], func(text string) bool { return text == "" || strings.HasPrefix(text, "     ") })
	var shown []string
	framed := false
	for body := lines[:n]; len(body) > 0; {
		frames, taken := stack.FoldTrace(body, parseRspecFrame)
		framed = framed || taken > 0
		if taken == 0 && body[0] != "" {
			frames = body[:1]
		}
		shown, body = append(shown, frames...), body[max(taken, 1):]
	}
	if !framed {
		return 0
	}
	out.Alert(shown...)
	return n
}

func isRspecExample(text string) bool {
	rest, ok := strings.CutPrefix(text, "  ")
	return ok && strings.HasPrefix(scan.AfterNumber(rest), ") ")
}

// parseRspecFrame reads "# file.rb:12:in `name'", and names the gem that holds the file.
func parseRspecFrame(lines []string) (f stack.Frame, ok bool) {
	at := scan.IndentOf(lines[0])
	site, ok := strings.CutPrefix(lines[0][at:], "# ")
	location, _, _ := strings.Cut(site, ":in ")
	if _, _, located := diag.SplitLocation(location); !ok || !located {
		return f, false
	}
	f = stack.Frame{Lines: lines[:1], Margin: lines[0][:at]}
	if gems := strings.LastIndex(location, "/gems/"); gems >= 0 {
		// A gem is installed with its version; a project's own gems folder has none.
		gem, _, _ := strings.Cut(location[gems+len("/gems/"):], "/")
		if strings.Contains(gem, "-") && strings.Contains(gem, ".") {
			f.Library = gem
		}
	}
	return f, true
}

package compress

import "strings"

// startRspec offers nothing where every frame was asked for. The names of
// passing examples stay too: nothing tells them from what the examples print.
func startRspec(c call) compressor {
	if c.hasFlag("-b", "--backtrace") {
		return nil
	}
	return foldFunc(func(lines []string, out *sink) { foldRecords(lines, out, takeRspecHeading, takeRspecExample) })
}

func rspecMachine(c call) bool {
	return c.hasFlag("-fj", "-fjson", "-fh", "-fhtml") || hasAnyPrefix(c.flagValue("-f", "--format"), "j", "h")
}

func isRspecLine(text string) bool {
	return hasAnyPrefix(text, "rspec ./", "     Failure/Error: ", rspecPending)
}

const rspecPending = "Pending: (Failures listed here are expected and do not affect your suite's status)"

func takeRspecHeading(lines []string, out *sink) int {
	switch text := lines[0]; {
	case text == rspecPending:
		out.put("Pending (these do not fail the suite):")
	case text == "Failures:", text == "Failed examples:", strings.HasPrefix(text, "rspec ./"):
		out.alert(text)
	default:
		return 0
	}
	return 1 + runLength(lines[1:], isBlank)
}

// takeRspecExample folds a numbered failure that ends in RSpec's own frames.
func takeRspecExample(lines []string, out *sink) int {
	if !isRspecExample(lines[0]) {
		return 0
	}
	n := 1 + runLength(lines[1:], func(text string) bool { return text == "" || strings.HasPrefix(text, "     ") })
	var shown []string
	framed := false
	for body := lines[:n]; len(body) > 0; {
		frames, taken := foldTrace(body, parseRspecFrame)
		framed = framed || taken > 0
		if taken == 0 && body[0] != "" {
			frames = body[:1]
		}
		shown, body = append(shown, frames...), body[max(taken, 1):]
	}
	if !framed {
		return 0
	}
	out.alert(shown...)
	return n
}

func isRspecExample(text string) bool {
	rest, ok := strings.CutPrefix(text, "  ")
	return ok && leadingDigits(rest) > 0 && strings.HasPrefix(rest[leadingDigits(rest):], ") ")
}

// parseRspecFrame reads "# file.rb:12:in `name'", and names the gem that holds the file.
func parseRspecFrame(lines []string) (f stackFrame, ok bool) {
	at := indentOf(lines[0])
	site, ok := strings.CutPrefix(lines[0][at:], "# ")
	location, _, _ := strings.Cut(site, ":in ")
	if _, _, located := splitLocation(location); !ok || !located {
		return f, false
	}
	f = stackFrame{lines: lines[:1], margin: lines[0][:at]}
	if gems := strings.LastIndex(location, "/gems/"); gems >= 0 {
		// A gem is installed with its version; a project's own gems folder has none.
		if gem, _, _ := strings.Cut(location[gems+len("/gems/"):], "/"); strings.Contains(gem, "-") && strings.Contains(gem, ".") {
			f.library = gem
		}
	}
	return f, true
}

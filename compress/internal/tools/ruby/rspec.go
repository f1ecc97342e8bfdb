package ruby

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

type rspec struct {
	failures causes.Set
	pending  bool // the numbered examples that follow did not fail the suite
}

// startRspec offers nothing where every frame was asked for. The names of
// passing examples stay too: nothing tells them from what the examples print.
func startRspec(c engine.Call) engine.Compressor {
	if asksForFrames(c) {
		return nil
	}
	return &rspec{failures: causes.Set{Partial: c.Fragment}}
}

func (r *rspec) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, r.takeHeading, r.takeExample)
	r.failures.Flush(out)
}

func (r *rspec) Finish(out *engine.Sink) { r.failures.End(out) }

func (r *rspec) Unfinished(lines []string) int {
	return causes.Unfinished(lines, isRspecExample, func(text string) bool { return text != "" && text[0] != ' ' })
}

// asksForJSONOrHTML reads the formats of RSpec and RuboCop, which may be shortened to a letter.
func asksForJSONOrHTML(c engine.Call) bool {
	return c.HasFlag("-fj", "-fjson", "-fh", "-fhtml") || scan.HasAnyPrefix(c.FlagValue("-f", "--format"), "j", "h")
}

func isRspecLine(text string) bool {
	return scan.HasAnyPrefix(text, "rspec ./", "     Failure/Error: ", rspecPending)
}

const rspecPending = "Pending: (Failures listed here are expected and do not affect your suite's status)"

func (r *rspec) takeHeading(lines []string, out *engine.Sink) int {
	n := 1
	switch text := lines[0]; {
	case text == rspecPending:
		r.pending = true
		out.Put(text)
	case text == "Failures:", text == "Failed examples:":
		r.pending = false
		out.Alert(text)
	case strings.HasPrefix(text, "rspec ./"):
		n = scan.RunLength(lines, scan.StartsWith("rspec ./", "rspec './"))
		if !r.failures.CutList(lines[:n], out) {
			out.Alert(lines[:n]...)
		}
	case strings.HasPrefix(text, "Finished in "):
		r.failures.End(out)
		return 0
	case strings.HasPrefix(text, "  ") && strings.Contains(text, " (FAILED - "):
		r.failures.Mention(text, out)
		return 1
	default:
		return 0
	}
	return n + scan.RunLength(lines[n:], scan.IsBlank)
}

// takeExample folds a numbered failure that ends in RSpec's own frames.
func (r *rspec) takeExample(lines []string, out *engine.Sink) int {
	if !isRspecExample(lines[0]) {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], func(text string) bool { return text == "" || strings.HasPrefix(text, "     ") })
	example := lines[:scan.Trailing(lines[:n], n, scan.IsBlank)]
	if !slices.ContainsFunc(example, isRspecFrame) {
		return 0
	}
	shown := stack.FoldWith(example, parseRspecFrame)
	if r.pending {
		out.Alert(shown...)
	} else {
		r.failures.Add(readRspecFailure(example), shown, out)
	}
	return n
}

// readRspecFailure reads a title, the source line, the message and the frames.
func readRspecFailure(example []string) (f causes.Failure) {
	_, f.Name, _ = strings.Cut(example[0], ") ")
	_, f.Source, _ = strings.Cut(example[1], "Failure/Error:")
	message := example[2:]
	if f.Source == "" { // a statement of several lines ends at a blank one
		f.Source = scan.At(message, 0)
		message = message[1+slices.Index(message, ""):]
	}
	message = message[scan.RunLength(message, scan.IsBlank):]
	f.Error = scan.At(message, 0)
	if strings.HasSuffix(f.Error, ":") || strings.Contains(scan.At(message, 1), " got: ") {
		f.Error += " " + strings.TrimSpace(scan.At(message, 1))
	}
	for i, text := range example {
		frame, ok := parseRspecFrame(example[i:])
		if ok && frame.Library == "" {
			f.Place, _, _ = strings.Cut(strings.TrimLeft(text, " #"), ":in ")
			break
		}
	}
	return f
}

func isRspecExample(text string) bool {
	rest, ok := strings.CutPrefix(text, "  ")
	return ok && strings.HasPrefix(scan.AfterNumber(rest), ") ")
}

func isRspecFrame(text string) bool {
	_, ok := parseRspecFrame([]string{text})
	return ok
}

// parseRspecFrame reads "# file.rb:12:in `name'", and names the gem that holds the file.
func parseRspecFrame(lines []string) (f stack.Frame, ok bool) {
	at := scan.IndentOf(lines[0])
	site, ok := strings.CutPrefix(lines[0][at:], "# ")
	location, _, _ := strings.Cut(site, ":in ")
	if _, _, located := diag.SplitLocation(location); !ok || !located {
		return f, false
	}
	return stack.Frame{Lines: lines[:1], Margin: lines[0][:at], Library: gemOf(location)}, true
}

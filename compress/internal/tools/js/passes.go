package js

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// passTally drops the lines of passing tests. If the runner never says its own
// count, because it was killed or this is a fragment, Finish says how many went
// and where the run had got to.
type passTally struct {
	dropped int
	last    string
	newest  string // the latest line of any kind
	named   int    // how many more passing lines make the run too large for names
	keeping bool   // the passing lines of this batch stay
}

// newPassTally keeps the names of a small run if the user picked tests by name
// or by grep, or asked for a verbose report.
func newPassTally(c engine.Call) passTally {
	if c.Fragment || asksForNames(c.BehindScript()) {
		return passTally{named: tally.MaxNamedPasses + 1}
	}
	return passTally{}
}

func asksForNames(c engine.Call) bool {
	picks := c.HasFlag("-t", "--testNamePattern", "--test-name-pattern", "-g", "--grep", "--fgrep")
	return picks || c.HasFlag("--verbose") || c.FlagValue("--reporter") == "verbose"
}

// echoesFilter reports a script's command, as a package manager prints it, that asks for names.
func echoesFilter(text string) bool {
	return scan.HasAnyPrefix(text, "> ", "$ ") &&
		asksForNames(engine.Call{Source: engine.Source{Args: strings.Fields(text)}})
}

// survey decides whether the passing lines of a batch stay.
func (p *passTally) survey(lines []string, passes func(string) bool) {
	p.newest = scan.At(lines, len(lines)-1)
	if slices.ContainsFunc(lines, echoesFilter) {
		p.named = tally.MaxNamedPasses + 1
	}
	for i := 0; p.named > 0 && i < len(lines); i++ {
		if passes(lines[i]) {
			p.named--
			p.keeping = true
		}
		if p.named == 0 {
			p.keeping = false
		}
	}
}

func (p *passTally) drop(text string, out *engine.Sink) {
	if p.keeping {
		out.Put(text)
		return
	}
	p.dropped++
	p.last = text
}

// counted notes that the runner has said its own count.
func (p *passTally) counted() { p.dropped = 0 }

func (p *passTally) Finish(out *engine.Sink) {
	last := strings.TrimSpace(p.last)
	switch {
	case p.dropped == 0:
	case p.dropped == 1 && p.last == p.newest: // it still stands in its order
		out.Put(p.last)
	case p.dropped == 1:
		out.Put("[passed earlier: " + last + "]")
	default:
		out.Put("[" + strconv.Itoa(p.dropped) + " passes not shown; the last: " + last + "]")
	}
}

// afterListNumber returns what follows the number in "  3 passing" or "  3) name", or "".
func afterListNumber(text string) string {
	if rest, ok := strings.CutPrefix(text, "  "); ok {
		return scan.AfterNumber(rest)
	}
	return ""
}

// isNumberedFailure reports "  3) name", as Mocha and Playwright title a failure.
func isNumberedFailure(text string) bool { return strings.HasPrefix(afterListNumber(text), ") ") }

// isScriptFile reports a word that names a JavaScript or TypeScript file.
func isScriptFile(word string) bool {
	return scan.HasAnySuffix(word, ".ts", ".js", ".tsx", ".jsx", ".mts", ".mjs", ".cts", ".cjs") &&
		!strings.Contains(word, " ")
}

// machineReporter reports a reporter whose output is meant for a parser.
func machineReporter(c engine.Call) bool {
	switch c.FlagValue("--reporter", "--test-reporter", "-R") {
	case "tap", "tap-flat", "junit", "xunit", "json", "json-stream", "lcov":
		return true
	}
	return false
}

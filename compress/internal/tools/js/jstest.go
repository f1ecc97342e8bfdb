package js

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// jsPasses drops the lines of passing tests. If the runner never says its own
// count, because it was killed or this is a fragment, finish says how many went
// and where the run had got to.
type jsPasses struct {
	dropped int
	last    string
	named   int  // how many more passing lines make the run too large for names
	keeping bool // the passing lines of this batch stay
}

// newJSPasses keeps the names of a small run if the user picked tests by name
// or by grep, or asked for a verbose report.
func newJSPasses(c engine.Call) jsPasses {
	if c.Fragment || c.HasFlag("-t", "--testNamePattern", "--test-name-pattern", "-g", "--grep", "--fgrep", "--verbose") ||
		c.FlagValue("--reporter") == "verbose" {
		return jsPasses{named: tally.MaxNamedPasses + 1}
	}
	return jsPasses{}
}

// survey decides whether the passing lines of a batch stay.
func (p *jsPasses) survey(lines []string, passes func(string) bool) {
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

func (p *jsPasses) drop(text string, out *engine.Sink) {
	if p.keeping {
		out.Put(text)
		return
	}
	p.dropped++
	p.last = text
}

// counted notes that the runner has said its own count.
func (p *jsPasses) counted() { p.dropped = 0 }

func (p *jsPasses) Finish(out *engine.Sink) {
	switch last := strings.TrimSpace(p.last); p.dropped {
	case 0:
	case 1:
		out.Put(last)
	default:
		out.Put("[" + strconv.Itoa(p.dropped) + " passing lines folded; the last: " + last + "]")
	}
}

// isCountOf reports text such as "12 pass".
func isCountOf(text, what string) bool {
	n := scan.LeadingDigits(text)
	return n > 0 && text[n:] == " "+what
}

// isJSTestFile reports a word that names a JavaScript or TypeScript file.
func isJSTestFile(word string) bool {
	return scan.HasAnySuffix(word, ".ts", ".js", ".tsx", ".jsx", ".mts", ".mjs", ".cts", ".cjs") && !strings.Contains(word, " ")
}

// jsMachineReporter reports a reporter whose output is meant for a parser.
func jsMachineReporter(c engine.Call) bool {
	switch c.FlagValue("--reporter", "--test-reporter", "-R") {
	case "tap", "tap-flat", "junit", "xunit", "json", "json-stream", "lcov":
		return true
	}
	return false
}

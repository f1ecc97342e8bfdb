package native

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// maxCTestRunning bounds the tests that are followed at one time.
const maxCTestRunning = 256

type ctest struct {
	verbose   bool
	picked    bool     // the user chose tests by name
	running   []string // "8: name" of the tests whose start was dropped and whose end is not yet seen
	uncounted int      // passing tests dropped since the last total
	failures  causes.Set
}

func startCTest(c engine.Call) engine.Compressor {
	c = c.BehindScript()
	picked := c.HasFlag("-R", "--tests-regex", "-L", "--label-regex", "--rerun-failed")
	return &ctest{verbose: c.HasFlag("-V", "--verbose", "--extra-verbose"), picked: picked}
}

func isCTestLine(text string) bool {
	_, ok := parseCTestResult(text)
	return ok
}

// ctestStart returns "8: name" for "    Start  8: name".
func ctestStart(text string) string {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, " "), "Start ")
	rest = strings.TrimLeft(rest, " ")
	if !ok || text[0] != ' ' || !strings.HasPrefix(scan.AfterNumber(rest), ": ") {
		return ""
	}
	return rest
}

// A ctestResult is " 8/13 Test  #8: name ......***Failed    0.01 sec".
type ctestResult struct {
	total         int
	test, outcome string
}

func parseCTestResult(text string) (r ctestResult, ok bool) {
	if !strings.HasSuffix(text, " sec") {
		return r, false
	}
	position, rest, _ := strings.Cut(strings.TrimLeft(text, " "), " Test ")
	done, total, _ := strings.Cut(position, "/")
	rest, numbered := strings.CutPrefix(strings.TrimLeft(rest, " "), "#")
	dots := strings.LastIndex(rest, " ..")
	if !scan.IsNumber(done) || !scan.IsNumber(total) || !numbered || dots < 0 {
		return r, false
	}
	r.total, _ = strconv.Atoi(total)
	r.test, r.outcome = rest[:dots], strings.Join(strings.Fields(strings.TrimLeft(rest[dots:], " .")), " ")
	return r, true
}

func (c *ctest) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, c.take)
	c.failures.Flush(out)
	// A start that nothing follows may be the test that hangs.
	if ctestStart(scan.At(lines, len(lines)-1)) != "" {
		c.showRunning(out)
	}
}

func (c *ctest) Unfinished(lines []string) int {
	return scan.Trailing(lines, 1, func(text string) bool { return ctestStart(text) != "" })
}

func (c *ctest) Finish(out *engine.Sink) {
	c.failures.End(out)
	c.showRunning(out)
	if c.uncounted > 0 {
		out.Put("[passed tests not shown: " + strconv.Itoa(c.uncounted) + "]")
	}
}

func (c *ctest) showRunning(out *engine.Sink) {
	for _, test := range c.running {
		out.Alert("Start " + test + " [no result yet]")
	}
	c.running = nil
}

func (c *ctest) take(lines []string, out *engine.Sink) int {
	text := lines[0]
	if test := ctestStart(text); test != "" && len(c.running) < maxCTestRunning {
		c.running = append(c.running, strings.Clone(test))
		return 1
	}
	if r, ok := parseCTestResult(text); ok {
		c.running = slices.DeleteFunc(c.running, func(test string) bool { return test == r.test })
		switch shown := "Test #" + r.test + " " + r.outcome; {
		case !strings.HasPrefix(r.outcome, "Passed "):
			return 1 + c.takeFailure(r, shown, lines[1:], out)
		case c.verbose || c.picked && r.total <= tally.MaxNamedPasses:
			out.Put(shown)
		default:
			c.uncounted++
		}
		return 1
	}
	switch next := scan.At(lines, 1); {
	case isCTestTotal(text):
		c.uncounted = 0
		c.failures.End(out)
		out.Alert(text)
	case text == "The following tests FAILED:":
		out.Alert(text)
		list := lines[1 : 1+scan.RunLength(lines[1:], scan.StartsWith("\t"))]
		if c.failures.CutList(list, out) {
			return 1 + len(list)
		}
	case text == "" && (ctestStart(next) != "" || isCTestLine(next)):
	case !isCTestChatter(text):
		return 0
	}
	return 1
}

func isCTestTotal(text string) bool {
	return strings.HasPrefix(scan.AfterNumber(text), "% tests passed")
}

// takeFailure writes a result with the test's output, and returns how many of the following lines that had.
func (c *ctest) takeFailure(r ctestResult, shown string, following []string, out *engine.Sink) int {
	from := len(out.Lines)
	out.Alert(shown)
	if c.verbose { // the output stands above the result
		return 0
	}
	n := scan.RunLength(following, func(text string) bool {
		return ctestStart(text) == "" && !isCTestLine(text) && !isCTestTotal(text)
	})
	output := following[:scan.Trailing(following[:n], n, scan.IsBlank)]
	// The output stays open to the compressor of the test's own framework.
	out.Pass(output...)
	_, name, _ := strings.Cut(r.test, ": ")
	switch crashed := scan.ContainsAnyOf(r.outcome, "***Exception", "***Timeout"); {
	case len(output) > 0:
		c.failures.Claim(causes.Failure{Name: name}, from, out)
	case crashed:
		words := strings.Fields(r.outcome)
		withoutTime := words[:max(1, len(words)-2)]
		c.failures.Claim(causes.Failure{Name: name, Error: strings.Join(withoutTime, " ")}, from, out)
	}
	return len(output)
}

func isCTestChatter(text string) bool {
	switch text {
	case "Constructing a list of tests", "Done constructing a list of tests", "Updating test list for fixtures",
		"Added 0 tests to meet fixture requirements", "Checking test dependency graph...",
		"Checking test dependency graph end":
		return true
	}
	return strings.HasPrefix(text, "UpdateCTestConfiguration  from :")
}

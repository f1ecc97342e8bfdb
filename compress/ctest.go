package compress

import (
	"slices"
	"strconv"
	"strings"
)

// maxCTestRunning bounds the tests that are followed at one time.
const maxCTestRunning = 256

type ctest struct {
	verbose   bool
	picked    bool     // the user chose tests by name
	running   []string // "8: name" of the tests whose start was dropped and whose end is not yet seen
	uncounted int      // passing tests dropped since the last total
}

func startCTest(c call) compressor {
	return &ctest{verbose: c.hasFlag("-V", "--verbose", "--extra-verbose"), picked: c.hasFlag("-R", "--tests-regex")}
}

func isCTestLine(text string) bool {
	_, ok := parseCTestResult(text)
	return ok
}

// ctestStart returns "8: name" for "    Start  8: name".
func ctestStart(text string) string {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, " "), "Start ")
	rest = strings.TrimLeft(rest, " ")
	if n := leadingDigits(rest); !ok || text[0] != ' ' || n == 0 || !strings.HasPrefix(rest[n:], ": ") {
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
	if !isNumber(done) || !isNumber(total) || !numbered || dots < 0 {
		return r, false
	}
	r.total, _ = strconv.Atoi(total)
	r.test, r.outcome = rest[:dots], strings.Join(strings.Fields(strings.TrimLeft(rest[dots:], " .")), " ")
	return r, true
}

func (c *ctest) fold(lines []string, out *sink) {
	foldRecords(lines, out, c.take)
	// A start that nothing follows may be the test that hangs.
	if len(lines) > 0 && ctestStart(lines[len(lines)-1]) != "" {
		c.showRunning(out)
	}
}

func (c *ctest) unfinished(lines []string) int {
	return trailing(lines, 1, func(text string) bool { return ctestStart(text) != "" })
}

func (c *ctest) finish(out *sink) {
	c.showRunning(out)
	if c.uncounted > 0 {
		out.put("[passed tests not shown: " + strconv.Itoa(c.uncounted) + "]")
	}
}

func (c *ctest) showRunning(out *sink) {
	for _, test := range c.running {
		out.alert("Start " + test)
	}
	c.running = nil
}

func (c *ctest) take(lines []string, out *sink) int {
	text := lines[0]
	if test := ctestStart(text); test != "" && len(c.running) < maxCTestRunning {
		c.running = append(c.running, strings.Clone(test))
		return 1
	}
	if r, ok := parseCTestResult(text); ok {
		c.running = slices.DeleteFunc(c.running, func(test string) bool { return test == r.test })
		switch shown := "Test #" + r.test + " " + r.outcome; {
		case !strings.HasPrefix(r.outcome, "Passed "):
			out.alert(shown)
		case c.verbose || c.picked && r.total <= maxNamedPasses:
			out.put(shown)
		default:
			c.uncounted++
		}
		return 1
	}
	switch n := leadingDigits(text); {
	case n > 0 && strings.HasPrefix(text[n:], "% tests passed"):
		c.uncounted = 0
		out.alert(text)
	case text == "" && len(lines) > 1 && (ctestStart(lines[1]) != "" || isCTestLine(lines[1])):
	case !isCTestChatter(text):
		return 0
	}
	return 1
}

func isCTestChatter(text string) bool {
	switch text {
	case "Constructing a list of tests", "Done constructing a list of tests", "Updating test list for fixtures",
		"Added 0 tests to meet fixture requirements", "Checking test dependency graph...", "Checking test dependency graph end":
		return true
	}
	return strings.HasPrefix(text, "UpdateCTestConfiguration  from :")
}

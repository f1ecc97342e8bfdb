package js

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// nodeTest folds the spec reporter of node --test.
type nodeTest struct {
	testRun
	suites tally.NameSet // whose own result closes their heading
}

func startNodeTest(c engine.Call) engine.Compressor {
	return &nodeTest{testRun: newTestRun(c), suites: tally.NameSet{}}
}

func isNodeTestLine(text string) bool {
	return isNodePass(text) || scan.HasAnyPrefix(text, "ℹ duration_ms ", "✖ failing tests:")
}

func isNodePass(text string) bool {
	name, ok := cutNodeDuration(text)
	return ok && strings.HasPrefix(scan.Unindent(name), "✔ ")
}

// cutNodeDuration removes " (0.123456ms)", whose decimals tell Node from other tools.
func cutNodeDuration(text string) (name string, ok bool) {
	rest, ok := strings.CutSuffix(text, "ms)")
	if !ok {
		return text, false
	}
	at := strings.LastIndex(rest, " (")
	if at < 0 {
		return text, false
	}
	if whole, decimals, _ := strings.Cut(rest[at+2:], "."); !scan.IsNumber(whole) || !scan.IsNumber(decimals) {
		return text, false
	}
	return rest[:at], true
}

func (t *nodeTest) Fold(lines []string, out *engine.Sink) {
	t.survey(lines, isNodePass)
	t.fold(lines, out, t.takeSuite, t.takeResult, t.takeNodeCounts("ℹ "), t.takeFailure)
}

func (t *nodeTest) Unfinished(lines []string) int {
	return causes.Unfinished(lines, scan.StartsWith("test at "), scan.StartsWith("ℹ "))
}

// takeSuite drops the heading of a suite in which everything passed.
func (t *nodeTest) takeSuite(lines []string, _ *engine.Sink) int {
	isHeading := func(text string) bool { return strings.HasPrefix(scan.Unindent(text), "▶ ") }
	if !isHeading(lines[0]) {
		return 0
	}
	t.suites.Add(strings.Replace(lines[0], "▶", "✖", 1))
	if t.keeping {
		return 0
	}
	depth := scan.IndentOf(lines[0])
	n := 1 + scan.RunLength(lines[1:], func(text string) bool {
		return scan.IndentOf(text) > depth && (isNodePass(text) || isHeading(text))
	})
	if n > 1 && n < len(lines) && scan.IndentOf(lines[n]) == depth && isNodePass(lines[n]) {
		return 1
	}
	return 0
}

func (t *nodeTest) takeResult(lines []string, out *engine.Sink) int {
	switch name, timed := cutNodeDuration(lines[0]); {
	case isNodePass(lines[0]):
		t.drop(lines[0], out)
	case timed && t.suites[name]:
		out.Alert(name)
	case timed && strings.HasPrefix(scan.Unindent(name), "✖ "):
		// Node 20 prints the error here as well as at the end.
		body := indentedBody(lines[1:], scan.IndentOf(name)+2)
		if stack.ProjectPlace(body) == "" {
			body = nil
		}
		t.failures.MentionWhole(append([]string{name}, foldFailure(body)...), out)
		return 1 + len(body)
	default:
		return 0
	}
	return 1
}

// takeNodeCounts sets the closing counts, each of which follows sign, on one line.
func (p *passTally) takeNodeCounts(sign string) engine.Taker {
	return func(lines []string, out *engine.Sink) int {
		counts := scan.ParseRun(lines, func(text string) (string, bool) {
			count, ok := strings.CutPrefix(text, sign)
			return count, ok && isNodeCount(count)
		})
		if slices.ContainsFunc(counts, scan.StartsWith("pass ")) {
			p.counted()
		}
		if counts != nil {
			out.Alert(sign + strings.Join(counts, ", "))
		}
		return len(counts)
	}
}

func isNodeCount(text string) bool {
	switch what, number, _ := strings.Cut(text, " "); what {
	case "tests", "suites", "pass", "fail", "cancelled", "skipped", "todo", "duration_ms":
		return scan.IsNumber(strings.Replace(strings.TrimSpace(number), ".", "", 1))
	}
	return false
}

func (t *nodeTest) takeFailure(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(lines[0], "test at ") || !strings.HasPrefix(scan.At(lines, 1), "✖ ") {
		return 0
	}
	name, _ := cutNodeDuration(lines[1])
	body := indentedBody(lines[2:], 2)
	t.fail(strings.TrimPrefix(name, "✖ "), []string{lines[0], name}, body, out)
	return 2 + len(body)
}

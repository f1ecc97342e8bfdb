package golang

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// gotestsum folds gotestsum's own formats. What it relays from go test is go's.
type gotestsum struct {
	passed   tally.Roll
	failures causes.Set
	repeated bool   // many failures are in sight in the closing report
	previous string // the latest failure there
}

func startGotestsum(c engine.Call) engine.Compressor {
	return &gotestsum{passed: tally.Roll{Chosen: picksTests(c)}, failures: causes.Set{Partial: c.Fragment}}
}

func isGotestsumLine(text string) bool {
	return text == "=== Failed" || strings.HasPrefix(text, "∅  ") || isGotestsumPass(text) || isGotestsumDone(text)
}

func isGotestsumDone(text string) bool {
	return scan.HasEnds(text, "DONE ", "s") && strings.Contains(text, " tests")
}

func isGotestsumPass(text string) bool {
	return scan.HasEnds(text, "PASS ", "s)") && strings.Contains(text, ".Test")
}

func (g *gotestsum) Fold(lines []string, out *engine.Sink) {
	g.passed.Expect(scan.CountMatching(lines, isGotestsumPass))
	g.repeated = scan.CountMatching(lines, scan.StartsWith("=== FAIL: ")) > causes.Few &&
		slices.ContainsFunc(lines, isGotestsumDone)
	engine.FoldRecords(lines, out, g.takeTest, g.takeRepeated, takeGotestsumPackages, g.takeFailure)
	g.failures.Flush(out)
}

func (g *gotestsum) Finish(out *engine.Sink) {
	g.failures.End(out)
	g.passed.Report(out)
}

func isGotestsumFail(text string) bool {
	return scan.HasEnds(text, "FAIL ", "s)") && strings.Contains(text, ".Test")
}

// takeRepeated drops a failure as --format testname prints it, if the closing report has it again.
func (g *gotestsum) takeRepeated(lines []string, _ *engine.Sink) int {
	if !g.repeated || !strings.HasPrefix(lines[0], "=== RUN   ") {
		return 0
	}
	name := lines[0][len("=== RUN   "):]
	n := 1 + scan.RunLength(lines[1:], func(text string) bool {
		return strings.HasPrefix(text, " ") || isTestEvent(text) && text[len("=== RUN   "):] == name
	})
	if verdict, _, _ := splitTestResult(scan.At(lines, n)); verdict != "FAIL" || !isGotestsumFail(scan.At(lines, n+1)) {
		return 0
	}
	return n + 2
}

func (g *gotestsum) takeTest(lines []string, out *engine.Sink) int {
	switch {
	case isGotestsumDone(lines[0]):
		g.passed.Counted()
		g.failures.End(out)
		out.Alert(lines[0])
	case isGotestsumPass(lines[0]) && g.passed.IsLong():
		g.passed.Drop(1)
	case isGotestsumFail(lines[0]):
		g.failures.Mention(lines[0], out)
	default:
		return 0
	}
	return 1
}

// parseGotestsumPackage reads "✓  cart (8ms)" and "∅  cmd/till".
func parseGotestsumPackage(text string) (r packageResult, ok bool) {
	if !scan.HasAnyPrefix(text, "✓  ", "∅  ") {
		return r, false
	}
	r.verdict, text, _ = strings.Cut(text, "  ")
	r.path, r.remark, _ = strings.Cut(text, " ")
	return r, r.path != "" && (r.remark == "" || r.remark[0] == '(')
}

func takeGotestsumPackages(lines []string, out *engine.Sink) int {
	results := scan.ParseRun(lines, parseGotestsumPackage)
	writePackages(results, out)
	return len(results)
}

func (g *gotestsum) takeFailure(lines []string, out *engine.Sink) int {
	name, ok := strings.CutPrefix(lines[0], "=== FAIL: ")
	if !ok {
		return 0
	}
	if at := strings.LastIndex(name, " (0."); at > 0 && strings.HasSuffix(name, "s)") {
		name = name[:at]
	}
	output := testOutput(lines[1:], 0)
	shown := append([]string{"=== FAIL: " + name}, output...)
	n := len(shown)
	switch {
	case n == len(lines), lines[n] != "" && !scan.HasAnyPrefix(lines[n], "=== ", "DONE "):
		out.Alert(shown...) // more of it may follow, such as a panic, so it must stay where it is
	case len(output) == 0 && strings.HasPrefix(g.previous, name+"/"):
		g.failures.Mention(shown[0], out)
	default:
		g.failures.Add(readFailure(name, output), shown, out)
	}
	g.previous = strings.Clone(name)
	if n < len(lines) && lines[n] == "" {
		n++
	}
	return n
}

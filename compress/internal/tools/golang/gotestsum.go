package golang

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// gotestsum folds gotestsum's own formats. What it relays from go test is go's.
type gotestsum struct {
	passed tally.Passes
	size   int // passing tests as far as seen
}

func startGotestsum(engine.Call) engine.Compressor { return &gotestsum{} }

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
	g.size += scan.CountMatching(lines, isGotestsumPass)
	engine.FoldRecords(lines, out, g.takeTest, takeGotestsumPackages, takeGotestsumFailures)
}

func (g *gotestsum) Finish(out *engine.Sink) { g.passed.Report(out) }

func (g *gotestsum) takeTest(lines []string, out *engine.Sink) int {
	switch {
	case isGotestsumDone(lines[0]):
		g.passed = 0
		out.Alert(lines[0])
	case isGotestsumPass(lines[0]) && g.size > tally.FewTests:
		g.passed++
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
	if took, rest, _ := strings.Cut(r.remark, " "); isQuickPackage(strings.Trim(took, "()")) {
		r.remark = rest
	}
	return r, r.path != "" && (r.remark == "" || r.remark[0] == '(')
}

func takeGotestsumPackages(lines []string, out *engine.Sink) int {
	results := scan.ParseRun(lines, parseGotestsumPackage)
	writePackages(results, func(packages []string) string { return paths.BraceNames(packages, "/") }, out)
	return len(results)
}

func takeGotestsumFailures(lines []string, out *engine.Sink) (n int) {
	var tests []tally.FailedTest
	for n < len(lines) && strings.HasPrefix(lines[n], "=== FAIL: ") {
		name := lines[n][len("=== FAIL: "):]
		if at := strings.LastIndex(name, " (0."); at > 0 && strings.HasSuffix(name, "s)") {
			name = name[:at]
		}
		output := testOutput(lines[n+1:], 0)
		tests = append(tests, tally.FailedTest{Name: name, Output: output})
		n += 1 + len(output)
		if n < len(lines) && lines[n] == "" {
			n++
		}
	}
	tally.WriteFailedTests(tests, func(names string) string { return "=== FAIL: " + names }, out)
	return n
}

package compress

import (
	"slices"
	"strings"
)

// gotestsum folds gotestsum's own formats. What it relays from go test is go's.
type gotestsum struct {
	passed passTally
	size   int // passing tests as far as seen
}

func startGotestsum(call) compressor { return &gotestsum{} }

func isGotestsumLine(text string) bool {
	return text == "=== Failed" || strings.HasPrefix(text, "∅  ") || isGotestsumPass(text) || isGotestsumDone(text)
}

func isGotestsumDone(text string) bool {
	return strings.HasPrefix(text, "DONE ") && strings.Contains(text, " tests") && strings.HasSuffix(text, "s")
}

func isGotestsumPass(text string) bool {
	return strings.HasPrefix(text, "PASS ") && strings.HasSuffix(text, "s)") && strings.Contains(text, ".Test")
}

func (g *gotestsum) fold(lines []string, out *sink) {
	g.size += countMatching(lines, isGotestsumPass)
	foldRecords(lines, out, g.takeTest, takeGotestsumPackages, takeGotestsumFailures)
}

func (g *gotestsum) finish(out *sink) { g.passed.report(out) }

func (g *gotestsum) takeTest(lines []string, out *sink) int {
	switch {
	case isGotestsumDone(lines[0]):
		g.passed = 0
		out.alert(lines[0])
	case isGotestsumPass(lines[0]) && g.size > fewTests:
		g.passed++
	default:
		return 0
	}
	return 1
}

// parseGotestsumPackage reads "✓  cart (8ms)" and "∅  cmd/till".
func parseGotestsumPackage(text string) (r goPackageResult, ok bool) {
	if !hasAnyPrefix(text, "✓  ", "∅  ") {
		return r, false
	}
	r.verdict, text, _ = strings.Cut(text, "  ")
	r.path, r.remark, _ = strings.Cut(text, " ")
	if took, rest, _ := strings.Cut(r.remark, " "); isQuickGoPackage(strings.Trim(took, "()")) {
		r.remark = rest
	}
	return r, r.path != "" && (r.remark == "" || r.remark[0] == '(')
}

func takeGotestsumPackages(lines []string, out *sink) int {
	var results []goPackageResult
	for _, text := range lines {
		r, ok := parseGotestsumPackage(text)
		if !ok {
			break
		}
		results = append(results, r)
	}
	for _, like := range groupInOrder(results, func(r goPackageResult) string { return r.verdict + r.remark }) {
		for some := range slices.Chunk(like, packagesPerLine) {
			paths := make([]string, len(some))
			for i, r := range some {
				paths[i] = r.path
			}
			out.put(strings.TrimSpace(some[0].verdict + " " + braceNames(paths, "/") + " " + some[0].remark))
		}
	}
	return len(results)
}

func takeGotestsumFailures(lines []string, out *sink) (n int) {
	var tests []failedTest
	for n < len(lines) && strings.HasPrefix(lines[n], "=== FAIL: ") {
		name := lines[n][len("=== FAIL: "):]
		if at := strings.LastIndex(name, " (0."); at > 0 && strings.HasSuffix(name, "s)") {
			name = name[:at]
		}
		output := goTestOutput(lines[n+1:], 0)
		tests, n = append(tests, failedTest{name, output}), n+1+len(output)
		if n < len(lines) && lines[n] == "" {
			n++
		}
	}
	writeFailedTests(tests, func(names string) string { return "=== FAIL: " + names }, out)
	return n
}

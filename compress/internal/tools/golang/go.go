package golang

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// command folds what the go command prints: builds, module changes and tests.
type command struct {
	tests     testRun
	packages  packageList
	downloads downloads
	findings  diag.Report
}

func startGo(c engine.Call) engine.Compressor {
	g := &command{tests: testRun{passed: tally.Roll{Chosen: picksTests(c)}, open: map[string]testState{}}}
	g.tests.failures.Partial = c.Fragment
	return g
}

func isGoLine(text string) bool {
	return scan.HasAnyPrefix(text, "ok  \t", "?   \t", "FAIL\t", "go: downloading ",
		"=== RUN   ", "--- PASS: ", "--- FAIL: ", "    --- PASS: ")
}

func (g *command) Fold(lines []string, out *engine.Sink) {
	g.tests.survey(lines)
	engine.FoldRecords(lines, out, g.downloads.take, g.tests.take, g.packages.take,
		takeRequirements, g.findings.Take(parseDiagnostic))
	g.tests.introduce(out) // the test that is running may never end
	g.tests.failures.Flush(out)
}

// Unfinished holds back the start of a test, whose end may be about to follow.
func (g *command) Unfinished(lines []string) int {
	logged := scan.Trailing(lines, len(lines), func(text string) bool {
		verdict, _, _ := splitTestResult(text)
		return verdict == "" && strings.HasPrefix(text, "    ")
	})
	if isTestEvent(scan.At(lines, logged-1)) {
		lines = lines[:logged]
	}
	return scan.Trailing(lines, len(lines), func(text string) bool { return text == "PASS" || isTestEvent(text) })
}

func (g *command) Finish(out *engine.Sink) {
	g.downloads.report(out)
	g.findings.Finish(out)
	g.tests.endFailures(out)
	g.tests.passed.Report(out)
	g.tests.reportOpen(out)
}

// parseDiagnostic reads a finding, or the "# package" lines above one. Vet prints two of those.
func parseDiagnostic(lines []string) (diag.Diagnostic, int) {
	headings := scan.RunLength(lines[:min(2, len(lines)-1)], scan.StartsWith("# "))
	d, n := parseFinding(lines[headings:])
	if n == 0 {
		return d, 0
	}
	if headings > 0 {
		d.Heading = lines[:headings]
	}
	return d, headings + n
}

// parseFinding reads a finding of the compiler or of vet. It asks for a
// column, since the log package prints "file.go:line: " too.
func parseFinding(lines []string) (diag.Diagnostic, int) {
	if !strings.Contains(lines[0], ".go:") {
		return diag.Diagnostic{}, 0
	}
	d, ok := diag.Split(lines[0])
	if !ok || !strings.HasSuffix(d.File, ".go") || !strings.Contains(d.Place, ":") {
		return d, 0
	}
	if strings.TrimSpace(scan.At(lines, 2)) == "^" { // a linter's excerpt
		d.Excerpt = []string{lines[1]}
		return d, 3
	}
	n := 1 + scan.RunLength(lines[1:], scan.StartsWith("\t"))
	d.Detail = lines[1:n]
	return d, n
}

// takeRequirements says the verb once for the changes that go get made.
func takeRequirements(lines []string, out *engine.Sink) int {
	for _, verb := range [...]string{"go: added ", "go: upgraded ", "go: downgraded ", "go: removed "} {
		n := scan.RunLength(lines, scan.StartsWith(verb))
		for some := range slices.Chunk(lines[:n], tally.NamesPerLine) {
			out.Put(verb + strings.ReplaceAll(strings.Join(some, ", "), verb, ""))
		}
		if n > 0 {
			return n
		}
	}
	return 0
}

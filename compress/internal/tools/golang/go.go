package golang

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// goCommand folds what the go command prints: builds, module changes and tests.
type goCommand struct {
	tests     goTests
	packages  goPackages
	downloads goDownloads
}

func startGo(c engine.Call) engine.Compressor {
	g := &goCommand{tests: goTests{nameUpTo: tally.FewTests, open: map[string]goTestState{}}}
	if c.Fragment || c.HasFlag("-run", "--run", "-test.run") {
		g.tests.nameUpTo = tally.FewChosenTests
	}
	return g
}

func isGoLine(text string) bool {
	return scan.HasAnyPrefix(text, "ok  \t", "?   \t", "FAIL\t", "=== RUN   ", "--- PASS: ", "--- FAIL: ", "    --- PASS: ", "go: downloading ")
}

func (g *goCommand) Fold(lines []string, out *engine.Sink) {
	g.tests.look(lines)
	engine.FoldRecords(lines, out, g.downloads.take, g.tests.take, g.packages.take, takeGoRequirements, diag.Take(parseGoDiagnostic))
	g.tests.introduce(out) // the test that is running may never end
}

// Unfinished holds back the start of a test, whose end may be about to follow.
func (g *goCommand) Unfinished(lines []string) int {
	n := len(lines)
	for n > 0 && (lines[n-1] == "PASS" || isGoTestEvent(lines[n-1])) {
		n--
	}
	return n
}

func (g *goCommand) Finish(out *engine.Sink) {
	g.downloads.report(out)
	g.tests.passed.Report(out)
	g.tests.reportOpen(out)
}

// parseGoDiagnostic reads a finding of the compiler or of vet. It asks for a
// column, since the log package prints "file.go:line: " too.
func parseGoDiagnostic(lines []string) (diag.Diagnostic, int) {
	if !strings.Contains(lines[0], ".go:") {
		return diag.Diagnostic{}, 0
	}
	d, ok := diag.Split(lines[0])
	if !ok || !strings.HasSuffix(d.File, ".go") || !strings.Contains(d.Place, ":") {
		return d, 0
	}
	if len(lines) > 2 && strings.TrimSpace(lines[2]) == "^" { // a linter's excerpt
		d.Excerpt = []string{"\t" + strings.TrimSpace(lines[1])}
		return d, 3
	}
	n := 1 + scan.RunLength(lines[1:], func(text string) bool { return strings.HasPrefix(text, "\t") })
	d.Detail = lines[1:n]
	return d, n
}

// takeGoRequirements says the verb once for the changes that go get made.
func takeGoRequirements(lines []string, out *engine.Sink) int {
	for _, verb := range [...]string{"go: added ", "go: upgraded ", "go: downgraded ", "go: removed "} {
		n := scan.RunLength(lines, func(text string) bool { return strings.HasPrefix(text, verb) })
		for some := range slices.Chunk(lines[:n], tally.NamesPerLine) {
			out.Put(verb + strings.ReplaceAll(strings.Join(some, ", "), verb, ""))
		}
		if n > 0 {
			return n
		}
	}
	return 0
}

package compress

import (
	"slices"
	"strings"
)

// goCommand folds what the go command prints: builds, module changes and tests.
type goCommand struct {
	tests     goTests
	packages  goPackages
	downloads goDownloads
}

func startGo(c call) compressor {
	g := &goCommand{tests: goTests{nameUpTo: fewTests, open: map[string]goTestState{}}}
	if c.Fragment || c.hasFlag("-run", "--run", "-test.run") {
		g.tests.nameUpTo = fewChosenTests
	}
	return g
}

func isGoLine(text string) bool {
	return hasAnyPrefix(text, "ok  \t", "?   \t", "FAIL\t", "=== RUN   ", "--- PASS: ", "--- FAIL: ", "    --- PASS: ", "go: downloading ")
}

func (g *goCommand) fold(lines []string, out *sink) {
	g.tests.look(lines)
	foldRecords(lines, out, g.downloads.take, g.tests.take, g.packages.take, takeGoRequirements, takeDiagnostics(parseGoDiagnostic))
	g.tests.introduce(out) // the test that is running may never end
}

// unfinished holds back the start of a test, whose end may be about to follow.
func (g *goCommand) unfinished(lines []string) int {
	n := len(lines)
	for n > 0 && (lines[n-1] == "PASS" || isGoTestEvent(lines[n-1])) {
		n--
	}
	return n
}

func (g *goCommand) finish(out *sink) {
	g.downloads.report(out)
	g.tests.passed.report(out)
	g.tests.reportOpen(out)
}

// parseGoDiagnostic reads a finding of the compiler or of vet. It asks for a
// column, since the log package prints "file.go:line: " too.
func parseGoDiagnostic(lines []string) (diagnostic, int) {
	if !strings.Contains(lines[0], ".go:") {
		return diagnostic{}, 0
	}
	d, ok := splitDiagnostic(lines[0])
	if !ok || !strings.HasSuffix(d.file, ".go") || !strings.Contains(d.place, ":") {
		return d, 0
	}
	if len(lines) > 2 && strings.TrimSpace(lines[2]) == "^" { // a linter's excerpt
		d.excerpt = []string{"\t" + strings.TrimSpace(lines[1])}
		return d, 3
	}
	n := 1 + runLength(lines[1:], func(text string) bool { return strings.HasPrefix(text, "\t") })
	d.detail = lines[1:n]
	return d, n
}

// takeGoRequirements says the verb once for the changes that go get made.
func takeGoRequirements(lines []string, out *sink) int {
	for _, verb := range [...]string{"go: added ", "go: upgraded ", "go: downgraded ", "go: removed "} {
		n := runLength(lines, func(text string) bool { return strings.HasPrefix(text, verb) })
		for some := range slices.Chunk(lines[:n], namesPerLine) {
			out.put(verb + strings.ReplaceAll(strings.Join(some, ", "), verb, ""))
		}
		if n > 0 {
			return n
		}
	}
	return 0
}

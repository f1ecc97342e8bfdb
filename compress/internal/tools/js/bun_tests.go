package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
)

type bunTest struct {
	testRun
	running bool   // between the banner and the count, where "✓" is a passing test
	file    string // the heading of the file that is being read
}

func startBunTest(c engine.Call) engine.Compressor { return &bunTest{testRun: newTestRun(c)} }

func isBunTestLine(text string) bool {
	return scan.HasAnyPrefix(text, "(pass) ", "(fail) ", "bun test v")
}

func (b *bunTest) Fold(lines []string, out *engine.Sink) {
	b.survey(lines, scan.StartsWith("(pass) ", "✓ "))
	b.expect(lines, isBunFailure)
	b.fold(lines, out, b.takeFile, b.takeRecap, b.takeLine, b.takeFailure, takeCodeFrame)
}

func (b *bunTest) passes(text string) bool {
	return strings.HasPrefix(text, "(pass) ") || b.running && strings.HasPrefix(text, "✓ ")
}

func isBunFailure(text string) bool { return scan.HasAnyPrefix(text, "(fail) ", "✗ ") }

// takeFile drops a file's heading if all that stands under it passed.
func (b *bunTest) takeFile(lines []string, out *engine.Sink) int {
	if !isBunHeading(lines[0]) {
		return 0
	}
	b.file = strings.Clone(lines[0])
	n := 1 + scan.RunLength(lines[1:], b.passes)
	switch {
	case b.keeping:
		return 0
	case b.many && b.failureEnd(lines[n:]) > 0:
		return 1 // each failure brings the heading
	case n == 1 || !startsBunSection(scan.At(lines, n+1)) || lines[n] != "":
		return 0
	}
	for _, text := range lines[1:n] {
		b.drop(text, out)
	}
	return n + 1
}

func isBunHeading(text string) bool {
	file, ok := strings.CutSuffix(text, ":")
	return ok && isScriptFile(file)
}

func isBunCount(text string) bool { return scan.AfterNumber(strings.TrimSpace(text)) == " pass" }

func startsBunSection(text string) bool { return isBunHeading(text) || isBunCount(text) }

func (b *bunTest) takeLine(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case b.passes(text):
		b.drop(text, out)
	case strings.HasPrefix(text, "bun test v"):
		b.running = true
		out.Put(text)
	case isBunFailure(text) && strings.HasPrefix(scan.At(lines, 1), "  ^ this test "):
		b.failures.Add(causes.Failure{Name: bunTestName(text), Error: lines[1]}, b.underFile(lines[:2]), out)
		return 2
	case strings.HasPrefix(text, "(fail) "), b.running && isBunFailure(text), strings.HasPrefix(text, "  ^ this test "):
		out.Alert(text)
	case isBunCount(text):
		b.running, b.file = false, ""
		b.failures.End(out)
		b.counted()
		out.Put(text)
	default:
		return 0
	}
	return 1
}

// takeRecap takes the list that names each failed test again at the end of a large run.
func (b *bunTest) takeRecap(lines []string, out *engine.Sink) int {
	if scan.AfterNumber(lines[0]) != " tests failed:" {
		return 0
	}
	b.failures.End(out)
	out.Alert(lines[0])
	list := lines[1 : 1+scan.RunLength(lines[1:], isBunFailure)]
	if !b.failures.CutList(list, out) {
		out.Alert(list...)
	}
	return 1 + len(list)
}

// takeFailure takes an error from its excerpt to the name of its test, which Bun
// prints last.
func (b *bunTest) takeFailure(lines []string, out *engine.Sink) int {
	n := b.failureEnd(lines)
	if n == 0 {
		return 0
	}
	end := n + 1 + scan.RunLength(lines[n+1:], scan.IsBlank)
	shown := append(foldFailure(lines[:n]), lines[n:end]...)
	b.failures.Add(readFailure(bunTestName(lines[n]), lines[:n]), b.underFile(shown), out)
	return end
}

// failureEnd returns where the test is named whose error starts lines, or 0.
func (b *bunTest) failureEnd(lines []string) int {
	if !isNumberedSource(scan.At(lines, 0)) {
		return 0
	}
	n := failureLength(lines, func(text string) bool {
		return isBunFailure(text) || b.passes(text) || startsBunSection(text)
	})
	if !isBunFailure(lines[n]) {
		return 0
	}
	return n
}

// underFile gives each of many failures its file's heading, since grouping moves it.
func (b *bunTest) underFile(failure []string) []string {
	if !b.many || b.file == "" {
		return failure
	}
	return append([]string{b.file}, failure...)
}

// bunTestName takes the name from "(fail) name [1.20ms]".
func bunTestName(result string) string {
	_, name, _ := strings.Cut(result, " ")
	if at := strings.LastIndex(name, " ["); at > 0 && strings.HasSuffix(name, "s]") {
		return name[:at]
	}
	return name
}

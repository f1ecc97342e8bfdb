package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

type bunTest struct {
	passTally
	failures failureLog
	running  bool // between the banner and the count, where "✓" is a passing test
}

func startBunTest(c engine.Call) engine.Compressor { return &bunTest{passTally: newPassTally(c)} }

func isBunTestLine(text string) bool {
	return scan.HasAnyPrefix(text, "(pass) ", "(fail) ", "bun test v")
}

func (b *bunTest) Fold(lines []string, out *engine.Sink) {
	b.survey(lines, scan.StartsWith("(pass) ", "✓ "))
	engine.FoldRecords(lines, out, b.takeFile, b.takeLine, b.takeFailure, takeCodeFrame)
}

func (b *bunTest) passes(text string) bool {
	return strings.HasPrefix(text, "(pass) ") || b.running && strings.HasPrefix(text, "✓ ")
}

func isBunFailure(text string) bool { return scan.HasAnyPrefix(text, "(fail) ", "✗ ") }

// takeFile drops a file's heading if all that stands under it passed.
func (b *bunTest) takeFile(lines []string, out *engine.Sink) int {
	if !isBunHeading(lines[0]) || b.keeping {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], b.passes)
	if n == 1 || !startsBunSection(scan.At(lines, n+1)) || lines[n] != "" {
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
	case strings.HasPrefix(text, "(fail) "), b.running && isBunFailure(text), strings.HasPrefix(text, "  ^ this test "):
		b.failures.skip()
		out.Alert(text)
	case isBunCount(text):
		b.running = false
		b.counted()
		out.Put(text)
	default:
		return 0
	}
	return 1
}

// takeFailure takes an error from its excerpt to the name of its test, which Bun
// prints last.
func (b *bunTest) takeFailure(lines []string, out *engine.Sink) int {
	if !isNumberedSource(lines[0]) {
		return 0
	}
	n := failureLength(lines, func(text string) bool {
		return isBunFailure(text) || b.passes(text) || startsBunSection(text)
	})
	if n == 0 || !isBunFailure(lines[n]) {
		return 0
	}
	shown := foldFailure(lines[:n])
	if note := b.failures.repeats(lines[n], shown, true); note != "" {
		out.Alert(lines[n] + " " + note)
	} else {
		out.Alert(append(shown, lines[n])...)
	}
	return n + 1
}

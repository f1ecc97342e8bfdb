package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

type vitest struct {
	passTally
	failures failureLog
	inFile   bool // under a file's line, where an indented "✓" is a passing test
	// file is the line of a file that passed, which is needed if a line below it stays.
	file tally.LazyHeading
}

func startVitest(c engine.Call) engine.Compressor { return &vitest{passTally: newPassTally(c)} }

func isVitestLine(text string) bool {
	return scan.HasAnyPrefix(text, " RUN  v", " Test Files  ", "⎯⎯⎯") || isVitestResult(text, " ✓ ")
}

// isVitestResult reports the line of a file or, in a verbose run, of a test. A
// project's name may stand before the path.
func isVitestResult(text, sign string) bool {
	rest, ok := strings.CutPrefix(text, sign)
	if !ok {
		return false
	}
	at := strings.Index(rest, " > ")
	if at < 0 {
		at = strings.LastIndex(rest, " (")
		if at < 0 || scan.LeadingDigits(rest[at+2:]) == 0 || !strings.Contains(rest[at:], " test") {
			return false
		}
	}
	file := strings.TrimSpace(rest[:at])
	return isScriptFile(scan.AfterLast(file, ' '))
}

func (v *vitest) Fold(lines []string, out *engine.Sink) {
	v.survey(lines, func(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, " "), "✓ ") })
	engine.FoldRecords(lines, out, v.takeResult, v.takeFailure, v.takeSummary, takeCodeFrame)
}

func (v *vitest) takeResult(lines []string, out *engine.Sink) int {
	text := lines[0]
	nested := v.inFile && scan.IndentOf(text) > 1
	switch sign, _, _ := strings.Cut(strings.TrimLeft(text, " "), " "); {
	case sign == "✓" && (nested || isVitestResult(text, " ✓ ")):
		v.inFile = true
		if !nested {
			v.file = ""
		}
		// A skip, a retry or a heap figure is worth its line.
		if scan.ContainsAnyOf(text, " | ", "(retry x") || strings.HasSuffix(text, "heap used") {
			v.file.Show(out)
			out.Put(text)
			break
		}
		v.drop(text, out)
		if !nested && !v.keeping {
			v.file = tally.LazyHeading(text)
		}
	case isVitestResult(text, " ❯ "), sign == "×" && (nested || isVitestResult(text, " × ")):
		v.inFile, v.file = true, ""
		out.Alert(text)
	default:
		v.inFile = nested
		return 0
	}
	return 1
}

// takeFailure takes the tests that share an error, up to the ruler that ends it.
func (v *vitest) takeFailure(lines []string, out *engine.Sink) int {
	titles := scan.RunLength(lines, scan.StartsWith(" FAIL  "))
	if titles == 0 {
		return 0
	}
	out.Alert(lines[:titles]...)
	rest := lines[titles-1:]
	n := failureLength(rest, scan.StartsWith("⎯⎯", " FAIL  "))
	if n == 0 {
		v.failures.skip()
		return titles
	}
	v.failures.write(strings.TrimPrefix(lines[0], " FAIL  "), rest[1:n], true, out)
	return titles - 1 + n
}

func (v *vitest) takeSummary(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case strings.HasPrefix(text, "⎯⎯"):
		heading := strings.Trim(text, "⎯ ")
		if heading != "" && !scan.HasEnds(heading, "[", "]") {
			out.Alert(heading + ":")
		}
		return 1 + scan.RunLength(lines[1:], scan.IsBlank)
	case strings.HasPrefix(text, "      Tests  "):
		v.counted()
		out.Alert(strings.TrimSpace(text))
	case strings.HasPrefix(text, " Test Files  "):
		out.Alert(strings.TrimSpace(text))
	case strings.HasPrefix(text, "   Duration  "):
		total, _, _ := strings.Cut(strings.TrimSpace(text), " (")
		out.Put(total)
	case strings.HasPrefix(text, "   Start at  "):
	case strings.HasPrefix(text, "    Isolate  ") && strings.Contains(text, " workers spawned"):
	case strings.HasSuffix(text, "reuses workers across files instead of one per file"):
	default:
		return 0
	}
	return 1
}

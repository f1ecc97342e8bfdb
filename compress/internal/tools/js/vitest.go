package js

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

type vitest struct {
	testRun
	inFile bool // under a file's line, where an indented "✓" is a passing test
	// file is the line of a file that passed, which is needed if a line below it stays.
	file tally.LazyHeading
}

func startVitest(c engine.Call) engine.Compressor { return &vitest{testRun: newTestRun(c)} }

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
	v.expect(lines, func(text string) bool { return vitestSign(text) == "×" })
	v.fold(lines, out, v.takeResult, v.takeFailure, v.takeSummary, takeCodeFrame)
}

func (v *vitest) Unfinished(lines []string) int {
	return causes.Unfinished(lines, scan.StartsWith(" FAIL  "), scan.StartsWith("⎯⎯"))
}

func vitestSign(text string) string {
	sign, _, _ := strings.Cut(strings.TrimLeft(text, " "), " ")
	return sign
}

// isNotablePass reports a skip, a retry or a heap figure, which is worth its line.
func isNotablePass(text string) bool {
	return scan.ContainsAnyOf(text, " | ", "(retry x") || strings.HasSuffix(text, "heap used")
}

// headsOnlyResults reports a file or suite with nothing under it but passes and failures.
func headsOnlyResults(lines []string) bool {
	depth := scan.IndentOf(lines[0])
	below := lines[1:]
	below = below[:scan.RunLength(below, func(text string) bool { return scan.IndentOf(text) > depth })]
	return len(below) > 0 && !slices.ContainsFunc(below, func(text string) bool {
		sign := vitestSign(text)
		return sign != "×" && sign != "→" && sign != "❯" && (sign != "✓" || isNotablePass(text))
	})
}

// vitestMessageLength measures the "→" lines under a failed test. A message may go
// on at the margin, which is known only if another result follows directly.
func vitestMessageLength(lines []string) (n int) {
	isResult := func(text string) bool {
		return scan.HasAnyPrefix(scan.Unindent(text), "× ", "✓ ", "↓ ", "❯ ", "→ ")
	}
	for vitestSign(scan.At(lines, n)) == "→" {
		n++
		rest := scan.RunLength(lines[n:], func(text string) bool { return text != "" && !isResult(text) })
		if isResult(scan.At(lines, n+rest)) {
			n += rest
		}
	}
	return n
}

func (v *vitest) takeResult(lines []string, out *engine.Sink) int {
	text := lines[0]
	nested := v.inFile && scan.IndentOf(text) > 1
	switch sign := vitestSign(text); {
	case sign == "✓" && (nested || isVitestResult(text, " ✓ ")):
		v.inFile = true
		if !nested {
			v.file = ""
		}
		if isNotablePass(text) {
			v.file.Show(out)
			out.Put(text)
			break
		}
		v.drop(text, out)
		if !nested && !v.keeping {
			v.file = tally.LazyHeading(text)
		}
	case isVitestResult(text, " ❯ "), sign == "❯" && nested:
		v.inFile, v.file = true, ""
		if v.failed > causes.Few && !v.keeping && headsOnlyResults(lines) {
			v.failures.Mention(text, out)
		} else {
			out.Alert(text)
		}
	case sign == "×" && (nested || isVitestResult(text, " × ")):
		v.inFile, v.file = true, ""
		n := 1 + vitestMessageLength(lines[1:])
		v.failures.MentionWhole(lines[:n], out)
		return n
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
	rest := lines[titles-1:]
	n := failureLength(rest, scan.StartsWith("⎯⎯", " FAIL  "))
	if n == 0 {
		out.Alert(lines[:titles]...)
		return titles
	}
	f, shown := readFailure("", rest[1:n]), foldFailure(rest[1:n])
	for _, title := range lines[:titles] {
		f.Name = strings.TrimPrefix(title, " FAIL  ")
		v.failures.Add(f, append([]string{title}, shown...), out)
	}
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
		v.failures.End(out)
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

package js

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

type jest struct {
	testRun
	// outside says that an indented "✓" is not Jest's: the latest line at the margin
	// was no file's. A fragment may begin under one.
	outside bool
	file    string           // the heading of the failed file that is being read
	seen    tally.ShownTexts // the failures so far, which a large run prints again
	inRecap bool
}

func startJest(c engine.Call) engine.Compressor {
	return &jest{testRun: newTestRun(c), seen: tally.ShownTexts{}}
}

func isJestLine(text string) bool {
	return strings.HasPrefix(text, "Test Suites: ") || isJestFile(text, "PASS ") || isJestFile(text, "FAIL ")
}

// isJestFile reports "PASS [project] path [(5.1 s)]". In colour the verdict is padded.
func isJestFile(text, verdict string) bool {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(text, " "), verdict)
	if !ok || strings.Contains(rest, " > ") || strings.HasSuffix(rest, " ]") { // those are Vitest's
		return false
	}
	rest, _, _ = strings.Cut(rest, " (")
	return isScriptFile(scan.AfterLast(rest, ' '))
}

func isJestPass(text string) bool {
	at := scan.IndentOf(text)
	return at >= 2 && scan.HasAnyPrefix(text[at:], "✓ ", "√ ")
}

func (j *jest) Fold(lines []string, out *engine.Sink) {
	j.survey(lines, isJestPass)
	j.expect(lines, isJestFailure)
	j.fold(lines, out, j.takeLine, j.takeFailure, takeCodeFrame)
}

func (j *jest) Unfinished(lines []string) int {
	return causes.Unfinished(lines, isJestFailure, func(text string) bool { return text != "" && text[0] != ' ' })
}

func isJestFailure(text string) bool {
	return strings.HasPrefix(text, "  ● ") && text != "  ● Console"
}

func (j *jest) takeLine(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case isJestFile(text, "PASS "):
		j.outside, j.file = false, ""
		return j.takePassedFile(lines, out)
	case isJestFile(text, "FAIL "):
		j.outside, j.file = false, strings.Clone(text)
		if !j.many || !isJestFailure(scan.At(lines, 1)) {
			out.Alert(text)
		}
	case !j.outside && scan.IndentOf(text) >= 2 && scan.HasAnyPrefix(scan.Unindent(text), "✕ ", "× "):
		j.failures.Mention(text, out)
	case text == "Summary of all failing tests":
		j.failures.End(out)
		j.inRecap = true
		if !j.failures.Grouped() {
			out.Alert(text)
		}
	case strings.HasPrefix(text, "Test Suites: "):
		j.failures.End(out)
		j.file, j.inRecap = "", false
		out.Alert(text)
	case !j.outside && isJestPass(text):
		j.drop(text, out)
	case strings.HasPrefix(text, "Tests:  "):
		j.outside = true
		j.counted()
		out.Alert(text)
	case text == "Snapshots:   0 total", text == "Ran all test suites.":
	default:
		j.outside = j.outside || text != "" && text[0] != ' '
		return 0
	}
	return 1
}

// takePassedFile keeps a file's line only if something under it stays.
func (j *jest) takePassedFile(lines []string, out *engine.Sink) int {
	below := indentedBody(lines[1:], 2)
	if scan.IndentOf(scan.At(lines, 1)) < 2 { // what follows a blank line is not this file's
		below = nil
	}
	stays := func(text string) bool { return !scan.IsBlank(text) && (j.keeping || !isJestPass(text)) }
	if slices.ContainsFunc(below, stays) || strings.Contains(lines[0], "heap size") {
		out.Put(lines[0])
		return 1
	}
	if len(below) == 0 {
		j.drop(lines[0], out)
	}
	for _, text := range below {
		if isJestPass(text) {
			j.drop(text, out)
		}
	}
	return 1 + len(below)
}

// takeFailure gives each of many failures its file's heading, since grouping moves it.
func (j *jest) takeFailure(lines []string, out *engine.Sink) int {
	if !isJestFailure(lines[0]) {
		return 0
	}
	name, title, body := strings.TrimPrefix(lines[0], "  ● "), lines[:1], indentedBody(lines[1:], 3)
	file, _, _ := strings.Cut(j.file, " (")
	if j.many && file != "" {
		title = []string{j.file, lines[0]}
	}
	if name == "Test suite failed to run" && file != "" {
		name = scan.AfterLast(file, ' ')
	}
	switch repeated := j.seen.Add(file+name) && j.inRecap; {
	case !repeated:
		j.fail(name, title, body, out)
	case !j.failures.Grouped() || !out.CutNamed(1, "failures that were printed twice"):
		out.Alert(title...)
		out.Alert(foldFailure(body)...)
	}
	return 1 + len(body)
}

package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

type jest struct {
	passTally
	failures failureLog
	// outside says that an indented "✓" is not Jest's: the latest line at the margin
	// was no file's. A fragment may begin under one.
	outside bool
}

func startJest(c engine.Call) engine.Compressor { return &jest{passTally: newPassTally(c)} }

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
	engine.FoldRecords(lines, out, j.takeLine, j.takeFailure, takeCodeFrame)
}

func (j *jest) takeLine(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case isJestFile(text, "PASS "):
		j.outside = false
		heads := scan.IndentOf(scan.At(lines, 1)) >= 2
		if heads || strings.Contains(text, "heap size") {
			out.Put(text)
		} else {
			j.drop(text, out)
		}
	case isJestFile(text, "FAIL "):
		j.outside = false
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

func (j *jest) takeFailure(lines []string, out *engine.Sink) int {
	name, ok := strings.CutPrefix(lines[0], "  ● ")
	if !ok || name == "Console" {
		return 0
	}
	body := indentedBody(lines[1:], 3)
	n := 1 + len(body)
	out.Alert(lines[0])
	j.failures.write(name, body, n < len(lines), out)
	return n
}

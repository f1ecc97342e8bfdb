package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

type playwright struct {
	testRun
	started string // the line reporter's latest test, until a count is printed
}

func startPlaywright(c engine.Call) engine.Compressor { return &playwright{testRun: newTestRun(c)} }

func isPlaywrightLine(text string) bool {
	isBanner := strings.HasPrefix(text, "Running ") && strings.Contains(text, " using ") &&
		scan.HasAnySuffix(text, " worker", " workers")
	return isBanner || isPlaywrightPass(text) || isPlaywrightProgress(text) || isPlaywrightFailure(text) ||
		strings.HasPrefix(text, "    attachment #")
}

// namesPlaywrightTest looks for "file:line:column › title".
func namesPlaywrightTest(text string) bool {
	for range 2 { // the first part may be the project
		part, rest, ok := strings.Cut(text, " › ")
		if !ok || stack.EndsInLineAndColumn(part) {
			return ok
		}
		text = rest
	}
	return false
}

func isPlaywrightPass(text string) bool {
	return scan.HasAnyPrefix(text, "  ✓ ", "  ok ") && namesPlaywrightTest(text)
}

func isPlaywrightFailure(text string) bool {
	return isNumberedFailure(text) && namesPlaywrightTest(text)
}

// isPlaywrightProgress reports "[3/20] test", which says that the test has started.
func isPlaywrightProgress(text string) bool {
	rest, ok := strings.CutPrefix(text, "[")
	return ok && strings.HasPrefix(scan.AfterNumber(rest), "/") && namesPlaywrightTest(rest)
}

func isPlaywrightCount(text string) bool {
	return scan.HasAnyPrefix(afterListNumber(text),
		" passed", " failed", " skipped", " flaky", " did not run", " interrupted")
}

func (p *playwright) Fold(lines []string, out *engine.Sink) {
	p.survey(lines, isPlaywrightPass)
	p.fold(lines, out, p.takeFailure, p.takeLine, takePlaywrightRetry, takePlaywrightAttachment, takeCodeFrame)
}

func (p *playwright) Unfinished(lines []string) int {
	ends := func(text string) bool { return text != "" && scan.IndentOf(text) < 4 }
	return causes.Unfinished(lines, isPlaywrightFailure, ends)
}

func (p *playwright) takeLine(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case isPlaywrightPass(text) && !strings.Contains(text, " (retry #"):
		p.drop(text, out)
	case isPlaywrightProgress(text):
		p.started = text
	case isPlaywrightCount(text):
		p.started = ""
		if strings.Contains(text, " passed") {
			p.counted()
		}
		p.failures.End(out)
		out.Alert(text)
		list := lines[1 : 1+scan.RunLength(lines[1:], scan.StartsWith("    "))]
		if afterListNumber(text) == " failed" && p.failures.CutList(list, out) {
			return 1 + len(list)
		}
	case strings.HasPrefix(text, "  ✘ ") && namesPlaywrightTest(text):
		p.failures.Mention(text, out)
	case strings.HasSuffix(text, "──") && namesPlaywrightTest(text):
		out.Alert(strings.TrimRight(text, "─ "))
	default:
		return 0
	}
	return 1
}

func (p *playwright) Finish(out *engine.Sink) {
	p.testRun.Finish(out)
	if p.started != "" {
		out.Alert("[the last test to start: " + p.started + "]")
	}
}

// takeFailure takes a failed test with its attachments and retries.
func (p *playwright) takeFailure(lines []string, out *engine.Sink) int {
	if !isPlaywrightFailure(lines[0]) {
		return 0
	}
	from, title := len(out.Lines), strings.TrimRight(lines[0], "─ ")
	body := indentedBody(lines[1:], 4)
	n := scan.RunLength(body, func(text string) bool {
		return !scan.HasAnyPrefix(text, "    attachment #", "    Retry #")
	})
	out.Alert(title)
	out.Alert(foldFailure(body[:n])...)
	engine.FoldRecords(body[n:], out, takePlaywrightRetry, takePlaywrightAttachment, takeCodeFrame)
	_, name, _ := strings.Cut(title, ") ")
	p.failures.Claim(readFailure(name, body[:n]), from, out)
	return 1 + len(body)
}

func takePlaywrightRetry(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(lines[0], "    Retry #") {
		return 0
	}
	out.Alert(strings.TrimRight(lines[0], "─ "))
	return 1
}

// takePlaywrightAttachment says a file's name and path on one line.
func takePlaywrightAttachment(lines []string, out *engine.Sink) int {
	heading, ok := strings.CutPrefix(lines[0], "    attachment #")
	if !ok || len(lines) < 3 {
		return 0
	}
	_, name, _ := strings.Cut(strings.TrimRight(heading, "─ "), ": ")
	path := strings.TrimSpace(lines[1])
	n := 2 + scan.RunLength(lines[2:], func(text string) bool {
		return text == "    Usage:" || scan.IsBlank(text) || strings.HasSuffix(text, " playwright show-trace "+path)
	})
	if !strings.HasPrefix(scan.At(lines, n), "    ───") {
		return 0
	}
	out.Put("    " + name + ": " + path)
	return n + 1
}

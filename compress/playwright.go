package compress

import "strings"

type playwright struct {
	jsPasses
	started string // the line reporter's latest test, until a count is printed
}

func startPlaywright(c call) compressor { return &playwright{jsPasses: newJSPasses(c)} }

func isPlaywrightLine(text string) bool {
	return strings.HasPrefix(text, "Running ") && strings.Contains(text, " using ") && hasAnySuffix(text, " worker", " workers") ||
		isPlaywrightPass(text) || isPlaywrightProgress(text) || strings.HasPrefix(text, "    attachment #") ||
		isNumberedFailure(text) && namesPlaywrightTest(text)
}

// namesPlaywrightTest looks for "file:line:column › title".
func namesPlaywrightTest(text string) bool {
	for range 2 { // the first part may be the project
		part, rest, ok := strings.Cut(text, " › ")
		if !ok || endsInLineAndColumn(part) {
			return ok
		}
		text = rest
	}
	return false
}

func isPlaywrightPass(text string) bool {
	return hasAnyPrefix(text, "  ✓ ", "  ok ") && namesPlaywrightTest(text)
}

// isPlaywrightProgress reports "[3/20] test", which says that the test has started.
func isPlaywrightProgress(text string) bool {
	rest, ok := strings.CutPrefix(text, "[")
	n := leadingDigits(rest)
	return ok && n > 0 && strings.HasPrefix(rest[n:], "/") && namesPlaywrightTest(rest)
}

func isPlaywrightCount(text string) bool {
	rest, ok := strings.CutPrefix(text, "  ")
	n := leadingDigits(rest)
	return ok && n > 0 && hasAnyPrefix(rest[n:], " passed", " failed", " skipped", " flaky", " did not run", " interrupted")
}

func (p *playwright) fold(lines []string, out *sink) {
	p.survey(lines, isPlaywrightPass)
	foldRecords(lines, out, takePlaywrightFailure, p.takeLine, takePlaywrightAttachment, takeCodeFrame)
}

func (p *playwright) takeLine(lines []string, out *sink) int {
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
		out.alert(text)
	case strings.HasPrefix(text, "  ✘ ") && namesPlaywrightTest(text):
		out.alert(text)
	case strings.HasSuffix(text, "──") && (namesPlaywrightTest(text) || strings.HasPrefix(text, "    Retry #")):
		out.alert(strings.TrimRight(text, "─ "))
	default:
		return 0
	}
	return 1
}

func (p *playwright) finish(out *sink) {
	p.jsPasses.finish(out)
	if p.started != "" {
		out.alert("last started: " + p.started)
	}
}

func takePlaywrightFailure(lines []string, out *sink) int {
	if !isNumberedFailure(lines[0]) || !namesPlaywrightTest(lines[0]) {
		return 0
	}
	out.alert(strings.TrimRight(lines[0], "─ "))
	body := indentedBody(lines[1:], 4)
	n := runLength(body, func(text string) bool { return !hasAnyPrefix(text, "    attachment #", "    Retry #") })
	out.alert(foldJSFailure(body[:n])...)
	return 1 + n
}

// takePlaywrightAttachment says a file's name and path on one line.
func takePlaywrightAttachment(lines []string, out *sink) int {
	heading, ok := strings.CutPrefix(lines[0], "    attachment #")
	if !ok || len(lines) < 3 {
		return 0
	}
	_, name, _ := strings.Cut(strings.TrimRight(heading, "─ "), ": ")
	path := strings.TrimSpace(lines[1])
	n := 2 + runLength(lines[2:], func(text string) bool {
		return text == "    Usage:" || isBlank(text) || strings.HasSuffix(text, " playwright show-trace "+path)
	})
	if n == len(lines) || !strings.HasPrefix(lines[n], "    ───") {
		return 0
	}
	out.put("    " + name + ": " + path)
	return n + 1
}

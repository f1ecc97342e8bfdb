package python

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

// pytestSelected reads how many tests will run from "collected 9 items / 2
// deselected / 7 selected" or "2 workers [9 items]".
func pytestSelected(text string) (n int) {
	words := strings.Fields(strings.ReplaceAll(text, "[", ""))
	for i := 1; i < len(words); i++ {
		if words[i] == "selected" || strings.HasPrefix(words[i], "item") {
			n, _ = strconv.Atoi(words[i-1])
		}
	}
	return n
}

// survey looks ahead for what a fragment's header would have said, and for the
// tests that xdist's workers have ended.
func (p *pytest) survey(lines []string) {
	p.ended = map[string]bool{}
	passes := 0
	for _, text := range lines {
		id, outcome := splitPytestResult(text)
		if outcome == "PASSED" {
			passes++
		}
		if id != "" && strings.HasPrefix(text, "[gw") {
			p.ended[id] = true
		}
	}
	p.expect(passes)
}

// cutPytestMeter removes the "[ 42%]" or "[ 3/27]" that ends a line of progress.
func cutPytestMeter(text string) (before string, ok bool) {
	if !strings.HasSuffix(text, "]") {
		return text, false
	}
	at := strings.LastIndex(text, " [")
	if at < 0 || !strings.ContainsAny(text[at:], "%/") || strings.Trim(text[at+2:], " 0123456789%/") != "]" {
		return text, false
	}
	return text[:at], true
}

// splitPytestResult parses a test's line under -v, with or without xdist.
func splitPytestResult(text string) (id, outcome string) {
	if !strings.Contains(text, "::") {
		return "", ""
	}
	text, _ = cutPytestMeter(text)
	text = strings.TrimRight(text, " ")
	if strings.HasPrefix(text, "[gw") {
		_, text, _ = strings.Cut(text, "] ")
		if strings.HasPrefix(text, "[") {
			_, text, _ = strings.Cut(text, "] ")
		}
		outcome, id, _ = strings.Cut(text, " ")
		if isPytestID(id) {
			return id, outcome
		}
		return "", ""
	}
	for _, word := range [...]string{" PASSED", " FAILED", " ERROR", " SKIPPED", " XFAIL", " XPASS"} {
		if at := strings.LastIndex(text, word); at > 0 && isPytestID(text[:at]) {
			return text[:at], text[at+1:]
		}
	}
	return "", ""
}

// isPytestID reports "file.py::name" and "file.py::name[any parameters]".
func isPytestID(text string) bool {
	name, _, parametrised := strings.Cut(text, "[")
	closed := !parametrised || strings.HasSuffix(text, "]")
	return closed && strings.Contains(name, ".py::") && !strings.Contains(name, " ")
}

func (p *pytest) takeProgress(lines []string, out *engine.Sink) int {
	text := lines[0]
	if p.ended[strings.TrimRight(text, " ")] || strings.HasPrefix(text, "scheduling tests via ") {
		return 1
	}
	if id, outcome := splitPytestResult(text); id != "" {
		switch {
		case outcome == "FAILED" || outcome == "ERROR":
			p.failures.Mention(id+" "+outcome, out)
		case outcome != "PASSED" || !p.drop(1):
			out.Put(id + " " + outcome)
		}
		return 1
	}
	before, metered := cutPytestMeter(text)
	if !metered || p.section == pytestOther {
		return 0
	}
	shown := strings.TrimRight(before, " ")
	file, marks, named := strings.Cut(shown, " ")
	if !named {
		file, marks = "", shown
	}
	if strings.Trim(marks, ".sxXFER") != "" || named && !strings.Contains(file, ".") {
		return 0
	}
	// The marks of a full line go on in the next, which does not name the file again.
	continues := named && shown == before && !pytestFilePasses(lines[1:])
	onlyPasses := !continues && strings.Trim(marks, ".") == ""
	switch {
	case strings.ContainsAny(marks, "FE"):
		p.failures.Mention(shown, out)
	case shown != "" && (!onlyPasses || !p.drop(len(marks))):
		out.Put(shown)
	}
	return 1
}

// pytestFilePasses reports whether the rest of a file's marks are in sight, and all passes.
func pytestFilePasses(lines []string) bool {
	n := scan.RunLength(lines, func(text string) bool {
		marks, metered := cutPytestMeter(text)
		return metered && strings.Trim(marks, ". ") == ""
	})
	if n == len(lines) {
		return false
	}
	first, _, _ := strings.Cut(lines[n], " ")
	return lines[n] == "" || strings.HasSuffix(first, ".py")
}

// takeSummary folds the lines of the short test summary.
func (p *pytest) takeSummary(lines []string, out *engine.Sink) int {
	passed := scan.ParseRun(lines, func(text string) (string, bool) {
		id, ok := strings.CutPrefix(text, "PASSED ")
		return id, ok && isPytestID(id)
	})
	if len(passed) > 0 {
		out.Put(joinPytestIDs("PASSED ", passed)...)
		return len(passed)
	}
	text := lines[0]
	if !scan.HasAnyPrefix(text, "FAILED ", "ERROR ") {
		return 0
	}
	head, message, _ := strings.Cut(text, " - ")
	_, id, _ := strings.Cut(head, " ")
	if !isPytestID(id) {
		return 0
	}
	// pytest clips the message to the terminal's width; the whole of it stands above.
	if p.explained && strings.HasSuffix(message, "...") {
		text = head
	}
	switch {
	case p.explained && p.traced:
		p.failures.Mention(text, out)
	case p.failures.Partial && !p.failures.Grouped():
		out.Alert(text)
	default:
		p.listFailure(id, message, text, out)
	}
	return 1
}

// listFailure takes a line of the short summary as all that is known of a failure.
func (p *pytest) listFailure(id, message, text string, out *engine.Sink) {
	if p.traced && !p.listing {
		p.failures.End(out) // or those with a traceback would be counted twice
	}
	p.listing = true
	file, _, _ := strings.Cut(id, "::")
	p.failures.Add(causes.Failure{Name: id, Error: message, Place: file}, []string{text}, out)
}

// joinPytestIDs names a file or class once for the neighbouring tests in it.
func joinPytestIDs(label string, ids []string) (lines []string) {
	scope := ""
	for i, id := range ids {
		name, _, _ := strings.Cut(id, "[")
		own := name[:strings.LastIndex(name, "::")+1]
		switch last := len(lines) - 1; {
		case i > 0 && id == ids[i-1]:
		case own != "" && own == scope && len(lines[last]) < paths.NameLineWidth:
			lines[last] += ", " + id[len(own)+1:]
		default:
			lines, scope = append(lines, label+id), own
		}
	}
	return lines
}

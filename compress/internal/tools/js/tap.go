package js

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// tap folds the Test Anything Protocol.
type tap struct {
	passTally
	latest int // the number of the latest test
}

func startTAP(c engine.Call) engine.Compressor { return &tap{passTally: newPassTally(c)} }

func isTAPLine(text string) bool {
	if scan.HasAnyPrefix(text, "TAP version ", "# Subtest: ", "ok 1 ") {
		return true
	}
	_, name, ok := splitTAPResult(text, "ok ")
	return ok && strings.HasPrefix(name, " - ")
}

func splitTAPResult(text, verdict string) (number int, name string, ok bool) {
	rest, ok := strings.CutPrefix(scan.Unindent(text), verdict)
	if !ok {
		return 0, "", false
	}
	n := scan.LeadingDigits(rest)
	number, err := strconv.Atoi(rest[:n])
	return number, rest[n:], err == nil && (n == len(rest) || rest[n] == ' ')
}

func (t *tap) Fold(lines []string, out *engine.Sink) {
	t.survey(lines, func(text string) bool { return strings.HasPrefix(scan.Unindent(text), "ok ") })
	engine.FoldRecords(lines, out, takeTAPHeading, t.takePass, t.takeFailure, t.takeNodeCounts("# "))
}

// takeTAPHeading drops the announcement of a test whose result follows at once.
func takeTAPHeading(lines []string, _ *engine.Sink) int {
	name, ok := strings.CutPrefix(scan.Unindent(lines[0]), "# Subtest: ")
	next := scan.At(lines, 1)
	if ok && strings.HasSuffix(next, " - "+name) && scan.HasAnyPrefix(scan.Unindent(next), "ok ", "not ok ") {
		return 1
	}
	return 0
}

func (t *tap) takePass(lines []string, out *engine.Sink) int {
	number, name, ok := splitTAPResult(lines[0], "ok ")
	// A script's "ok 200 https://…" is out of sequence.
	inSequence := number == 1 || number == t.latest+1
	if !ok || !inSequence && !strings.HasPrefix(name, " - ") {
		return 0
	}
	t.latest = number
	n := 1 + scan.RunLength(lines[1:], isTAPFiller)
	if n > 1 && strings.TrimSpace(lines[n-1]) != "..." {
		out.Put(lines[0]) // its block says more, or has not ended
		return 1
	}
	if strings.Contains(name, " # ") && !strings.Contains(name, " # time=") { // SKIP or TODO
		out.Put(lines[0])
	} else {
		t.drop(lines[0], out)
	}
	return n
}

// isTAPFiller reports the lines that Node gives every test's YAML block.
func isTAPFiller(text string) bool {
	at := scan.IndentOf(text)
	text = text[at:]
	isFixed := text == "---" || text == "..." || text == "type: 'test'" || text == "type: 'suite'"
	return at >= 2 && (isFixed || strings.HasPrefix(text, "duration_ms: "))
}

func (t *tap) takeFailure(lines []string, out *engine.Sink) int {
	number, _, ok := splitTAPResult(lines[0], "not ok ")
	if !ok {
		return 0
	}
	t.latest = number
	depth := scan.IndentOf(lines[0]) + 2
	body := indentedBody(lines[1:], depth)
	shown := lines[:1:1]
	inStack := false
	for _, text := range body {
		at := scan.IndentOf(text)
		switch {
		case at == depth && isTAPFiller(text):
			continue
		case at == depth:
			inStack = text[at:] == "stack: |-"
		case inStack && !strings.HasPrefix(text[at:], "at "):
			// Node leaves out the word by which a frame is known.
			if _, isFrame := stack.NodeFrameLibrary(text[at:]); isFrame {
				text = text[:at] + "at " + text[at:]
			}
		}
		shown = append(shown, text)
	}
	out.Alert(stack.Fold(shown)...)
	return 1 + len(body)
}

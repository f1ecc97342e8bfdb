package python

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
)

type pytestSection uint8

const (
	pytestUnknown pytestSection = iota // the tests' progress, or anywhere in a fragment
	pytestHeader
	pytestFailures
	pytestWarnings
	pytestOther
)

// pytest folds a run section by section.
type pytest struct {
	passTally
	section   pytestSection
	captured  bool            // within a test's own output
	explained bool            // a section of tracebacks was shown
	fullTrace bool            // every frame was asked for
	setting   []string        // the header's facts, shown only if something goes wrong
	ended     map[string]bool // the tests in this batch that xdist's workers have ended
	headed    bool            // failures have headings, as in every style but --tb=line
	traced    bool            // a failure was shown, of which the short summary only repeats the name
	listing   bool            // the short summary stands in for failures that were not shown
	failures  causes.Set
}

func startPytest(c engine.Call) engine.Compressor {
	return &pytest{
		passTally: passTally{chosen: picksTests(c)},
		fullTrace: c.HasFlag("--full-trace"),
		failures:  causes.Set{Partial: c.Fragment},
	}
}

func isPytestLine(text string) bool {
	if strings.HasSuffix(text, "%]") {
		return strings.Contains(text, ".py::") || strings.Contains(text, ".py .")
	}
	if !strings.HasPrefix(text, "==") {
		return false
	}
	_, title := splitPytestRule(text)
	return slices.Contains(
		[]string{"test session starts", "short test summary info", "FAILURES", "warnings summary"}, title)
}

func (p *pytest) Fold(lines []string, out *engine.Sink) {
	p.survey(lines)
	engine.FoldRecords(lines, out, p.takeRule, p.takeInSection)
	p.failures.Flush(out)
}

func (p *pytest) Finish(out *engine.Sink) {
	p.failures.End(out)
	p.passTally.Finish(out)
}

// Unfinished holds back a failure whose end is not in sight.
func (p *pytest) Unfinished(lines []string) int {
	return causes.Unfinished(lines, startsPytestFailure, endsPytestFailure)
}

func (p *pytest) takeInSection(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case p.captured:
		if isPytestTotal(text) { // -q draws no rule before it
			return p.takeTotal(text, out)
		}
		return 0
	case p.section == pytestHeader && p.takeHeader(text, out):
		if p.section != pytestHeader {
			return 1 + scan.RunLength(lines[1:], scan.IsBlank)
		}
		return 1
	case isPytestTotal(text):
		return p.takeTotal(text, out)
	case p.section == pytestWarnings:
		return takePytestWarnings(lines, out)
	case p.section == pytestFailures:
		if n := p.takeLineFailure(lines, out); n > 0 {
			return n
		}
		return p.takeTraceback(lines, out)
	case isPytestSeparator(text), strings.Contains(text, ".py:") && isPytestFrame(lines):
		p.section = pytestFailures // a fragment began inside a traceback
		return p.takeTraceback(lines, out)
	}
	if n := p.takeSummary(lines, out); n > 0 {
		return n
	}
	return p.takeProgress(lines, out)
}

// splitPytestRule parses a title that is centred in a line of one character.
func splitPytestRule(text string) (char byte, title string) {
	if len(text) < 40 || strings.IndexByte("=_-!", text[0]) < 0 {
		return 0, ""
	}
	rest := strings.TrimLeft(text, text[:1])
	inner := strings.TrimRight(rest, text[:1])
	left, right := len(text)-len(rest), len(rest)-len(inner)
	centred := right == left || right == left+1
	if !centred || len(inner) < 3 || !scan.HasEnds(inner, " ", " ") || isPytestSeparator(text) {
		return 0, ""
	}
	return text[0], inner[1 : len(inner)-1]
}

// isPytestSeparator reports the line between two frames of a traceback.
func isPytestSeparator(text string) bool {
	return strings.HasPrefix(text, "_ _ _ _ _ _ _ _ ") && strings.Trim(text, "_ ") == ""
}

func (p *pytest) takeRule(lines []string, out *engine.Sink) int {
	char, title := splitPytestRule(lines[0])
	if char == 0 {
		return 0
	}
	edge := strings.Repeat(lines[0][:1], 3)
	short := edge + " " + title + " " + edge
	switch {
	case char == '=' && isPytestTotal(title):
		return p.takeTotal(title, out)
	case char == '=':
		p.enter(title, short, out)
	case char == '_' && (p.section == pytestFailures || p.section == pytestUnknown):
		p.section, p.captured = pytestFailures, false
		return 1 + p.takeFailure(title, lines[1:], out)
	case char == '-' && strings.HasPrefix(title, "Captured "):
		p.captured = true
		out.Put(short)
	case char == '!':
		out.Alert(short)
	default:
		out.Put(short)
	}
	return 1
}

func (p *pytest) enter(title, heading string, out *engine.Sink) {
	p.section, p.captured = pytestOther, false
	switch {
	case title == "test session starts":
		p.section, p.setting = pytestHeader, nil
		return
	case title == "FAILURES" || title == "ERRORS":
		p.section, p.explained = pytestFailures, true
		p.showSetting(out)
	case strings.HasPrefix(title, "warnings summary"):
		p.section = pytestWarnings
	case title == "short test summary info" && p.explained && p.traced:
		p.failures.Mention(heading, out) // it goes if its list goes
		return
	}
	out.Put(heading)
}

var pytestTotal = scan.Lazy(`^(?:no tests ran|` +
	`\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?)(?:, \d+ [a-z ]+)*)` +
	` in [\d.]+(?:s| seconds)(?: \([\d:]+\))?$`)

func isPytestTotal(text string) bool {
	mayBe := scan.LeadingDigits(text) > 0 || strings.HasPrefix(text, "no ") // spares most lines the pattern
	return mayBe && scan.HasAnySuffix(text, "s", ")") && pytestTotal.Matches(text)
}

// takeTotal ends a run: another may follow in the same output.
func (p *pytest) takeTotal(text string, out *engine.Sink) int {
	if strings.HasPrefix(text, "no tests") {
		p.showSetting(out)
	}
	p.failures.Restart(out)
	out.Alert(text)
	*p = pytest{
		passTally: passTally{chosen: p.chosen},
		fullTrace: p.fullTrace,
		ended:     p.ended,
		failures:  p.failures,
	}
	return 1
}

func (p *pytest) showSetting(out *engine.Sink) {
	if len(p.setting) > 0 {
		out.Put(strings.Join(p.setting, ", "))
		p.setting = nil
	}
}

func (p *pytest) takeHeader(text string, out *engine.Sink) bool {
	switch {
	case strings.HasPrefix(text, "platform ") && strings.Contains(text, ", pytest-"):
		_, versions, _ := strings.Cut(text, " -- ")
		versions, interpreter, _ := strings.Cut(versions, " -- ")
		versions, _, _ = strings.Cut(versions, ", pluggy-")
		p.remember(versions)
		p.remember(interpreter)
	case scan.HasAnyPrefix(text, "rootdir: ", "configfile: ", "testpaths: "):
		p.remember(text)
	case scan.HasAnyPrefix(text, "cachedir: ", "plugins: ", "timeout method: ", "timeout func_only: ", "created: "):
	case scan.HasAnyPrefix(text, "collected ", "collecting ... collected "),
		strings.Contains(text, " workers [") && strings.HasSuffix(text, "]"):
		p.section = pytestUnknown
		p.chosen = p.chosen || strings.Contains(text, " deselected")
		p.expect(pytestSelected(text))
		out.Put(strings.TrimPrefix(text, "collecting ... "))
	default:
		return false
	}
	return true
}

func (p *pytest) remember(fact string) {
	const most = 8
	if fact != "" && len(p.setting) < most {
		p.setting = append(p.setting, fact)
	}
}

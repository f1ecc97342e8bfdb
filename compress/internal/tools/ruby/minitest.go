package ruby

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// minitestName is a class and its method, or a spec's description and its numbered example.
const minitestName = `(?:[A-Z][\w:]*#test_|[^=]+#test_\d{4}_)[^=]*`

var (
	// The groups are a test's whole seconds and its verdict. A line into which the test printed does not match.
	minitestResult   = scan.Lazy(`^` + minitestName + ` = (\d+)\.\d\d s = ([.FES])$`)
	minitestHeading  = scan.Lazy(`^ *(\d+\) )?(Failure|Error|Skipped):$`)
	minitestTitle    = scan.Lazy(`^(.*#test_.*?)(?: \[([^\[\]]+:\d+)\])?:$`)
	minitestFinished = scan.Lazy(`^(Finished in [\d.]+s), [\d.]+ runs/s, [\d.]+ assertions/s\.$`)
	minitestTotal    = scan.Lazy(`^\d+ runs, \d+ assertions, \d+ failures, \d+ errors, \d+ skips$`)
	railsRerun       = scan.Lazy(`^(?:(?:bin/)?rails test|bin/test) \S+:\d+$`)
)

// minitest folds two layouts. Its own numbers the failures at the end of a run. That
// of Rails prints each one as it happens, and closes it with a command that runs it again.
type minitest struct {
	failures  causes.Set
	passes    tally.Roll
	printed   bool // the line before may be a test's own output
	allFrames bool
}

func startMinitest(c engine.Call) engine.Compressor {
	chosen := c.Fragment || slices.ContainsFunc(c.BehindScript().Args, scan.StartsWith("-n", "--name"))
	return &minitest{
		failures: causes.Set{Partial: c.Fragment}, passes: tally.Roll{Chosen: chosen}, allFrames: asksForFrames(c),
	}
}

func isMinitestLine(text string) bool {
	return text == "# Running:" || isMinitestTotal(text) || minitestVerdict(text) != ""
}

func isMinitestPass(text string) bool { return strings.HasSuffix(text, " s = .") }

func isMinitestTotal(text string) bool {
	return strings.HasSuffix(text, " skips") && minitestTotal.Matches(text)
}

func isMinitestHeading(text string) bool {
	return scan.HasAnySuffix(text, "Failure:", "Error:", "Skipped:") && minitestHeading.Matches(text)
}

func isRailsRerun(text string) bool {
	return scan.HasAnyPrefix(text, "rails test ", "bin/") && railsRerun.Matches(text)
}

// minitestVerdict returns ".", "F", "E" or "S" for a line of a verbose run, or "".
func minitestVerdict(text string) string {
	if !strings.Contains(text, " s = ") {
		return ""
	}
	return scan.At(minitestResult.Groups(text), 2)
}

func (m *minitest) Fold(lines []string, out *engine.Sink) {
	m.passes.Expect(scan.CountMatching(lines, isMinitestPass))
	engine.FoldRecords(lines, out, m.take)
	m.failures.Flush(out)
}

func (m *minitest) Finish(out *engine.Sink) {
	m.failures.End(out)
	m.passes.Report(out)
}

// Unfinished holds back a failure whose end is not in sight.
func (m *minitest) Unfinished(lines []string) int {
	return causes.Unfinished(lines, isMinitestHeading, func(text string) bool {
		return isRailsRerun(text) || isMinitestTotal(text)
	})
}

// take folds one record, and notes whether it was a line that minitest did not write.
func (m *minitest) take(lines []string, out *engine.Sink) int {
	for _, take := range []engine.Taker{m.takeFailure, m.takeResult, m.takeRunLine} {
		if n := take(lines, out); n > 0 {
			m.printed = false
			return n
		}
	}
	m.printed = lines[0] != "" && !isMinitestPass(lines[0])
	return 0
}

func (m *minitest) takeResult(lines []string, out *engine.Sink) int {
	text := lines[0]
	switch minitestVerdict(text) {
	case "":
		return 0
	case "F", "E":
		m.failures.Mention(text, out)
	case "S":
		out.Put(text)
	default:
		// Rails names a test below what it printed, which would otherwise seem to be the next one's.
		slow := minitestResult.Groups(text)[1] != "0"
		if m.printed || slow || !m.passes.Drop(1) {
			out.Put(text)
		}
	}
	return 1
}

// takeRunLine folds the lines that open and close a run, with the blank lines around them.
func (m *minitest) takeRunLine(lines []string, out *engine.Sink) int {
	n := blankBefore(lines)
	switch text := scan.At(lines, n); {
	case text == "# Running:":
		m.failures.Restart(out)
	case strings.HasPrefix(text, "Finished in ") && minitestFinished.Matches(text):
		m.passes.Report(out)
		out.Put(minitestFinished.Groups(text)[1])
	case isMinitestTotal(text):
		m.Finish(out)
		out.Alert(text)
		return n + 1
	case text == "Failed tests:" && isRailsRerun(scan.At(lines, n+2)):
		return n + 2 + m.takeReruns(text, lines[n+2:], out)
	default:
		return 0
	}
	return n + 1 + blankBefore(lines[n+1:])
}

// blankBefore counts the empty lines, at most two, that minitest puts before a record.
func blankBefore(lines []string) int {
	return scan.RunLength(lines[:min(2, len(lines))], func(text string) bool { return text == "" })
}

// takeReruns folds the list with which rails test --defer-output ends.
func (m *minitest) takeReruns(heading string, lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, isRailsRerun)
	out.Alert(heading)
	if !m.failures.CutList(lines[:n], out) {
		out.Alert(lines[:n]...)
	}
	return n
}

// announcesFailure reports the progress marks, or the verbose line, that Rails prints just before a failure.
func announcesFailure(text string) bool {
	onlyMarks := strings.Trim(text, ".FES") == ""
	return scan.HasAnySuffix(text, "F", "E", "S") && (onlyMarks || minitestVerdict(text) != "")
}

// takeFailure folds a failure, an error or a skip. Its heading and its test's name become one line.
func (m *minitest) takeFailure(lines []string, out *engine.Sink) int {
	at := 0
	if announcesFailure(lines[0]) {
		at++
	}
	at += blankBefore(lines[at:])
	if !isMinitestHeading(scan.At(lines, at)) {
		return 0
	}
	heading, title := minitestHeading.Groups(lines[at]), minitestTitle.Groups(scan.At(lines, at+1))
	if title == nil {
		return 0
	}
	numbered, kind := heading[1] != "", heading[2]
	body, n, ended := readMinitestBody(lines[at+2:], numbered)
	f := causes.Failure{Name: title[1], Place: title[2], Error: minitestError(body), Unended: !ended}
	if f.Place == "" {
		f.Place = projectPlace(body)
	}
	if !m.allFrames {
		body = stack.FoldWith(body, parseFrame)
	}
	shown := append([]string{kind + ": " + title[0]}, body...)
	if kind == "Skipped" {
		out.Put(shown...)
	} else {
		m.failures.Add(f, shown, out)
	}
	return at + 2 + n
}

// readMinitestBody returns what follows a failure's title, how many lines that took, and whether its end was seen.
func readMinitestBody(lines []string, numbered bool) (body []string, n int, ended bool) {
	n = scan.RunLength(lines, func(text string) bool {
		return !isMinitestHeading(text) && !isMinitestTotal(text) && (numbered || !isRailsRerun(text))
	})
	if n == len(lines) {
		return lines, n, false
	}
	body = lines[:scan.Trailing(lines[:n], n, func(text string) bool { return text == "" })]
	if numbered || !isRailsRerun(lines[n]) {
		return body, n, numbered
	}
	return slices.Concat(body, lines[n:n+1]), n + 1 + blankBefore(lines[n+1:]), true
}

// minitestError says in one line what went wrong. For a diff that is its first changed line.
func minitestError(body []string) string {
	first, second := scan.At(body, 0), strings.TrimSpace(scan.At(body, 1))
	if first == "--- expected" && second == "+++ actual" {
		if at := slices.IndexFunc(body[2:], scan.StartsWith("-", "+")); at >= 0 {
			return body[2+at]
		}
	}
	if strings.HasPrefix(second, "Actual: ") {
		return first + " " + second
	}
	return first
}

// projectPlace returns "file:line" of the innermost frame in the project, or "".
func projectPlace(lines []string) string {
	for _, text := range lines {
		if place := framePlace(text); place != "" && libraryOf(place) == "" {
			return place
		}
	}
	return ""
}

package php

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// phpunit reads PHPUnit 9 to 11. This file has the default report; those of
// --testdox and --debug have files of their own.
type phpunit struct {
	failures causes.Set
	roll     tally.Roll
	state    string // what is known of the tests that roll dropped
	failing  bool   // the numbered list that follows is one of errors or failures
	timed    bool   // this batch holds the end of the tests, so their progress is past

	testdoxLines tally.NameSet // what TestDox has said, and its summary would repeat
	summarising  bool          // that summary has begun
}

var (
	progressLine = scan.Lazy(`^[.EFWRSIDN]+ +\d+ / \d+ \( *\d+%\)$`)
	listHeading  = scan.Lazy(`^(?:There (?:was|were) \d+|\d+ tests? triggered \d+) ([\w ]+?)s?:$`)
	listedTest   = scan.Lazy(`^\d+\) ([\w\\]+::\w+(?:$| with data |[#@]).*|[A-Z][\w\\]*Test|/.*\.phpt)$`)
	verdictLine  = scan.Lazy(`^(?:(?:ERRORS|FAILURES|WARNINGS|OK, but .*)!|OK \(\d+ tests?, \d+ assertions?\))$`)
)

func startPHPUnit(c engine.Call) engine.Compressor {
	return &phpunit{
		failures:     causes.Set{Partial: c.Fragment},
		roll:         tally.Roll{Chosen: c.Fragment || c.BehindScript().HasFlag("--filter", "--group")},
		state:        "passing",
		testdoxLines: tally.NameSet{},
	}
}

func phpunitMachine(c engine.Call) bool { return c.HasFlag("--teamcity") }

func isPHPUnitLine(text string) bool {
	return isBanner(text) || isTiming(text) || strings.HasPrefix(text, "PHPUnit Started (PHPUnit ") ||
		strings.HasPrefix(text, "#") && scan.ContainsAnyOf(text, "): PHPUnit\\")
}

func isBanner(text string) bool {
	return scan.HasEnds(text, "PHPUnit ", " by Sebastian Bergmann and contributors.")
}

func isTiming(text string) bool {
	return scan.HasEnds(text, "Time: ", "B") && strings.Contains(text, ", Memory: ")
}

func (p *phpunit) Fold(lines []string, out *engine.Sink) {
	p.roll.Expect(scan.CountMatching(lines, scan.StartsWith(testdoxPass, debugStart, eventStart)))
	p.timed = slices.ContainsFunc(lines, isTiming)
	engine.FoldRecords(lines, out, p.takeLine, p.takeListed, takeTrace,
		p.takeClass, p.takeResult, p.takeSummary, p.takeDebugPair, p.takeTestEvents, takeRunnerEvent)
	p.failures.Flush(out)
}

func (p *phpunit) Finish(out *engine.Sink) {
	p.failures.End(out)
	p.roll.ReportAs(p.state, out)
}

func (p *phpunit) Unfinished(lines []string) int {
	starts := func(text string) bool {
		return listedTest.Matches(text) || scan.HasAnyPrefix(text, testdoxFailure, eventStart)
	}
	ends := func(text string) bool {
		return scan.HasAnyPrefix(text, testdoxPass, eventFinish) || verdictLine.Matches(text)
	}
	return causes.Unfinished(lines, starts, ends)
}

// takeLine takes the lines that frame a run, each with the blank lines after it.
func (p *phpunit) takeLine(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case isBanner(text):
		p.failing, p.summarising = false, false
		out.Put(text)
	case isTiming(text):
		out.Put(text)
	case p.timed && progressLine.Matches(text):
	case text == "--" && scan.At(lines, 1) == "" && listHeading.Matches(scan.At(lines, 2)):
	case listHeading.Matches(text):
		p.endList(out)
		p.failing = slices.Contains([]string{"error", "failure"}, listHeading.Groups(text)[1])
		out.Alert(text)
	case verdictLine.Matches(text):
		p.endList(out)
		p.roll.Counted()
		out.Alert(text)
	case strings.HasPrefix(text, "Tests: ") && strings.Contains(text, ", Assertions: "):
		out.Alert(text)
		return 1
	case strings.HasPrefix(text, "PHPUnit Finished (Shell Exit Code: "):
		p.Finish(out)
		out.Alert(text)
		return 1
	default:
		return 0
	}
	return 1 + scan.RunLength(lines[1:], scan.IsBlank)
}

// endList counts each list apart, so that no error comes to stand under the heading of the failures.
func (p *phpunit) endList(out *engine.Sink) {
	p.failures.Restart(out)
	p.failing = false
}

// takeListed takes a numbered error or failure, which runs up to the next one or the end of its list.
func (p *phpunit) takeListed(lines []string, out *engine.Sink) int {
	if !p.failing || !listedTest.Matches(lines[0]) {
		return 0
	}
	n := 1
	for n < len(lines) && !endsListed(lines[n-1], lines[n:]) {
		n++
	}
	failure := lines[:scan.Trailing(lines[:n], n, scan.IsBlank)]
	name, _, _ := strings.Cut(listedTest.Groups(lines[0])[1], " (") // the values of a data set follow
	f := readFailure(name, failure[1:])
	f.Unended = n == len(lines)
	p.failures.Add(f, stack.FoldWith(failure, parseFrame), out)
	return n
}

func endsListed(previous string, rest []string) bool {
	isRule := rest[0] == "--" && scan.At(rest, 1) == ""
	return previous == "" &&
		(isRule || listedTest.Matches(rest[0]) || listHeading.Matches(rest[0]) || verdictLine.Matches(rest[0]))
}

package php

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
)

// With --debug, PHPUnit 9 says when each test starts and ends. Later versions print a log of events instead.
const (
	debugStart  = "Test '"
	eventStart  = "Test Preparation Started ("
	eventFinish = "Test Finished ("
)

var (
	// routineEvent is what happens to every test that goes well.
	routineEvent = scan.Lazy(`^(?:Test Prepared|Assertion Succeeded|(?:Mock Object|Test Stub) Created) \(.*\)$`)
	// runnerEvent is a step of the run that is no test's.
	runnerEvent = scan.Lazy(`^(?:Event Facade Sealed|Test Suite Sorted|Test Suite (?:Started|Finished) \(.*\)|` +
		`Test Runner (?:Configured|Started|Finished|Execution Finished))$`)
	hookCalled   = scan.Lazy(`^` + hooks + ` Method Called \(.*\)$`)
	hookFinished = scan.Lazy(`^` + hooks + ` Method Finished(?: for \S+)?:$`)
	hookName     = scan.Lazy(`^- [\w\\]+::\w+$`)
)

const hooks = `(?:(?:Before|After) (?:First |Last )?Test|(?:Pre|Post) Condition|Data Provider)`

// takeDebugPair drops a test of PHPUnit 9 that started and ended, which says nothing of how it went.
func (p *phpunit) takeDebugPair(lines []string, out *engine.Sink) int {
	test, started := strings.CutSuffix(lines[0], "' started")
	if !started || !strings.HasPrefix(test, debugStart) || scan.At(lines, 1) != test+"' ended" {
		return 0
	}
	next := scan.At(lines, 2)
	printed := next != "" && !strings.HasPrefix(next, debugStart)
	if !printed && p.roll.Drop(1) {
		p.state = "finished"
	} else {
		out.Put(lines[1])
	}
	return 2
}

// takeTestEvents takes the events of one test. Of a test that never finished, all stay.
func (p *phpunit) takeTestEvents(lines []string, out *engine.Sink) int {
	test, ok := strings.CutPrefix(lines[0], eventStart)
	if !ok {
		return 0
	}
	end := 1 + slices.IndexFunc(lines[1:], scan.StartsWith(eventStart, eventFinish))
	if lines[end] != eventFinish+test {
		return 0
	}
	news := withoutRoutine(lines[1:end])
	if !strings.Contains(scan.At(news, 0), "("+strings.TrimSuffix(test, ")")) {
		news = slices.Concat(lines[:1], news) // something must name the test
	}
	failedAt := slices.IndexFunc(news, scan.StartsWith("Test Failed ("+test, "Test Errored ("+test))
	switch {
	case failedAt >= 0:
		p.failures.Add(causes.Failure{Name: strings.TrimSuffix(test, ")"), Error: scan.At(news, failedAt+1)}, news, out)
	case len(news) == 1 && news[0] == "Test Passed ("+test && p.roll.IsLong():
		p.roll.Drop(1)
	default:
		out.Put(news...)
	}
	return end + 1
}

func withoutRoutine(events []string) (news []string) {
	for len(events) > 0 {
		n := hookLength(events)
		if n == 0 && !routineEvent.Matches(events[0]) {
			news = append(news, events[0])
		}
		events = events[max(n, 1):]
	}
	return news
}

// hookLength measures the calls of methods such as setUp, if they are seen to have finished.
func hookLength(events []string) int {
	n := scan.RunLength(events, hookCalled.Matches)
	if !hookFinished.Matches(scan.At(events, n)) {
		return 0
	}
	return n + 1 + scan.RunLength(events[n+1:], hookName.Matches)
}

// takeRunnerEvent drops a step after which the run is seen to go on.
func takeRunnerEvent(lines []string, _ *engine.Sink) int {
	n := hookLength(lines)
	if runnerEvent.Matches(lines[0]) {
		n = 1
	}
	next := scan.At(lines, n)
	if scan.HasAnyPrefix(next, "Test ", "PHPUnit ", "Bootstrap ") || hookCalled.Matches(next) {
		return n
	}
	return 0
}

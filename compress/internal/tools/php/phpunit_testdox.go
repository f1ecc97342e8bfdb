package php

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

const (
	testdoxPass    = " ✔ "
	testdoxFailure = " ✘ "
	// testdoxBars stand before the lines of a failure. Without colours there is only the first.
	testdoxBars = "│┐├┊╵┴"
)

// namespacedClass is a heading such as "Cart (Tests\Unit\Cart)". Any other could be a test's own output.
var namespacedClass = scan.Lazy(`^[^()]+ \((?:\w+\\)+\w+\)$`)

var summaryHeadings = []string{"Summary of non-successful tests:", "Summary of tests with errors, failures, or issues:"}

func isTestdoxPass(text string) bool { return strings.HasPrefix(text, testdoxPass) }

func isTestdoxResult(text string) bool {
	return scan.HasAnyPrefix(text, testdoxPass, testdoxFailure, " ↩ ", " ∅ ", " ☢ ", " ⚠ ")
}

func isBarred(text string) bool {
	rest, ok := strings.CutPrefix(text, "   ")
	return ok && strings.IndexAny(rest, testdoxBars) == 0
}

func isBareBar(text string) bool { return len(text) == len("   │") && isBarred(text) }

// takeClass takes the heading of a class, and its tests too if they all passed.
func (p *phpunit) takeClass(lines []string, out *engine.Sink) int {
	heading := lines[0]
	if heading == "" || heading[0] == ' ' || !isTestdoxResult(scan.At(lines, 1)) {
		return 0
	}
	p.testdoxLines.Add(heading)
	passes := scan.RunLength(lines[1:], isTestdoxPass)
	allPassed := 1+passes < len(lines) && lines[1+passes] == ""
	switch {
	case !allPassed || !p.roll.IsLong():
		return 0
	case namespacedClass.Matches(heading):
		p.roll.Drop(passes)
	default:
		out.Put(heading, passedNote(passes))
	}
	return passes + 2
}

func passedNote(n int) string { return " [" + strconv.Itoa(n) + " passed]" }

func (p *phpunit) takeResult(lines []string, out *engine.Sink) int {
	switch {
	case !isTestdoxResult(lines[0]):
		return 0
	case isTestdoxPass(lines[0]):
		return p.takePasses(lines, out)
	}
	n := 1 + scan.RunLength(lines[1:], isBarred)
	for _, text := range lines[:n] {
		p.testdoxLines.Add(text)
	}
	body := lines[1+scan.RunLength(lines[1:n], isBareBar) : n]
	body = body[:scan.Trailing(body, len(body), isBareBar)]
	shown := slices.Concat(lines[:1], stack.FoldWith(body, parseFrame))
	if name, failed := strings.CutPrefix(lines[0], testdoxFailure); failed && !p.summarising {
		f := readFailure(name, body)
		f.Unended = n == len(lines)
		p.failures.Add(f, shown, out)
	} else {
		out.Put(shown...)
	}
	if scan.At(lines, n) == "" && isTestdoxResult(scan.At(lines, n+1)) {
		n++
	}
	return n
}

// takePasses drops a run of passing tests. PHPUnit 9 prints a test's own output
// below its name, so the last one stays if anything else follows it.
func (p *phpunit) takePasses(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, isTestdoxPass)
	dropped := n
	if next := scan.At(lines, n); next != "" && !isTestdoxResult(next) {
		dropped--
	}
	if !p.roll.Drop(dropped) {
		dropped = 0
	}
	out.Put(lines[dropped:n]...)
	return n
}

// takeSummary drops the closing list of tests that did not pass, if it says nothing new.
func (p *phpunit) takeSummary(lines []string, out *engine.Sink) int {
	if !slices.Contains(summaryHeadings, lines[0]) {
		return 0
	}
	p.failures.End(out)
	p.summarising = true
	n := 1 + scan.RunLength(lines[1:], func(text string) bool { return text == "" || p.testdoxLines[text] })
	if next := scan.At(lines, n); verdictLine.Matches(next) || listHeading.Matches(next) {
		return n
	}
	return 0
}

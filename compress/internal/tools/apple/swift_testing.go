package apple

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// swiftTesting folds the output of the Swift Testing library. Its tests run at
// the same time, so their lines are mixed, and each names its test.
type swiftTesting struct {
	passes   tally.Roll
	failures causes.Set
	failed   tally.NameSet
	running  map[string]int // starts less results; suites may share a test's name
}

func startSwiftTesting(c engine.Call) engine.Compressor {
	return &swiftTesting{
		passes: tally.Roll{Chosen: picksTests(c)}, failures: causes.Set{Partial: c.Fragment},
		failed: tally.NameSet{}, running: map[string]int{},
	}
}

var (
	// On macOS the symbols come from Unicode's last private plane.
	testingLine   = scan.Lazy(`^[◇✔✘↳➜\x{100000}-\x{10FFFD}] +(.*)`)
	testingStart  = scan.Lazy(`^Test (".*"|\S+\)) started\.$`)
	testingResult = scan.Lazy(`^Test (".*"|\S+\))(?: with \d+ test cases?)? ` +
		`(passed|failed) after [\d.]+ seconds(.*)\.$`)
	testingIssue = scan.Lazy(`^Test (.*?) recorded an issue(.*?) at (\S+\.swift:\d+):\d+: (.*)`)
	testingChore = scan.Lazy(`^(?:Suite .* (?:started|passed after [\d.]+ seconds)\.|` +
		`Passing \d+ arguments? .* to (?:".*"|\S+\))|Test case passing \d+ arguments? .* started\.)$`)
)

// afterSymbol returns what a line of the library says, or "" for any other line.
func afterSymbol(text string) string {
	if text == "" || text[0] < utf8.RuneSelf {
		return ""
	}
	return scan.At(testingLine.Groups(text), 1)
}

func isSwiftTestingLine(text string) bool {
	said := afterSymbol(text)
	return said != "" && (said == "Test run started." || testingResult.Matches(said) || testingIssue.Matches(said))
}

func isDetail(text string) bool { return scan.HasAnyPrefix(text, "↳ ", "\U00100135 ") }

func isPlainPass(text string) bool {
	result := testingResult.Groups(afterSymbol(text))
	return result != nil && result[2] == "passed" && result[3] == ""
}

func (s *swiftTesting) Fold(lines []string, out *engine.Sink) {
	s.passes.Expect(scan.CountMatching(lines, isPlainPass))
	engine.FoldRecords(lines, out, s.takeProgress, s.takeResult, s.takeIssue)
	s.failures.Flush(out)
}

// Finish names the tests that were running if the run broke off, since one of them crashed or hung.
func (s *swiftTesting) Finish(out *engine.Sink) {
	s.failures.End(out)
	s.passes.Report(out)
	maps.DeleteFunc(s.running, func(_ string, n int) bool { return n <= 0 })
	for names := range slices.Chunk(slices.Sorted(maps.Keys(s.running)), tally.NamesPerLine) {
		out.Alert("[started, with no result in this output: " + strings.Join(names, ", ") + "]")
	}
}

// takeProgress drops a start, unless something that the test printed may follow.
func (s *swiftTesting) takeProgress(lines []string, out *engine.Sink) int {
	said, next := afterSymbol(lines[0]), scan.At(lines, 1)
	start := testingStart.Groups(said)
	if start == nil && !testingChore.Matches(said) {
		return 0
	}
	remembered := start == nil || s.count(start[1], 1)
	if !remembered || afterSymbol(next) == "" || isDetail(next) {
		out.Put(lines[0])
	}
	return 1
}

// count notes a start or a result, and reports whether there was room for it.
func (s *swiftTesting) count(name string, change int) bool {
	if _, known := s.running[name]; !known && len(s.running) >= tally.MaxRemembered {
		return false
	}
	s.running[strings.Clone(name)] += change
	if s.running[name] == 0 {
		delete(s.running, name)
	}
	return true
}

func (s *swiftTesting) takeResult(lines []string, out *engine.Sink) int {
	said := afterSymbol(lines[0])
	if strings.HasPrefix(said, "Test run with ") {
		clear(s.running)
		clear(s.failed)
		s.Finish(out)
		out.Alert(lines[0])
		return 1
	}
	result := testingResult.Groups(said)
	if result == nil {
		return 0
	}
	s.count(result[1], -1)
	n := 1 + scan.RunLength(lines[1:], isDetail)
	switch {
	case result[2] == "failed":
		s.failures.MentionWhole(lines[:n], out)
	case n > 1 || !isPlainPass(lines[0]) || !s.passes.Drop(1):
		out.Put(lines[:n]...)
	}
	return n
}

// takeIssue counts a test's first issue as its failure. Its further issues all stay.
func (s *swiftTesting) takeIssue(lines []string, out *engine.Sink) int {
	issue := testingIssue.Groups(afterSymbol(lines[0]))
	if issue == nil {
		return 0
	}
	name, arguments := issue[1], issue[2]
	n := 1 + scan.RunLength(lines[1:], isDetail)
	valueGoesOn := afterSymbol(scan.At(lines, n)) == ""
	if s.failed.Add(name+arguments) || valueGoesOn {
		out.Alert(lines[:n]...)
		return n
	}
	s.failures.Add(causes.Failure{Name: name, Place: issue[3], Error: issue[4]}, lines[:n], out)
	return n
}

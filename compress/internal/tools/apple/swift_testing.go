package apple

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/diag"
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

var testingChore = scan.Lazy(`^(?:Suite .* (?:started|passed after [\d.]+ seconds)\.|` +
	`Passing \d+ arguments? .* to (?:".*"|\S+\))|Test case passing \d+ arguments? .* started\.)$`)

// afterSymbol returns what a line of the library says, or "" for any other line.
func afterSymbol(text string) string {
	const lastPlane = 0x100000 // on macOS the symbols come from this private plane
	symbol, size := utf8.DecodeRuneInString(text)
	isSymbol := size > 1 && (symbol >= lastPlane || strings.ContainsRune("◇✔✘↳➜", symbol))
	if !isSymbol || !strings.HasPrefix(text[size:], " ") {
		return ""
	}
	return strings.TrimLeft(text[size:], " ")
}

// isTestName reports a title in quotes, or a function such as "add(a:)".
func isTestName(name string) bool {
	return len(name) > 1 && (scan.HasEnds(name, `"`, `"`) || strings.HasSuffix(name, ")") && !scan.HasSpace(name))
}

// startedTest returns the name in "Test add() started.", or "".
func startedTest(said string) string {
	rest, isTest := strings.CutPrefix(said, "Test ")
	if name, started := strings.CutSuffix(rest, " started."); isTest && started && isTestName(name) {
		return name
	}
	return ""
}

// A result is how a test ended, and what follows its time.
type result struct{ name, verdict, remark string }

// parseResult reads "Test add() with 2 test cases failed after 0.1 seconds with 1 issue.".
func parseResult(said string) (r result, ok bool) {
	at := strings.LastIndex(said, "ed after ") + len("ed")
	if at < len("Test  passed") || !scan.HasEnds(said, "Test ", ".") {
		return r, false
	}
	name, verdict := said[len("Test "):at-len(" passed")], said[at-len(" passed"):at]
	seconds := said[at+len(" after ") : len(said)-1]
	remark, timed := strings.CutPrefix(strings.TrimLeft(seconds, "0123456789."), " seconds")
	if with := strings.LastIndex(name, " with "); with >= 0 {
		if unit := scan.AfterNumber(name[with+len(" with "):]); unit == " test case" || unit == " test cases" {
			name = name[:with]
		}
	}
	ended := verdict == " passed" || verdict == " failed"
	return result{name, verdict[1:], remark}, ended && timed && isTestName(name)
}

// parseIssue reads "Test add() recorded an issue with 1 argument a → 1 at Add.swift:3:5: message".
func parseIssue(said string) (f causes.Failure, arguments string, ok bool) {
	rest, isTest := strings.CutPrefix(said, "Test ")
	name, issue, _ := strings.Cut(rest, " recorded an issue")
	for rest = issue; isTest; {
		_, rest, ok = strings.Cut(rest, " at ")
		if !ok {
			break
		}
		location, message, found := strings.Cut(rest, ": ")
		file, place, _ := diag.SplitLocation(location)
		if line, _, hasColumn := strings.Cut(place, ":"); found && hasColumn && strings.HasSuffix(file, ".swift") {
			f = causes.Failure{Name: name, Place: file + ":" + line, Error: message}
			return f, issue[:len(issue)-len(rest)-len(" at ")], true
		}
	}
	return f, "", false
}

func isSwiftTestingLine(text string) bool {
	said := afterSymbol(text)
	if said == "" {
		return false
	}
	_, isResult := parseResult(said)
	_, _, isIssue := parseIssue(said)
	return said == "Test run started." || isResult || isIssue
}

func isDetail(text string) bool { return scan.HasAnyPrefix(text, "↳ ", "\U00100135 ") }

func isPlainPass(text string) bool {
	r, ok := parseResult(afterSymbol(text))
	return ok && r.verdict == "passed" && r.remark == ""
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
	started := startedTest(said)
	if started == "" && !testingChore.Matches(said) {
		return 0
	}
	remembered := started == "" || s.count(started, 1)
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
	r, ok := parseResult(said)
	if !ok {
		return 0
	}
	s.count(r.name, -1)
	n := 1 + scan.RunLength(lines[1:], isDetail)
	switch {
	case r.verdict == "failed":
		s.failures.MentionWhole(lines[:n], out)
	case n > 1 || !isPlainPass(lines[0]) || !s.passes.Drop(1):
		out.Put(lines[:n]...)
	}
	return n
}

// takeIssue counts a test's first issue as its failure. Its further issues all stay.
func (s *swiftTesting) takeIssue(lines []string, out *engine.Sink) int {
	failure, arguments, ok := parseIssue(afterSymbol(lines[0]))
	if !ok {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], isDetail)
	valueGoesOn := afterSymbol(scan.At(lines, n)) == ""
	if s.failed.Add(failure.Name+arguments) || valueGoesOn {
		out.Alert(lines[:n]...)
		return n
	}
	s.failures.Add(failure, lines[:n], out)
	return n
}

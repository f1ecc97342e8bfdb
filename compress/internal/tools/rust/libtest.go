package rust

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/paths"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// libtest folds the output of Rust's built-in test harness.
type libtest struct {
	passed      tally.Passes
	failures    causes.Set
	showsPasses bool          // the sections are those of passing tests, under --show-output
	filtered    bool          // the current run leaves out tests that a filter did not pick
	failed      tally.NameSet // tests already shown as failed
	size        int           // of the current run: as announced, or else as far as seen
	sized       bool
	running     bool
	chosen      bool // a fragment without the harness's own lines, as grep leaves it
}

// survey sizes a run whose start was cut off.
func (t *libtest) survey(lines []string) {
	if !t.sized {
		t.chosen = t.chosen && libtestResult(lines) == ""
		t.size += scan.CountMatching(lines, func(text string) bool { return libtestName(text, "ok") != "" })
	}
}

// libtestSize reads "running 3 tests", or returns -1.
func libtestSize(text string) int {
	rest, ok := strings.CutPrefix(text, "running ")
	if !ok {
		return -1
	}
	count, unit, _ := strings.Cut(rest, " ")
	if unit != "test" && unit != "tests" || !scan.IsNumber(count) {
		return -1
	}
	n, _ := strconv.Atoi(count)
	return n
}

// libtestName reads "test NAME ... VERDICT".
func libtestName(text, verdict string) string {
	rest, isTest := strings.CutPrefix(text, "test ")
	if !isTest {
		return ""
	}
	name, result, _ := strings.Cut(rest, " ... ")
	if result != verdict {
		return ""
	}
	return strings.TrimSuffix(name, " - should panic")
}

func isLibtestResult(text string) bool { return strings.HasPrefix(text, "test result: ") }

func followsLibtestPadding(text string) bool {
	return text == "failures:" || isLibtestResult(text) || libtestSize(text) >= 0 || isPanic(text)
}

func isPanic(text string) bool {
	return strings.HasPrefix(text, "thread '") && strings.Contains(text, " panicked at ")
}

func (t *libtest) take(lines []string, out *engine.Sink) int {
	text := lines[0]
	if n := takeEmptyBinaries(lines, out); n > 0 {
		return n
	}
	switch binary, size := libtestBinary(text), libtestSize(text); {
	case binary != "":
		t.passed.Report(out)
		out.Put("Running " + binary)
	case size >= 0:
		t.passed.Report(out)
		t.size, t.sized, t.running, t.chosen = size, true, true, false
		clear(t.failed)
		result := libtestResult(lines[1:])
		t.filtered = strings.Contains(result, " filtered out") && !strings.Contains(result, "; 0 filtered out")
		if result == "" {
			out.Put(text)
		}
	case isLibtestResult(text):
		t.passed, t.running = 0, false
		t.failures.End(out)
		out.Alert(shortTestResult(text))
	case strings.HasPrefix(text, "test "):
		return t.takeVerdicts(lines, out)
	case text == "successes:":
		t.showsPasses = true
		return 0
	case text == "failures:":
		t.showsPasses = false
		return t.takeFailureList(lines, out)
	case strings.HasPrefix(text, "---- "):
		return t.takeFailure(lines, out)
	case t.running && strings.HasSuffix(text, " --- FAILED"): // under --quiet
		t.failed.Add(strings.TrimSuffix(text, " --- FAILED"))
		t.failures.Mention(text, out)
	case t.running && isLibtestDots(text, t.size):
		t.passed += tally.Passes(strings.Count(text, "."))
	default:
		return 0
	}
	return 1
}

// libtestResult returns the current run's result, if it is in sight.
func libtestResult(lines []string) string {
	n := scan.RunLength(lines, func(text string) bool { return !isLibtestResult(text) && libtestSize(text) < 0 })
	if !isLibtestResult(scan.At(lines, n)) {
		return ""
	}
	return lines[n]
}

// isLibtestDots reports the progress of a quiet run in which nothing failed.
func isLibtestDots(text string, size int) bool {
	dots, count, counted := strings.Cut(text, " ")
	if dots == "" || strings.Trim(dots, ".i") != "" || len(dots) > size {
		return false
	}
	return !counted || strings.HasSuffix(count, "/"+strconv.Itoa(size))
}

// libtestBinary names the tests that Cargo starts, without their binary's hash.
func libtestBinary(text string) string {
	verb, rest := splitCargoStatus(text)
	if verb == "Doc-tests" {
		return "doc-tests " + rest
	}
	source, binary, ok := strings.Cut(rest, " (")
	hash := strings.LastIndexByte(binary, '-')
	if verb != "Running" || !ok || hash < 0 || !strings.HasSuffix(source, ".rs") {
		return ""
	}
	if !strings.HasPrefix(source, "unittests ") {
		return source
	}
	// Every crate of a workspace has its src/lib.rs.
	return source + " (" + binary[strings.LastIndexAny(binary[:hash], `/\`)+1:hash] + ")"
}

// takeEmptyBinaries joins the test binaries that had nothing to run.
func takeEmptyBinaries(lines []string, out *engine.Sink) (n int) {
	const recordLines = 6
	var names []string
	filtered := 0
	for ; len(lines) >= n+recordLines; n += recordLines {
		r := lines[n:]
		rest, isEmpty := strings.CutPrefix(r[4], "test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; ")
		if !isEmpty || r[2] != "running 0 tests" || r[1]+r[3]+r[5] != "" || libtestBinary(r[0]) == "" {
			break
		}
		count, _ := strconv.Atoi(rest[:scan.LeadingDigits(rest)])
		names = append(names, libtestBinary(r[0]))
		filtered += count
	}
	if n > 0 {
		text := "running 0 tests in " + strings.Join(names, ", ")
		if filtered > 0 {
			text += "; " + strconv.Itoa(filtered) + " filtered out"
		}
		out.Put(text)
	}
	return n
}

func shortTestResult(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "; "), func(part string) bool {
		return part == "0 ignored" || part == "0 measured" || part == "0 filtered out" ||
			strings.HasPrefix(part, "finished in 0.")
	}), "; ")
}

func (t *libtest) takeVerdicts(lines []string, out *engine.Sink) int {
	if name := libtestName(lines[0], "FAILED"); name != "" {
		t.failed.Add(name)
		t.failures.Mention(lines[0], out)
		return 1
	}
	for _, verdict := range [...]string{"ok", "ignored"} {
		names := scan.ParseRun(lines, func(text string) (string, bool) {
			name := libtestName(text, verdict)
			return name, name != ""
		})
		if len(names) == 0 {
			continue
		}
		if verdict == "ok" && tally.IsLongRun(t.size, t.chosen || t.filtered) {
			t.passed += tally.Passes(len(names))
			return len(names)
		}
		for some := range slices.Chunk(names, tally.NamesPerLine) {
			out.Put("test " + paths.BraceNames(some, "::") + " ... " + verdict)
		}
		return len(names)
	}
	return 0
}

// takeFailureList drops the closing list of failures, if all have been shown.
func (t *libtest) takeFailureList(lines []string, out *engine.Sink) int {
	if len(lines) > 2 && lines[1] == "" && (lines[2] == "failures:" || libtestSection(lines[2]) != "") {
		return 2
	}
	n := 1 + scan.RunLength(lines[1:], scan.StartsWith("    "))
	if n == 1 {
		return 0
	}
	if slices.ContainsFunc(lines[1:n], func(text string) bool { return !t.failed[text[4:]] }) {
		out.Alert(lines[:n]...)
	}
	return n
}

func libtestSection(text string) (name string) {
	rest, opens := strings.CutPrefix(text, "---- ")
	if name, closes := strings.CutSuffix(rest, " stdout ----"); opens && closes {
		return name
	}
	return ""
}

func endsLibtestSection(text string) bool {
	return text == "failures:" || libtestSection(text) != "" || isLibtestResult(text)
}

// takeFailure folds the section that holds what a failed test printed.
func (t *libtest) takeFailure(lines []string, out *engine.Sink) int {
	name := libtestSection(lines[0])
	if name == "" {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], func(text string) bool { return !endsLibtestSection(text) })
	shown := append([]string{lines[0]}, testOutput(name, lines[1:n])...)
	if t.showsPasses {
		out.Put(shown...)
		return n
	}
	t.failed.Add(name)
	f := readPanic(name, lines[1:n])
	f.Unended = n == len(lines)
	t.failures.Add(f, shown, out)
	return n
}

// readPanic finds the first panic in what a test printed.
func readPanic(name string, body []string) causes.Failure {
	body = scan.Map(body, strings.TrimSpace)
	f := causes.Failure{Name: name}
	at := slices.IndexFunc(body, isPanic)
	if at < 0 {
		return f
	}
	_, place, _ := strings.Cut(body[at], " panicked at ")
	f.Place, f.Error = strings.TrimSuffix(place, ":"), scan.At(body, at+1)
	for _, text := range body[at+1:] {
		if scan.HasAnyPrefix(text, "left: ", "right: ") {
			f.Error += ", " + text
		}
		if scan.HasAnyPrefix(text, "at ./", `at .\`) && frameLibrary("", f.Place) != "" {
			f.Place = text[len("at ./"):]
		}
	}
	return f
}

// testOutput shortens what the test called name printed.
func testOutput(name string, body []string) (shown []string) {
	for i, text := range body {
		isPadding := text == "" && isPanic(scan.At(body, i+1))
		if !isPadding && !isHint(text) {
			shown = append(shown, withoutOwnThread(name, text))
		}
	}
	end := scan.Trailing(shown, len(shown), func(text string) bool { return text == "" })
	return foldBacktraces(shown[:end])
}

// withoutOwnThread takes the name of the test, which is in its heading, from a panic.
func withoutOwnThread(name, text string) string {
	if isPanic(text) && strings.HasPrefix(text, "thread '"+name+"' ") {
		return text[strings.Index(text, " panicked at ")+1:]
	}
	return text
}

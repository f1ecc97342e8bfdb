package golang

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
)

// keepForFailure keeps a line that a test printed under -v, if the test is seen
// to fail. The line then stands below its result, as it does without -v.
func (t *testRun) keepForFailure(lines []string) bool {
	if t.speaker == "" {
		return false
	}
	if t.failing == nil {
		t.failing = failingTests(lines)
	}
	printed, fails := t.failing[t.speaker]
	if fails {
		t.failing[t.speaker] = append(printed, lines[0])
	}
	return fails
}

// failingTests returns the tests of the current package whose next result is a failure.
func failingTests(lines []string) map[string][]string {
	failing, decided := map[string][]string{}, map[string]bool{}
	for _, text := range lines {
		if endsPackage(text) {
			break
		}
		verdict, name, _ := splitTestResult(text)
		if verdict == "FAIL" && !decided[name] {
			failing[name] = nil
		}
		decided[name] = true
	}
	return failing
}

func (t *testRun) takeFailure(lines []string, out *engine.Sink) int {
	_, name, took := splitTestResult(lines[0])
	below := testOutput(lines[1:], scan.IndentOf(lines[0]))
	n := 1 + len(below)
	output := slices.Concat(t.failing[name], below)
	spoke := t.open[name] == testIntroduced
	delete(t.failing, name)
	delete(t.open, name)
	heading := "--- FAIL: " + name
	if !strings.HasPrefix(took, "0.") {
		heading += " (" + took + ")"
	}
	verdict, next, _ := splitTestResult(scan.At(lines, n))
	isParent := len(output) == 0 && strings.HasPrefix(next, name+"/")
	shown := append([]string{heading}, output...)
	switch {
	case strings.HasPrefix(scan.At(lines, n), "panic: "):
		return n + t.takePanic(name, shown, lines[n:], out)
	case isParent && verdict == "FAIL":
		// A subtest's name says that its parent failed.
	case isParent, len(output) == 0 && spoke:
		t.failures.Mention(heading, out)
	case len(output) == 0 && n == len(lines):
		out.Alert(heading) // its output may be yet to come
	default:
		t.failures.Add(readFailure(name, output), shown, out)
	}
	return n
}

// takePanic adds the panic at the start of lines to the failure that it ended.
func (t *testRun) takePanic(name string, shown, lines []string, out *engine.Sink) int {
	from := len(out.Lines)
	out.Alert(shown...)
	n := scan.RunLength(lines, func(text string) bool {
		verdict, _, _ := splitTestResult(text)
		return verdict == "" && !endsPackage(text) && !isTestEvent(text)
	})
	if !endsPackage(scan.At(lines, n)) {
		return 0
	}
	out.Alert(lines[0])
	out.Pass(lines[1:n]...)
	f := causes.Failure{Name: name, Error: lines[0]}
	for i := 1; i < n && f.Place == ""; i++ {
		frame, ok := parseFrame(lines[i-1], lines[i])
		if ok && frame.Library == "" {
			f.Place, _, _ = strings.Cut(strings.TrimSpace(lines[i]), " +0x")
		}
	}
	t.failures.Claim(f, from, out)
	return n
}

// readFailure takes the last thing that a test logged for its error: logs and errors look alike.
func readFailure(name string, output []string) causes.Failure {
	for i, text := range slices.Backward(output) {
		word, said, _ := strings.Cut(scan.Unindent(text), " ")
		place, hasColon := strings.CutSuffix(word, ":")
		inGoFile := scan.IsPlace(place) && strings.HasSuffix(place[:strings.LastIndexByte(place, ':')], ".go")
		if scan.IndentOf(text) == 0 || !hasColon || !inGoFile {
			continue
		}
		f := causes.Failure{Name: name, Place: place, Error: said}
		if scan.IsBlank(f.Error) { // testify starts on the next line, with the places
			isError := func(text string) bool { return strings.HasPrefix(scan.Unindent(text), "Error:") }
			message := output[i+1:]
			message = message[max(0, slices.IndexFunc(message, isError)):]
			const mostLines = 4
			f.Error = strings.Join(strings.Fields(strings.Join(message[:min(len(message), mostLines)], " ")), " ")
		}
		return f
	}
	return causes.Failure{Name: name}
}

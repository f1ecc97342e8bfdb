package python

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// unittest folds the output of Python's own test runner, which Django's uses too.
type unittest struct {
	passTally
	failures causes.Set
}

func startUnittest(c engine.Call) engine.Compressor {
	return &unittest{passTally{chosen: picksTests(c)}, causes.Set{Partial: c.Fragment}}
}

func isUnittestLine(text string) bool {
	return isUnittestTotal(text) || isUnittestRule(text, "=") || scan.HasEnds(text, "test", ") ... ok")
}

func isUnittestTotal(text string) bool {
	rest, ok := strings.CutPrefix(text, "Ran ")
	return ok && scan.HasAnyPrefix(scan.AfterNumber(rest), " tests in ", " test in ") &&
		strings.HasSuffix(rest, "s")
}

func isUnittestRule(text, char string) bool { return len(text) == 70 && strings.Trim(text, char) == "" }

func (u *unittest) Fold(lines []string, out *engine.Sink) {
	u.expect(scan.CountMatching(lines, func(text string) bool { return strings.HasSuffix(text, " ... ok") }))
	engine.FoldRecords(lines, out, u.takeResult, u.takeTotal, u.takeFailure)
	u.failures.Flush(out)
}

func (u *unittest) Finish(out *engine.Sink) {
	u.failures.End(out)
	u.passTally.Finish(out)
}

// Unfinished holds back a failure whose end is not in sight.
func (u *unittest) Unfinished(lines []string) int {
	return causes.Unfinished(lines, func(text string) bool { return isUnittestRule(text, "=") }, isUnittestTotal)
}

// splitUnittestName parses "test_a (pkg.Case.test_a)" at the start of text into
// the dotted name that runs the test again. Before 3.11 the parentheses held only the class.
func splitUnittestName(text string) (name, rest string, ok bool) {
	method, rest, _ := strings.Cut(text, " (")
	name, rest, ok = strings.Cut(rest, ")")
	if !ok || !strings.HasPrefix(method, "test") || !strings.Contains(name, ".") || strings.Contains(method+name, " ") {
		return "", "", false
	}
	return strings.TrimSuffix(name, "."+method) + "." + method, rest, true
}

func (u *unittest) takeResult(lines []string, out *engine.Sink) int {
	name, rest, ok := splitUnittestName(lines[0])
	switch {
	case !ok:
		return 0
	case rest == " ... ok" && u.drop(1):
	case rest == "" && strings.HasSuffix(scan.At(lines, 1), " ... ok") && u.drop(1):
		return 2 // the second line is the test's docstring
	case rest == " ... FAIL" || rest == " ... ERROR":
		u.failures.Mention(name+rest, out)
	case rest == "" && scan.HasAnySuffix(scan.At(lines, 1), " ... FAIL", " ... ERROR"):
		u.failures.Mention(name+": "+lines[1], out)
		return 2
	default:
		out.Put(name + rest)
	}
	return 1
}

func (u *unittest) takeTotal(lines []string, out *engine.Sink) int {
	if isUnittestRule(lines[0], "-") && isUnittestTotal(scan.At(lines, 1)) {
		return 1
	}
	if !isUnittestTotal(lines[0]) {
		return 0
	}
	u.failures.Restart(out)
	u.passTally = passTally{chosen: u.chosen}
	if len(lines) > 2 && lines[1] == "" && scan.HasAnyPrefix(lines[2], "OK", "FAILED (") {
		out.Alert(lines[0], lines[2])
		return 3
	}
	out.Alert(lines[0])
	return 1
}

func (u *unittest) takeFailure(lines []string, out *engine.Sink) int {
	if !isUnittestRule(lines[0], "=") || !scan.HasAnyPrefix(scan.At(lines, 1), "FAIL: ", "ERROR: ") {
		return 0
	}
	heading := lines[1]
	verdict, test, _ := strings.Cut(heading, " ")
	if name, rest, ok := splitUnittestName(test); ok {
		heading, test = verdict+" "+name+rest, name+rest
	}
	n := 2
	if isUnittestRule(scan.At(lines, n), "-") {
		n++
	}
	body := scan.RunLength(lines[n:], func(text string) bool {
		return !isUnittestRule(text, "=") && !isUnittestRule(text, "-")
	})
	shown := append([]string{heading}, stack.Fold(lines[n:n+body])...)
	f := readTraceback(test, lines[n:n+body])
	f.Unended = n+body == len(lines)
	u.failures.Add(f, shown, out)
	return n + body
}

// readTraceback finds the last error in Python's own tracebacks, and its innermost frame in the project.
func readTraceback(test string, lines []string) causes.Failure {
	f := causes.Failure{Name: test}
	for len(lines) > 0 {
		frames, n := stack.ParseFrames(lines, stack.ParseFrame)
		for _, frame := range frames {
			file, rest, _ := strings.Cut(strings.TrimPrefix(frame.Lines[0], frame.Margin+`File "`), `", line `)
			if frame.Library == "" {
				f.Place, f.Source = file+":"+rest[:scan.LeadingDigits(rest)], scan.At(frame.Lines, 1)
			}
		}
		if n > 0 {
			n += scan.RunLength(lines[n:], scan.StartsWith(" ")) // source that was not recognised
			f.Error = scan.At(lines, n)
		}
		lines = lines[max(n, 1):]
	}
	return f
}

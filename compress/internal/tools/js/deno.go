package js

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/stack"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

const (
	denoErrors   = " ERRORS "
	denoFailures = " FAILURES "
)

var denoPass = scan.Lazy(`^(.+ \.\.\.) ok \([0-9hms]+s\)$`)

// deno folds Deno's test runner, type checker and linter.
type deno struct {
	testRun
	findings diag.Report
	begun    tally.NameSet // tests whose start was shown, so that their end must be too
	titles   tally.NameSet // of the failures so far
	printing bool          // inside what a test printed
}

func startDeno(c engine.Call) engine.Compressor {
	d := &deno{testRun: newTestRun(c), begun: tally.NameSet{}, titles: tally.NameSet{}}
	if c.BehindScript().HasFlag("--filter") {
		d.named = tally.MaxNamedPasses + 1
	}
	return d
}

func isDenoLine(text string) bool {
	return isDenoFile(text) || isDenoTotal(text) || isDenoTypeError(text) || isDenoRuleLink(text)
}

func isDenoTitle(text string) bool {
	_, ok := denoTestName(text)
	return ok
}

// denoTestName reads the title of a failure: "name => file:1:2" or "file (uncaught error)".
func denoTestName(title string) (name string, ok bool) {
	if file, uncaught := strings.CutSuffix(title, " (uncaught error)"); uncaught {
		return file, file != "" && !scan.HasSpace(file)
	}
	location := scan.AfterLast(title, ' ')
	name, hasArrow := strings.CutSuffix(title[:len(title)-len(location)], " => ")
	if !hasArrow || name == "" || scan.IndentOf(name) > 0 {
		return "", false
	}
	_, place, _ := diag.SplitLocation(location)
	return name, strings.Contains(place, ":")
}

func isDenoFile(text string) bool {
	rest, ok := strings.CutPrefix(text, "running ")
	return ok && scan.HasAnyPrefix(scan.AfterNumber(rest), " tests from ", " test from ")
}

func isDenoTotal(text string) bool {
	return scan.HasAnyPrefix(text, "ok | ", "FAILED | ") && strings.Contains(text, " passed ")
}

func isDenoPass(text string) bool {
	return strings.Contains(text, " ... ok (") && denoPass.Matches(text)
}

// isDenoStart reports the name of a test whose steps or output come before its result.
func isDenoStart(text string) bool { return strings.HasSuffix(text, " ...") }

func (d *deno) Fold(lines []string, out *engine.Sink) {
	d.survey(lines, isDenoPass)
	d.fold(lines, out, d.takePrinted, takeDenoChecks, d.takeHeading, d.takeResult, d.takeFailure, d.takeRecap,
		d.findings.Take(parseDenoTypeError), d.findings.Take(parseDenoLint))
}

func (d *deno) Finish(out *engine.Sink) {
	d.findings.Finish(out)
	d.testRun.Finish(out)
}

func (d *deno) Unfinished(lines []string) int {
	return causes.Unfinished(lines, isDenoTitle, isDenoTotal)
}

// takePrinted keeps a test's own output from being read as the runner's.
func (d *deno) takePrinted(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case scan.HasEnds(text, "------- ", " output -------"):
		d.printing = true
	case strings.HasSuffix(text, " output end -----"), isDenoTotal(text):
		d.printing = false
		return 0
	case !d.printing:
		return 0
	}
	out.Pass(lines[0])
	return 1
}

// takeDenoChecks counts the files that were checked, which is all that a clean deno check says.
func takeDenoChecks(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, func(text string) bool {
		file, ok := strings.CutPrefix(text, "Check ")
		return ok && isScriptFile(file)
	})
	if n > 0 && !isDenoFile(scan.At(lines, n)) {
		if n < tally.MinRepeats {
			out.Put(lines[:n]...)
		} else {
			out.Put(lines[0], "[and "+strconv.Itoa(n-1)+" more files]")
		}
	}
	return n
}

// takeHeading drops the name of a file, or of a test with steps, in which everything passed.
func (d *deno) takeHeading(lines []string, _ *engine.Sink) int {
	text := lines[0]
	switch {
	case isDenoFile(text):
		n := 1 + scan.RunLength(lines[1:], func(next string) bool { return isDenoPass(next) || isDenoStart(next) })
		ended := n < len(lines) && (lines[n] == "" || isDenoFile(lines[n]))
		if ended && n > 1 && isDenoPass(lines[n-1]) && !d.keeping {
			return 1
		}
	case isDenoStart(text):
		n := 1 + scan.RunLength(lines[1:], func(next string) bool {
			return scan.IndentOf(next) > scan.IndentOf(text) && (isDenoPass(next) || isDenoStart(next))
		})
		if strings.HasPrefix(scan.At(lines, n), text+" ok (") && !d.keeping {
			return 1
		}
		d.begun.Add(text)
	}
	return 0
}

func (d *deno) takeResult(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case isDenoPass(text) && d.begun[denoPass.Groups(text)[1]]:
		out.Put(text)
	case isDenoPass(text):
		d.drop(text, out)
	case strings.Contains(text, " ... FAILED ("):
		name, _, _ := strings.Cut(text, " FAILED (")
		if d.begun[name] {
			out.Alert(text)
		} else {
			d.failures.Mention(text, out)
		}
	case text == denoErrors:
		out.Alert(text)
	case isDenoTotal(text):
		d.failures.End(out)
		d.counted()
		out.Alert(text)
	default:
		return 0
	}
	return 1
}

func (d *deno) takeFailure(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(scan.At(lines, 1), "error: ") {
		return 0
	}
	name, ok := denoTestName(lines[0])
	if !ok {
		return 0
	}
	n := failureLength(lines, func(text string) bool { return text == denoFailures || isDenoTitle(text) })
	if n == 0 {
		return 0
	}
	d.titles.Add(lines[0])
	body := slices.Clone(lines[1:n])
	f := readFailure(name, body)
	f.Error = strings.TrimPrefix(f.Error, "error: ")
	// The frame below a caret gives its column.
	for i := 2; i+1 < len(body); i++ {
		if isCaretLine(body[i]) && strings.HasPrefix(body[i+1], "    at ") {
			if stack.ProjectPlace(body[i+1:i+2]) != "" {
				f.Source = body[i-1]
			}
			body = slices.Delete(body, i, i+1)
			break
		}
	}
	d.failures.Add(f, slices.Concat(lines[:1], foldFailure(body)), out)
	return n
}

// takeRecap drops the closing list, if it only says the failures' titles again.
func (d *deno) takeRecap(lines []string, _ *engine.Sink) int {
	if lines[0] != denoFailures || len(lines) < 3 || lines[1] != "" {
		return 0
	}
	n := 2 + scan.RunLength(lines[2:], func(text string) bool { return d.titles[text] })
	if n == len(lines) || lines[n] != "" {
		return 0
	}
	return n + 1
}

func denoMachine(c engine.Call) bool { return machineReporter(c) || c.FlagValue("--junit-path") == "-" }

package native

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

const bazelOutputTitle = "==================== Test output for "

var (
	bazelPhase = scan.Lazy(`^(Computing main repo mapping: *$|Loading: *($|\d+ packages? loaded)|` +
		`Analyzing: (\d+ targets?|target \S+) \()`)
	// Other build tools count steps too, but with no spaces around the slash.
	bazelAction  = scan.Lazy(`^\[[\d,]+ / [\d,]+\] `)
	bazelResult  = scan.Lazy(`^(@*\S*//\S*:\S+) +((?:\(cached\) )?(PASSED|FAILED|TIMEOUT|FLAKY|NO STATUS|SKIPPED).*)$`)
	bazelFailure = scan.Lazy(`^FAIL: (@*\S*//\S+) .*\(see (.+)\)$`)
)

// bazel folds what Bazel prints when it has no terminal.
type bazel struct {
	failures causes.Set
	logs     tally.NameSet // the paths of failed tests' logs, which the summary gives again
	passes   tally.Passes
}

func startBazel(c engine.Call) engine.Compressor {
	return &bazel{failures: causes.Set{Partial: c.Fragment}, logs: tally.NameSet{}}
}

func isBazelLine(text string) bool {
	return scan.HasAnyPrefix(text, "Computing main repo mapping:", "INFO: Analyzed ", bazelOutputTitle) ||
		strings.HasPrefix(text, "//") && strings.Contains(text, " PASSED in ") && bazelResult.Matches(text)
}

func isBazelProgress(text string) bool {
	return bazelPhase.Matches(text) || bazelAction.Matches(text) ||
		scan.HasAnyPrefix(text, "Starting local Bazel server ", "... still trying to connect to local Bazel server ",
			"    currently loading: ")
}

func isBazelRule(text string) bool { return len(text) == 80 && strings.Trim(text, "=") == "" }

func (b *bazel) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, tally.TakeProgressLines(isBazelProgress), takeBazelAdvice,
		b.takeFailure, takeBazelOutput, b.takeSummary)
	b.failures.Flush(out)
}

func (b *bazel) Unfinished(lines []string) int {
	return min(scan.Trailing(lines, 1, isBazelProgress), causes.Unfinished(lines, bazelFailure.Matches, isBazelRule))
}

func (b *bazel) Finish(out *engine.Sink) {
	b.failures.End(out)
	b.passes.Report(out)
}

func takeBazelAdvice(lines []string, _ *engine.Sink) int {
	isAdvice := scan.StartsWith("Use --sandbox_debug to see ", "There were tests whose specified size is too big.")
	if lines[0] == "" && isAdvice(scan.At(lines, 1)) || isAdvice(lines[0]) {
		return 1
	}
	return 0
}

// bazelOutputLength measures a test's output at the start of lines, with its two titles and its closing rule.
func bazelOutputLength(lines []string) int {
	titled := strings.HasPrefix(scan.At(lines, 0), "INFO: From Testing ") &&
		strings.HasPrefix(scan.At(lines, 1), bazelOutputTitle)
	if !titled {
		return 0
	}
	// A test may print such a rule itself, so the last before Bazel's next line closes the output.
	own := 2 + scan.RunLength(lines[2:], func(text string) bool {
		return !strings.HasPrefix(text, "INFO: From Testing ") && !bazelFailure.Matches(text) &&
			!bazelAction.Matches(text) && !strings.HasPrefix(text, "INFO: Elapsed time: ")
	})
	for i, text := range slices.Backward(lines[:own]) {
		if isBazelRule(text) {
			return i + 1
		}
	}
	return 0
}

// takeFailure takes the line that says that a test failed, and its output if that follows.
func (b *bazel) takeFailure(lines []string, out *engine.Sink) int {
	test := bazelFailure.Groups(lines[0])
	if test == nil {
		return 0
	}
	name, log := test[1], test[2]
	b.logs.Add("  " + log)
	n := bazelOutputLength(lines[1:])
	if n == 0 || !strings.Contains(lines[1], name) {
		b.failures.Mention(lines[0], out)
		return 1
	}
	from := len(out.Lines)
	out.Alert(lines[0])
	out.Pass(lines[3:n]...) // open to the compressor of the test's own framework
	out.Put("[end of the output of this test]")
	b.failures.Claim(causes.Failure{Name: name}, from, out)
	return 1 + n
}

// takeBazelOutput drops the titles around a passing test that printed nothing.
func takeBazelOutput(lines []string, out *engine.Sink) int {
	n := bazelOutputLength(lines)
	if n > 3 {
		out.Put(lines[1])
		out.Pass(lines[2:n]...)
	}
	return n
}

// takeSummary takes the closing list of tests, each failed one with the path of its log.
func (b *bazel) takeSummary(lines []string, out *engine.Sink) int {
	if !bazelResult.Matches(lines[0]) {
		return 0
	}
	b.failures.End(out)
	var passed, failed, others []string
	n := 0
	for ; n < len(lines); n++ {
		result := bazelResult.Groups(lines[n])
		if result == nil {
			break
		}
		shown := result[1] + " " + result[2]
		logs := lines[n+1 : n+1+scan.RunLength(lines[n+1:], scan.StartsWith("  /"))]
		n += len(logs)
		switch {
		case result[3] == "PASSED" && len(logs) == 0:
			passed = append(passed, shown)
		case result[3] == "FAILED" && len(logs) == 1 && b.logs[logs[0]]:
			failed = append(failed, shown)
		default:
			others = append(append(others, shown), logs...)
		}
	}
	if !tally.IsLongRun(len(passed), b.failures.Partial) {
		out.Put(passed...)
	} else if !strings.HasPrefix(scan.At(lines, n+1), "Executed ") {
		b.passes += tally.Passes(len(passed))
	}
	if !b.failures.CutList(failed, out) {
		out.Alert(failed...)
	}
	out.Alert(others...)
	return n
}

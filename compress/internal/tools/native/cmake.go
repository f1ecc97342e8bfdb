package native

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// A cmake folds what CMake prints while it configures and installs, and the
// progress of the Makefiles and Ninja files that it writes.
type cmake struct{}

func startCMake(engine.Call) engine.Compressor { return cmake{} }

func isCMakeLine(text string) bool {
	_, isStep := parseBuildStep(text)
	return isStep || scan.HasAnyPrefix(text,
		"-- Detecting C", "-- Looking for ", "-- Performing Test ", "-- Installing: ", "-- Up-to-date: ")
}

func (cmake) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, takeBuildSteps, takeCMakeChecks, takeCMakeInstalls, takeCMakeError)
}

// Unfinished holds the last announcement, which the next line may make needless.
func (cmake) Unfinished(lines []string) int {
	return scan.Trailing(lines, 1, func(text string) bool {
		check := parseCMakeCheck(text)
		step, _ := parseBuildStep(text)
		return check.verb != "" && check.result == "" || step.verb == "Building"
	})
}

// A cmakeCheck is "-- Looking for unistd.h", then the same with " - found".
type cmakeCheck struct{ verb, subject, result string }

var cmakeCheckVerbs = [...]string{"-- Looking for ", "-- Performing Test ", "-- Detecting ", "-- Check for working "}

func parseCMakeCheck(text string) cmakeCheck {
	for _, verb := range cmakeCheckVerbs {
		if rest, ok := strings.CutPrefix(text, verb); ok {
			subject, result, _ := strings.Cut(rest, " - ")
			return cmakeCheck{verb, subject, result}
		}
	}
	return cmakeCheck{}
}

// takeCMakeChecks lists neighbouring checks by their result.
func takeCMakeChecks(lines []string, out *engine.Sink) int {
	var checks []cmakeCheck
	n := 0
	for ; n < len(lines); n++ {
		c := parseCMakeCheck(lines[n])
		if c.verb == "" || c.result == "" && !strings.HasPrefix(scan.At(lines, n+1), lines[n]+" - ") {
			break
		}
		if c.result != "" && (c.verb != "-- Detecting " || c.result != "done") {
			checks = append(checks, c)
		}
	}
	for _, alike := range scan.GroupNeighbours(checks, func(c cmakeCheck) string { return c.verb + c.result }) {
		subjects := scan.Map(alike, func(c cmakeCheck) string { return c.subject })
		out.Put(alike[0].verb + strings.Join(subjects, ", ") + " - " + alike[0].result)
	}
	return n
}

func takeCMakeInstalls(lines []string, out *engine.Sink) int {
	if !scan.HasAnyPrefix(lines[0], "-- Installing: ", "-- Up-to-date: ") {
		return 0
	}
	label := lines[0][:len("-- Installing: ")]
	files := scan.ParseRun(lines, func(text string) (string, bool) { return strings.CutPrefix(text, label) })
	if len(files) < tally.MinRepeats {
		return 0
	}
	out.Alert(strings.TrimSpace(label))
	paths.Group(files, out)
	return len(files)
}

// takeCMakeError keeps an error's indented paragraphs together with it.
func takeCMakeError(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(lines[0], "CMake Error") {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], func(text string) bool { return text == "" || strings.HasPrefix(text, "  ") })
	for _, text := range lines[:n] {
		if text != "" {
			out.Alert(text)
		}
	}
	return n
}

// A buildStep is "[ 50%] Linking C executable till", or Ninja's "[4/8] …".
type buildStep struct{ verb, product string }

func parseBuildStep(text string) (buildStep, bool) {
	if !strings.HasPrefix(text, "[") {
		return buildStep{}, false
	}
	progress, rest, closed := strings.Cut(text[1:], "] ")
	if !closed || !strings.ContainsAny(progress, "%/") || strings.Trim(progress, " 0123456789%/") != "" {
		return buildStep{}, false
	}
	if target, ok := strings.CutPrefix(rest, "Built target "); ok {
		return buildStep{"Built target", target}, true
	}
	verb, rest, _ := strings.Cut(rest, " ")
	_, rest, _ = strings.Cut(rest, " ") // the language
	if verb == "Building" && strings.HasPrefix(rest, "object ") {
		return buildStep{verb, ""}, true
	}
	for _, kind := range [...]string{"executable ", "static library ", "shared library ", "shared module "} {
		if product, ok := strings.CutPrefix(rest, kind); ok && verb == "Linking" {
			return buildStep{verb, product}, true
		}
	}
	return buildStep{}, false
}

// takeBuildSteps names what was linked and built. Of the objects only a last one
// stays. The last step keeps its own line: it printed what follows, or it hangs.
func takeBuildSteps(lines []string, out *engine.Sink) int {
	steps := scan.ParseRun(lines, parseBuildStep)
	n := len(steps)
	if n == 0 {
		return 0
	}
	for _, alike := range scan.GroupInOrder(steps[:n-1], func(s buildStep) string { return s.verb }) {
		if alike[0].verb == "Building" {
			continue
		}
		products := scan.Map(alike, func(s buildStep) string { return s.product })
		for _, line := range paths.JoinNames("["+alike[0].verb+": ", products) {
			out.Put(line + "]")
		}
	}
	out.Put(lines[n-1])
	return n
}

package native

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// A cmakeFolder folds what CMake prints while it configures and installs, and the
// progress of the Makefiles and Ninja files that it writes.
type cmakeFolder struct{}

func startCMake(engine.Call) engine.Compressor { return cmakeFolder{} }

func isCMakeLine(text string) bool {
	return scan.HasAnyPrefix(text, "-- Detecting C", "-- Looking for ", "-- Performing Test ", "-- Installing: ", "-- Up-to-date: ") ||
		parseBuildStep(text).verb != ""
}

func (cmakeFolder) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, takeBuildSteps, takeCMakeChecks, takeCMakeInstalls, takeCMakeError)
}

// Unfinished holds the last announcement, which the next line may make needless.
func (cmakeFolder) Unfinished(lines []string) int {
	return scan.Trailing(lines, 1, func(text string) bool {
		check := parseCMakeCheck(text)
		return check.verb != "" && check.result == "" || parseBuildStep(text).verb == "Building"
	})
}

// A cmakeCheck is "-- Looking for unistd.h", then the same with " - found".
type cmakeCheck struct{ verb, subject, result string }

func parseCMakeCheck(text string) cmakeCheck {
	for _, verb := range [...]string{"-- Looking for ", "-- Performing Test ", "-- Detecting ", "-- Check for working "} {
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
		if c.verb == "" || c.result == "" && (n+1 == len(lines) || !strings.HasPrefix(lines[n+1], lines[n]+" - ")) {
			break
		}
		if c.result != "" && (c.verb != "-- Detecting " || c.result != "done") {
			checks = append(checks, c)
		}
	}
	for _, alike := range scan.GroupInOrder(checks, func(c cmakeCheck) string { return c.verb + c.result }) {
		subjects := make([]string, len(alike))
		for i, c := range alike {
			subjects[i] = c.subject
		}
		out.Put(alike[0].verb + strings.Join(subjects, ", ") + " - " + alike[0].result)
	}
	return n
}

func takeCMakeInstalls(lines []string, out *engine.Sink) int {
	if !scan.HasAnyPrefix(lines[0], "-- Installing: ", "-- Up-to-date: ") {
		return 0
	}
	label := lines[0][:len("-- Installing: ")]
	files := make([]string, scan.RunLength(lines, func(text string) bool { return strings.HasPrefix(text, label) }))
	if len(files) < tally.MinRepeats {
		return 0
	}
	for i := range files {
		files[i] = lines[i][len(label):]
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
type buildStep struct{ progress, verb, product string }

func parseBuildStep(text string) buildStep {
	if !strings.HasPrefix(text, "[") {
		return buildStep{}
	}
	progress, rest, closed := strings.Cut(text[1:], "] ")
	if !closed || !strings.ContainsAny(progress, "%/") || strings.Trim(progress, " 0123456789%/") != "" {
		return buildStep{}
	}
	progress = text[:len(progress)+2]
	if target, ok := strings.CutPrefix(rest, "Built target "); ok {
		return buildStep{progress, "Built target", target}
	}
	verb, rest, _ := strings.Cut(rest, " ")
	_, rest, _ = strings.Cut(rest, " ") // the language
	if verb == "Building" && strings.HasPrefix(rest, "object ") {
		return buildStep{progress, verb, ""}
	}
	for _, kind := range [...]string{"executable ", "static library ", "shared library ", "shared module "} {
		if product, ok := strings.CutPrefix(rest, kind); ok && verb == "Linking" {
			return buildStep{progress, verb, product}
		}
	}
	return buildStep{}
}

// takeBuildSteps names what was linked and built. Of the objects only a last one
// stays, as the step that printed what follows, or that hangs.
func takeBuildSteps(lines []string, out *engine.Sink) int {
	var steps []buildStep
	for _, text := range lines {
		step := parseBuildStep(text)
		if step.verb == "" {
			break
		}
		steps = append(steps, step)
	}
	n := len(steps)
	if n == 0 {
		return 0
	}
	for _, alike := range scan.GroupInOrder(steps, func(s buildStep) string { return s.verb }) {
		if last := alike[len(alike)-1]; last.verb != "Building" {
			products := make([]string, len(alike))
			for i, step := range alike {
				products[i] = step.product
			}
			out.Put(paths.JoinNames(last.progress+" "+last.verb+" ", products)...)
		}
	}
	if steps[n-1].verb == "Building" {
		out.Put(lines[n-1])
	}
	return n
}

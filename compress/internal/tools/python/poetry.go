package python

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// poetryOperation matches "  - Installing name (1.0)", and the state that may follow it.
var poetryOperation = scan.Lazy(`^(  [-•] (?:Installing|Updating|Downgrading|Removing)) (\S+ \([^()]+\))(?:: (.+))?$`)

func foldPoetry(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, takePoetrySteps, takePoetryPresent, takePoetryFrames,
		tally.TakePackageList(splitPoetryOperation))
}

func isPoetryTotal(text string) bool {
	return strings.HasPrefix(text, "Package operations: ") && strings.Contains(text, " removal")
}

// takePoetrySteps drops the steps before the operations, once those are in sight.
func takePoetrySteps(lines []string, _ *engine.Sink) int {
	isStep := scan.StartsWith("Updating dependencies", "Resolving dependencies...", "Finding the necessary packages ")
	if !isStep(lines[0]) {
		return 0
	}
	n := scan.RunLength(lines, func(text string) bool { return text == "" || isStep(text) })
	if next := scan.At(lines, n); !isPoetryTotal(next) && next != "Writing lock file" {
		return 0
	}
	return n
}

// takePoetryPresent counts the packages that needed no work, which only a verbose run lists.
func takePoetryPresent(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, func(text string) bool {
		return strings.HasSuffix(text, ": Skipped for the following reason: Already installed")
	})
	if n < tally.MinRepeats {
		return 0
	}
	out.Put("[" + strconv.Itoa(n) + " packages skipped, as they are already installed]")
	return n
}

// takePoetryFrames keeps each package's last state, of the many that --ansi draws over one another.
func takePoetryFrames(lines []string, out *engine.Sink) int {
	frames := scan.ParseRun(lines, func(text string) ([]string, bool) {
		groups := poetryOperation.Groups(text)
		return groups, groups != nil
	})
	if len(frames) == 0 || !strings.HasPrefix(frames[0][3], "Pending...") {
		return 0
	}
	var last []string
	for _, states := range scan.GroupInOrder(frames, func(frame []string) string { return frame[2] }) {
		last = append(last, states[len(states)-1][0])
	}
	tally.WritePackageList(last, splitPoetryOperation, out)
	return len(frames)
}

func splitPoetryOperation(text string) (label, item string) {
	groups := poetryOperation.Groups(text)
	if groups == nil || groups[3] != "" {
		return "", ""
	}
	return groups[1], groups[2]
}

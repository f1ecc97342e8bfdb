package ruby

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/stack"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

var (
	// The groups are the verb, the gem with its version, and any remark.
	gemStep = scan.Lazy(`^(Using|Fetching|Installing) ([\w.-]+ \d[\w.]*(?: \([\w-]+\))?)` +
		`( \(was [\w.]+\).*| with native extensions| from .+)?$`)
	// With --verbose, a worker says where each gem's specification lies.
	gemSpecification = scan.Lazy(`^\d+:  [\w.-]+ \(\d[\w.-]*\) from /\S+$`)
)

const (
	// fewGems is the most unchanged gems that are not worth a notice.
	fewGems = 12
	// maxFrameLines is how many lines Bundler may wrap one frame into.
	maxFrameLines = 3
)

func isBundleLine(text string) bool {
	return scan.HasAnyPrefix(text, "Bundle complete! ", "Bundle updated!", "Fetching gem metadata from ",
		"Using bundler ", "Gem::Ext::BuildError: ")
}

func isGemLine(text string) bool { return gemStep.Matches(text) || gemSpecification.Matches(text) }

// takeGems folds a run of steps, which Bundler's workers print in no fixed order. A gem that
// was fetched and not installed keeps that step, since it may be the one that hung or failed.
func takeGems(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, isGemLine)
	if n == 0 {
		return 0
	}
	installed := map[string]bool{}
	for _, text := range lines[:n] {
		if step := gemStep.Groups(text); step != nil && step[1] == "Installing" {
			installed[step[2]] = true
		}
	}
	var unchanged, added, others []string
	for _, text := range lines[:n] {
		switch step := gemStep.Groups(text); {
		case step == nil, step[1] == "Fetching" && installed[step[2]]:
		case step[1] == "Using" && step[3] == "":
			unchanged = append(unchanged, text)
		case step[1] == "Installing" && step[3] == "":
			added = append(added, text)
		default:
			others = append(others, text)
		}
	}
	if len(unchanged) > fewGems && out.Cut(len(unchanged), `"Using" lines of gems that were already installed`) {
		unchanged = nil
	}
	tally.WritePackageList(slices.Concat(unchanged, added), splitGemStep, out)
	out.Put(others...)
	return n
}

func splitGemStep(text string) (verb, gem string) {
	verb, gem, _ = strings.Cut(text, " ")
	return verb, gem
}

// takeInstallerTrace folds the frames of RubyGems and Bundler that follow a failed build.
func takeInstallerTrace(lines []string, out *engine.Sink) int {
	frames, n := stack.ParseFrames(lines, parseWrappedFrame)
	out.Put(stack.Show(frames)...)
	return n
}

// parseWrappedFrame reads a frame that Bundler may have wrapped at 80 columns.
func parseWrappedFrame(lines []string) (stack.Frame, bool) {
	if !strings.HasPrefix(scan.Unindent(lines[0]), "/") {
		return stack.Frame{}, false
	}
	for n := 1; n <= min(maxFrameLines, len(lines)); n++ {
		if f, ok := parseFrame([]string{strings.Join(lines[:n], " ")}); ok {
			f.Lines = lines[:n]
			return f, true
		}
		if !scan.HasAnySuffix(lines[n-1], ":in", " in", "`block", "'block", " levels)") {
			break
		}
	}
	return stack.Frame{}, false
}

package ops

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/logs"
)

// buildkitRecap is how many of a failed step's last lines BuildKit prints again.
const buildkitRecap = 10

// A buildkit folds BuildKit's plain progress. That names a step again whenever
// it turns to it, so the step's own lines need no number. They are passed on
// bare, for the compressors of the tools that printed them.
type buildkit struct {
	step    string   // the number of the step that was last named, as "#7"
	recent  []string // the latest lines of the steps' own output, with their times
	inRecap bool
	record  *engine.Record // of that step
}

func startBuildkit(engine.Call) engine.Compressor { return &buildkit{} }

func isBuildkitLine(text string) bool {
	step, rest := splitBuildkitLine(text)
	return step != "" && (isBuildkitDone(rest) || strings.HasPrefix(rest, "[internal] load "))
}

func splitBuildkitLine(text string) (step, rest string) {
	step, rest, _ = strings.Cut(text, " ")
	if !strings.HasPrefix(step, "#") || !scan.IsNumber(step[1:]) {
		return "", ""
	}
	return step, rest
}

func isBuildkitDone(rest string) bool {
	return rest == "CACHED" || logs.StartsWithShape(rest, "DONE 0") && strings.HasSuffix(rest, "s")
}

// isBuildkitTransfer reports the meter of a layer or of files being sent.
func isBuildkitTransfer(rest string) bool {
	ofLayer := strings.HasPrefix(rest, "sha256:") && strings.Contains(rest, "B / ")
	isMeter := ofLayer || scan.HasAnyPrefix(rest, "extracting sha256:", "resolve ", "transferring ")
	return isMeter && !scan.ReadsLikeError(rest)
}

// cutBuildkitTime takes the seconds off a line of a step's own output.
func cutBuildkitTime(rest string) (own string, ok bool) {
	seconds, own, _ := strings.Cut(rest, " ")
	whole, fraction, _ := strings.Cut(seconds, ".")
	return own, scan.IsNumber(whole) && scan.IsNumber(fraction)
}

func (b *buildkit) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, b.takeRecap, b.takeQuietStep, b.takeLine)
}

// takeQuietStep folds a step that ended well and printed only meters.
func (b *buildkit) takeQuietStep(lines []string, out *engine.Sink) int {
	step, name := splitBuildkitLine(lines[0])
	if !strings.HasPrefix(name, "[") {
		return 0
	}
	sent := ""
	for i, text := range lines[1:] {
		same, rest := splitBuildkitLine(text)
		switch {
		case same != step:
			return 0
		case isBuildkitTransfer(rest):
			sent = rest
			continue
		case !isBuildkitDone(rest):
			return 0
		case name == "[internal] load build context" && strings.HasPrefix(sent, "transferring context: "):
			out.Put(step + " " + sent)
		case !scan.HasAnyPrefix(name, "[internal] load ", "[auth] "):
			out.Put(lines[0] + " " + rest)
		}
		b.step = ""
		return i + 2 + scan.RunLength(lines[i+2:min(len(lines), i+3)], scan.IsBlank)
	}
	return 0
}

func (b *buildkit) takeLine(lines []string, out *engine.Sink) int {
	step, rest := splitBuildkitLine(lines[0])
	if step == "" {
		return 0
	}
	if step != b.step {
		b.record = nil
	}
	own, isOwn := cutBuildkitTime(rest)
	if isOwn {
		b.recent = append(b.recent[max(0, len(b.recent)-4*buildkitRecap):], rest)
	}
	switch next, _ := splitBuildkitLine(scan.At(lines, 1)); {
	case isOwn && step == b.step:
		out.Within(b.record)
		out.Pass(own)
	case isOwn:
		b.record = &engine.Record{Name: "step " + step}
		out.Begin(b.record, "[step "+step+" goes on]")
		out.Pass(own)
	case rest == "...":
	case scan.HasEnds(rest, "transferring context: ", " done"):
		out.Put(lines[0])
	case isBuildkitTransfer(rest) && next == step: // the last one says where it stopped
		return 1
	case strings.HasPrefix(rest, "["):
		b.record = &engine.Record{Name: strings.Clone(lines[0])}
		out.Begin(b.record, lines[0])
	case strings.HasPrefix(rest, "ERROR"):
		if b.record != nil {
			b.record.Rank = engine.Failure
		}
		out.Alert(lines[0])
	case isBuildkitDone(rest):
		out.Put(lines[0])
	default:
		out.Pass(lines[0])
	}
	b.step = step
	if !isOwn && len(lines) > 1 && lines[1] == "" {
		return 2
	}
	return 1
}

// takeRecap drops the second printing of a failed step's last lines.
func (b *buildkit) takeRecap(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case text == "------":
		b.inRecap = false
	case scan.HasEnds(text, " > [", ":"):
		b.inRecap = true
	case b.inRecap:
		wasShown := func(text string) bool { return slices.Contains(b.recent, text) }
		n := scan.RunLength(lines[:min(len(lines), buildkitRecap)], wasShown)
		if n > 0 {
			out.Put("[left out: a second printing of this step's last " + scan.CountLines(n) + "]")
		}
		return n
	}
	return 0
}

package github

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func hasStateSign(text string) bool { return scan.HasAnyPrefix(text, "✓ ", "X ", "* ", "- ") }

// runID returns the id in the heading of a run, or "".
func runID(text string) string {
	if i := strings.LastIndex(text, " · "); i >= 0 && hasStateSign(text) && scan.IsNumber(text[i+len(" · "):]) {
		return text[i+len(" · "):]
	}
	return ""
}

func isJob(text string) bool {
	if !strings.HasSuffix(text, ")") || !hasStateSign(text) {
		return false
	}
	i := strings.LastIndex(text, " (ID ")
	return i >= 0 && scan.IsNumber(text[i+len(" (ID "):len(text)-1])
}

func isStep(text string) bool { return strings.HasPrefix(text, "  ") && hasStateSign(text[2:]) }

func isRunLabel(text string) bool {
	return text == "JOBS" || text == "ANNOTATIONS" || strings.HasPrefix(text, "Triggered via ")
}

// withoutStaleRuns cuts each frame of gh run watch that is followed by another
// of the same run. A line that is no status and is not printed again stays.
func withoutStaleRuns(lines []string, alone bool, out *engine.Sink) []string {
	kept := make([]string, 0, len(lines))
	later := map[string]bool{}
	laterRun, end := "", len(lines)
	for start := len(lines) - 1; start >= 0; start-- {
		run := runID(lines[start])
		if run == "" && start > 0 {
			continue
		}
		// Behind tail, the first frame has lost its heading.
		sameRun := run == laterRun || run == "" && alone
		stale := laterRun != "" && sameRun
		for i, text := range slices.Backward(lines[start:end]) {
			isStatus := isJob(text) || isStep(text) || isRunLabel(text) || runID(text) != "" || isRefresh(text)
			switch {
			case stale && (isStatus || later[text]):
			case stale && i > 0 && isAnnotationPlace(text) && later[lines[start+i-1]]:
				kept = append(kept, "", text, lines[start+i-1]) // a place means nothing without its message
			default:
				kept = append(kept, text)
			}
			later[text] = true
		}
		laterRun, end = run, start
	}
	if len(kept) >= len(lines) || !out.Cut(len(lines)-len(kept), staleCut) {
		return lines
	}
	slices.Reverse(kept)
	return kept
}

// takeRun takes a part of what gh run view and gh run watch print.
func (g *gh) takeRun(lines []string, out *engine.Sink) int {
	text := lines[0]
	switch {
	case isJob(text):
		return g.takeJob(lines, out)
	case runID(text) != "", isRunLabel(text):
		n := 1
		if len(lines) > 1 && lines[1] == "" {
			n++
		}
		if run := runID(text); run != "" && run != g.run {
			g.run = run
			clear(g.shown)
		}
		status, _, _ := strings.Cut(text, " via ") // only the age changes
		g.annotation = ""
		if !g.isUnchanged(cmp.Or(runID(text), status), status, n, out) {
			out.Put(text)
		}
		return n
	case len(lines) > 2 && scan.HasAnyPrefix(text, "! ", "X ", "- ") && isAnnotationPlace(lines[1]) && lines[2] == "":
		g.writeAnnotation(text, lines[1], out)
		return 3
	}
	return 0
}

// takeJob counts the steps that passed, unless steps are what was asked for.
func (g *gh) takeJob(lines []string, out *engine.Sink) int {
	n := 1 + scan.RunLength(lines[1:], isStep)
	listSteps := g.Call.Name == "gh run view" && g.Call.HasFlag("-v", "--verbose", "-j", "--job")
	shown := []string{lines[0]}
	for steps := lines[1:n]; len(steps) > 0; {
		passed := 0
		if !listSteps {
			passed = scan.RunLength(steps, scan.StartsWith("  ✓ "))
		}
		if passed < 2 {
			shown, steps = append(shown, steps[0]), steps[1:]
		} else {
			shown, steps = append(shown, "  ["+strconv.Itoa(passed)+" steps passed]"), steps[passed:]
		}
	}
	switch {
	case g.isUnchanged(lines[0][strings.LastIndexByte(lines[0], '('):], strings.Join(shown, "\n"), n, out):
	case strings.HasPrefix(lines[0], "X "):
		out.Alert(shown...)
	default:
		out.Quote(shown...)
	}
	return n
}

// isAnnotationPlace reports the "job: file#line" under an annotation.
func isAnnotationPlace(text string) bool {
	i := strings.LastIndexByte(text, '#')
	return i > 0 && scan.IsNumber(text[i+1:]) && strings.Contains(text, ": ")
}

// writeAnnotation says a message that several jobs share once, above their places.
func (g *gh) writeAnnotation(message, place string, out *engine.Sink) {
	if g.isUnchanged(message+place, place, 3, out) {
		return
	}
	write := out.Put
	if strings.HasPrefix(message, "X ") {
		write = out.Alert
	}
	afterPlace := len(out.Lines) > 0 && isAnnotationPlace(out.Lines[len(out.Lines)-1].Text)
	if message != g.annotation || !afterPlace {
		write(message)
	}
	write(place)
	g.annotation = message
}

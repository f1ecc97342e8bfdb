// Package stack folds the library frames and the recursion of stack traces.
package stack

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

const (
	// maxRecursionPeriod is the most frames that one turn of a recursion may have.
	maxRecursionPeriod = 12
	// maxFrameLibraries is the most libraries that a folded run names.
	maxFrameLibraries = 6
	// minFoldedFrameBytes is what a run of frames must weigh for a note to be cheaper.
	minFoldedFrameBytes = 90
)

// A Frame is one call in a stack trace.
type Frame struct {
	Lines   []string // as printed, with any source lines
	Margin  string   // what stands before the frame's first word
	Library string   // empty for the project's own code
	// OutermostFirst says that the frame that raised is the last of its trace.
	OutermostFirst bool
	launcher       bool // the script that starts an installed Python program
}

// Fold returns lines with each stack trace in them folded. The project's
// frames and the frame that raised stay, as does every line that is no frame.
func Fold(lines []string) []string { return FoldWith(lines, ParseFrame) }

// FoldWith is Fold for frames of another form.
func FoldWith(lines []string, parse frameParser) []string {
	result := make([]string, 0, len(lines))
	for len(lines) > 0 {
		shown, n := FoldTrace(lines, parse)
		if n == 0 {
			shown, n = lines[:1], 1
		}
		result, lines = append(result, shown...), lines[n:]
	}
	return result
}

// FoldAny is the rule for any output. It claims nothing, so that later
// rules still see a message and its trace together.
func FoldAny(lines []string, out *engine.Sink) { out.Pass(Fold(lines)...) }

// A frameParser reads the frame at the start of lines.
type frameParser func(lines []string) (Frame, bool)

// FoldTrace folds the frames at the start of lines, and returns how many lines
// they had. Half a trace is folded as a whole one, which only keeps a frame more.
func FoldTrace(lines []string, parse frameParser) (shown []string, n int) {
	frames, n := ParseFrames(lines, parse)
	if n == 0 {
		return nil, 0
	}
	raised := &frames[0]
	if raised.OutermostFirst {
		raised = &frames[len(frames)-1]
	}
	program := installedProgram(frames)
	raised.Library = ""
	for i := range frames {
		if frames[i].Library == program {
			frames[i].Library = ""
		}
	}
	return Show(frames), n
}

// ParseFrames reads one trace at the start of lines, and returns how many lines it had.
func ParseFrames(lines []string, parse frameParser) (frames []Frame, n int) {
	for n < len(lines) {
		f, ok := parse(lines[n:])
		if !ok || n > 0 && f.OutermostFirst != frames[0].OutermostFirst {
			break
		}
		frames, n = append(frames, f), n+len(f.Lines)
	}
	return frames, n
}

// Show returns the lines of frames, with notes for recursion and for runs of library frames.
func Show(frames []Frame) (shown []string) {
	from := 0
	for i := 0; i < len(frames); i++ {
		if frames[i].Library != "" {
			continue
		}
		period, turns := recursionAt(frames[i:])
		if turns == 0 {
			continue
		}
		shown = appendFrames(shown, frames[from:i+period])
		what := "previous frame"
		if period > 1 {
			what = "previous " + strconv.Itoa(period) + " frames"
		}
		shown = append(shown, frames[i].Margin+"["+what+" repeated "+strconv.Itoa(turns-1)+" more times]")
		from = i + period*turns
		i = from - 1
	}
	return appendFrames(shown, frames[from:])
}

// recursionAt finds the shortest cycle that frames start with, if it turns at
// least tally.MinRepeats times.
func recursionAt(frames []Frame) (period, turns int) {
	for period = 1; period <= maxRecursionPeriod && period*tally.MinRepeats <= len(frames); period++ {
		n := period
		for n < len(frames) && slices.Equal(frames[n].Lines, frames[n-period].Lines) {
			n++
		}
		if n/period >= tally.MinRepeats {
			return period, n / period
		}
	}
	return 0, 0
}

// appendFrames appends the project's frames, and a note for each run of others.
func appendFrames(shown []string, frames []Frame) []string {
	for len(frames) > 0 {
		n, size := 0, 0
		for ; n < len(frames) && frames[n].Library != ""; n++ {
			for _, text := range frames[n].Lines {
				size += len(text)
			}
		}
		n = max(n, 1)
		if size >= minFoldedFrameBytes {
			shown = append(shown, libraryFramesNote(frames[:n]))
		} else {
			for _, f := range frames[:n] {
				shown = append(shown, f.Lines...)
			}
		}
		frames = frames[n:]
	}
	return shown
}

func libraryFramesNote(frames []Frame) string {
	var names []string
	for _, f := range frames {
		if slices.Contains(names, f.Library) {
			continue
		}
		if len(names) == maxFrameLibraries {
			names = append(names, "others")
			break
		}
		names = append(names, f.Library)
	}
	count := strconv.Itoa(len(frames)) + " library frames"
	if len(frames) == 1 {
		count = "1 library frame"
	}
	return frames[0].Margin + "[" + count + ": " + strings.Join(names, ", ") + "]"
}

// ParseFrame is the frameParser for the forms that the runtimes print.
func ParseFrame(lines []string) (f Frame, ok bool) {
	text, at := lines[0], frameMargin(lines[0])
	if at == 0 {
		return f, false
	}
	f = Frame{Lines: lines[:1], Margin: text[:at]}
	if strings.HasPrefix(text[at:], `File "`) {
		return parsePythonFrame(f, lines)
	}
	if site, found := strings.CutPrefix(text[at:], "at "); found {
		f.Library, ok = javaFrameLibrary(site)
		if !ok {
			f.Library, ok = NodeFrameLibrary(site)
		}
	} else if site, found := strings.CutPrefix(text[at:], "❯ "); found { // Vitest's word for "at"
		f.Library, ok = NodeFrameLibrary(site)
	}
	return f, ok
}

// frameMargin measures indentation, with the bars of a Python exception group.
func frameMargin(text string) int { return len(text) - len(scan.AfterGap(text)) }

package apple

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// swift folds the progress of Swift's package manager, and the messages of its compiler.
type swift struct {
	findings diag.Report
	shown    tally.ShownTexts // each job and each architecture that meets a fault reports it
	repeats  int
	begun    bool // packages are fetched, so a line like those steps is a test's own
	complete bool // the same for the steps of the build
}

func startSwift(engine.Call) engine.Compressor { return &swift{shown: tally.ShownTexts{}} }

func (s *swift) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, s.notePhase, s.findings.Take(s.parse),
		tally.TakeInstallerSteps(s.isFetchStep, goesOnFromFetch))
}

func (s *swift) Finish(out *engine.Sink) {
	s.findings.Finish(out)
	if s.repeats > 0 {
		out.Put("[exact repeats of compiler messages left out: " + strconv.Itoa(s.repeats) + "]")
	}
}

var (
	buildStep = scan.Lazy(`^\[\d+/\d+\] (?:Compiling|Emitting module|Write|Planning build|Applying|Copying)\b`)
	fetchStep = scan.Lazy(`^(?:(?:Fetching|Updating|Computing version for|Creating working copy for) \S+[:/]\S+` +
		`(?: from cache)?|(?:Fetched|Updated|Computed) \S+[:/]\S+ .*\([\d.]+s\)|\[\d+/\d+\] Fetching .*)$`)
	numberedSource = scan.Lazy(`^ *\d+ \|(?: |$)`)
	sourceMarker   = scan.Lazy("^ +\\| +[`|]- (.*)")
	caret          = scan.Lazy(`^[ \t~]*\^[ ~]*$`)
)

func isSwiftLine(text string) bool {
	_, isMessage := splitSwiftMessage(text)
	return isBuildStart(text) || isMessage
}

// splitSwiftMessage reads "My App/Cart.swift:3:5: error: message".
func splitSwiftMessage(text string) (d diag.Diagnostic, ok bool) {
	stem, rest, found := strings.Cut(text, ".swift:")
	if !found || stem == "" || scan.IndentOf(stem) > 0 {
		return d, false
	}
	d.File = text[:len(stem)+len(".swift")]
	d.Place, d.Message, _ = strings.Cut(rest, ": ")
	line, column, _ := strings.Cut(d.Place, ":")
	isPlace := scan.IsNumber(line) && scan.IsNumber(column)
	return d, isPlace && scan.HasAnyPrefix(d.Message, "error: ", "warning: ", "note: ")
}

func isBuildStart(text string) bool {
	return text == "Building for debugging..." || text == "Building for production..."
}

func isBuildStep(text string) bool { return strings.HasPrefix(text, "[") && buildStep.Matches(text) }

func (s *swift) isFetchStep(text string) bool { return !s.begun && fetchStep.Matches(text) }

func goesOnFromFetch(text string) bool {
	return isBuildStart(text) || isBuildStep(text) || strings.HasPrefix(text, "Working copy of ")
}

// notePhase takes no line. It follows the build, and lets a second one show its messages again.
func (s *swift) notePhase(lines []string, _ *engine.Sink) int {
	switch text := lines[0]; {
	case isBuildStart(text):
		s.begun, s.complete = true, false
		clear(s.shown)
	case scan.HasAnyPrefix(text, "Build complete!", "** BUILD ", "** TEST ", "Test Suite '"):
		s.begun, s.complete = true, true
		clear(s.shown)
	}
	return 0
}

// parse reads a message with its notes, or a step of the build. A step stays if
// nothing known follows, since it then hangs, or printed what follows.
func (s *swift) parse(lines []string) (diag.Diagnostic, int) {
	if !s.complete && isBuildStep(lines[0]) {
		next := scan.At(lines, 1)
		if isBuildStep(next) || isSwiftLine(next) || strings.HasPrefix(next, "Build complete!") ||
			strings.HasPrefix(next, "[") && strings.Contains(next, "] Linking ") {
			return diag.Diagnostic{}, 1
		}
		return diag.Diagnostic{}, 0
	}
	d, n := parseSwiftMessage(lines)
	for n > 0 && n < len(lines) {
		note, taken := parseSwiftMessage(lines[n:])
		if !strings.HasPrefix(note.Message, "note: ") {
			break
		}
		d.Sequel = slices.Concat(d.Sequel, []string{lines[n]}, note.Excerpt)
		n += taken
	}
	if n > 0 && s.shown.Add(strings.Join(slices.Concat(lines[:1], d.Excerpt, d.Sequel), "\n")) {
		s.repeats++
		return diag.Diagnostic{}, n
	}
	return d, n
}

// parseSwiftMessage reads one message and its source: numbered since Swift 6, and above a caret before that.
func parseSwiftMessage(lines []string) (d diag.Diagnostic, n int) {
	d, ok := splitSwiftMessage(lines[0])
	if !ok {
		return diag.Diagnostic{}, 0
	}
	d.Minor = !strings.HasPrefix(d.Message, "error: ")
	n = 1 + scan.RunLength(lines[1:], func(text string) bool {
		return numberedSource.Matches(text) || sourceMarker.Matches(text)
	})
	d.Excerpt = markedSource(lines[1:n], d.Message)
	if n == 1 && caret.Matches(scan.At(lines, 2)) {
		d.Excerpt, n = lines[1:2], 3
	}
	if n > 1 {
		n += scan.RunLength(lines[n:], scan.IsBlank)
	}
	return d, n
}

// markedSource keeps the lines that a marker points at, and the markers that say more than message does.
func markedSource(excerpt []string, message string) (kept []string) {
	if !slices.ContainsFunc(excerpt, sourceMarker.Matches) {
		return excerpt
	}
	for i, text := range excerpt {
		marker := sourceMarker.Groups(text)
		isMarked := marker == nil && sourceMarker.Matches(scan.At(excerpt, i+1))
		if isMarked || marker != nil && marker[1] != message {
			kept = append(kept, text)
		}
	}
	return kept
}

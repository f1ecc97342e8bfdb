package apple

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
)

// xcodebuild cuts the steps of a build. What they print is left to the compressors of compilers and tests.
type xcodebuild struct {
	commandDue bool // the last batch ended between a step's heading and its command
}

func startXcodebuild(engine.Call) engine.Compressor { return &xcodebuild{} }

func (x *xcodebuild) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, x.takeLateCommand, x.takeStep, takeTargetGraph, takeAssetResults)
}

// Unfinished holds back a step until the blank line that ends it.
func (*xcodebuild) Unfinished(lines []string) int {
	return causes.Unfinished(lines, isXcodeStep, scan.IsBlank)
}

const xcodeSteps = "lines of build steps"

var (
	xcodeStep = scan.Lazy(`^[A-Z][a-z]*(?:[A-Z]\w*)*[ \\].*\(in target '.*' from project '.*'\)$`)
	// stepName also fits the steps that belong to no target, which only their commands give away.
	stepName       = scan.Lazy(`^(?:Ld|Libtool|Touch|(?:[A-Z][a-z]+)+[A-Z]\w*) \S`)
	locatedMessage = scan.Lazy(`^/.*:\d+:\d+: (?:error|warning|note): `)
)

func isXcodeStep(text string) bool {
	return strings.HasSuffix(text, "')") && xcodeStep.Matches(text) && !strings.Contains(text, ": ")
}

// takeStep cuts a step's heading and commands. The heading stays above
// output that does not say where it comes from, and where the step may still be running.
func (x *xcodebuild) takeStep(lines []string, out *engine.Sink) int {
	isStep := isXcodeStep(lines[0]) || strings.HasPrefix(scan.At(lines, 1), "    cd ") && stepName.Matches(lines[0])
	if !isStep {
		return 0
	}
	n := 1 + countCommands(lines[1:])
	x.commandDue = n == len(lines) && !isCommand(lines[n-1])
	n += scan.RunLength(lines[n:], isEncodingNote)
	blanks := scan.RunLength(lines[n:], scan.IsBlank)
	next := scan.At(lines, n+blanks)
	silent := blanks > 0 && !isFailedCommand(next) || isXcodeStep(next)
	kept := 1
	if silent || next == assetResults || locatedMessage.Matches(next) {
		kept, n = 0, n+blanks
	}
	if n == kept || !out.Cut(n-kept, xcodeSteps) {
		kept = n
	}
	out.Put(lines[:kept]...)
	return n
}

// takeLateCommand cuts the rest of a step whose heading has gone out.
func (x *xcodebuild) takeLateCommand(lines []string, out *engine.Sink) int {
	if !x.commandDue {
		return 0
	}
	n := countCommands(lines)
	x.commandDue = n == len(lines) && !isCommand(lines[n-1])
	if n == 0 || !out.Cut(n, xcodeSteps) {
		return 0
	}
	return n
}

func isCommand(text string) bool {
	return scan.HasAnyPrefix(text, "    /", "    builtin-", "    write-file ")
}

// countCommands measures a change of folder, the environment, and the one command after them.
func countCommands(lines []string) int {
	n := scan.RunLength(lines, scan.StartsWith("    cd ", "    export ", "    setenv "))
	if isCommand(scan.At(lines, n)) {
		n++
	}
	return n
}

func isFailedCommand(text string) bool {
	return scan.HasEnds(text, "Command ", " failed with a nonzero exit code")
}

func isEncodingNote(text string) bool {
	return strings.Contains(text, ":1:1: note: detected encoding of input file as ")
}

func takeTargetGraph(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(lines[0], "note: Target dependency graph (") {
		return 0
	}
	n := scan.RunLength(lines[1:], scan.StartsWith("    Target '", "        ➜ "))
	if n == 0 || !out.Cut(n, xcodeSteps) {
		return 0
	}
	out.Put(lines[0])
	return 1 + n
}

const assetResults = "/* com.apple.actool.compilation-results */"

// takeAssetResults cuts the list of files that an asset catalog was compiled to.
func takeAssetResults(lines []string, out *engine.Sink) int {
	if lines[0] != assetResults {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], func(text string) bool {
		return scan.IsBlank(text) || text[0] == '/' && !scan.ContainsAnyOf(text, ": ", "/* ")
	})
	if !out.Cut(n, xcodeSteps) {
		return 0
	}
	return n
}

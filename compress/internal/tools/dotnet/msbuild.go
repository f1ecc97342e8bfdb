package dotnet

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// msbuild folds the output of the build engine behind dotnet's commands, as it prints without a terminal.
type msbuild struct {
	findings  diag.Report
	shown     tally.ShownTexts
	inSummary bool // every error and warning is now said a second time
	verbose   bool // targets are announced
}

func startMSBuild(engine.Call) engine.Compressor { return &msbuild{shown: tally.ShownTexts{}} }

func (m *msbuild) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, m.takeVerdict, m.findings.Take(m.parse), m.takeUnplaced, m.takeSteps,
		tally.TakeInstallerSteps(isRestoreStep, isBuildResult))
}

func (m *msbuild) Finish(out *engine.Sink) { m.findings.Finish(out) }

// msbuildMachine reports the switches that print a project's properties or items.
func msbuildMachine(c engine.Call) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool {
		name, _, _ := strings.Cut(strings.ToLower(arg), ":")
		return slices.Contains([]string{"getproperty", "getitem", "gettargetresult"}, strings.TrimLeft(name, "-/"))
	})
}

var (
	// nodeMargin is the indentation of a verbose build, with the number of the project that prints.
	nodeMargin = scan.Lazy(`^ *(?:\d+(?::\d+)?>)?`)
	placed     = scan.Lazy(`^(\S.*?)\((\d+(?:,\d+)?)\): ((?:error|warning) \w*: .*?) \[([^\[]+proj)(::[^\[]*)?\]$`)
	unplaced   = scan.Lazy(`^\S.*?: (error|warning) (?:[A-Za-z]+\d+)?: `)
	count      = scan.Lazy(`^    \d+ (?:Warning|Error)\(s\)$`)
	artifact   = scan.Lazy(`^ +[\w.-]+ -> \S`)
	// origin is how a verbose summary leads from the solution to the target that complained.
	origin = scan.Lazy(`^ *(?:".*" \(.* targets?\) \([\d:]+\) ->|\(\w+ target\) -> ?)$`)
)

func withoutMargin(text string) string { return text[len(nodeMargin.Get().FindString(text)):] }

func isMSBuildLine(text string) bool {
	return text == "Build FAILED." || strings.HasSuffix(text, "  Determining projects to restore...") ||
		strings.HasSuffix(text, "proj]") && isMessage(text)
}

func isMessage(text string) bool {
	return scan.ContainsAnyOf(text, ": error ", ": warning ") && unplaced.Matches(withoutMargin(text))
}

func isRestoreStep(text string) bool {
	return text == "  Determining projects to restore..." || text == "  All projects are up-to-date for restore." ||
		scan.HasEnds(text, "  Restored ", ").") && strings.Contains(text, "proj (in ") ||
		scan.HasEnds(text, "  ", " projects are up-to-date for restore.")
}

func isBuildResult(text string) bool { return artifact.Matches(text) || isMessage(text) }

func (m *msbuild) takeVerdict(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case text == "Build FAILED.", text == "Build succeeded.":
		m.inSummary = true
		out.Alert(text)
	case strings.HasSuffix(text, "(s)") && count.Matches(text):
		m.inSummary, m.verbose = false, false
		clear(m.shown)
		out.Alert(text)
		return 1 + scan.RunLength(lines[1:], scan.IsBlank)
	default:
		return 0
	}
	return 1
}

// isRepeat reports the summary's copy of a message. A copy stays if its original is not in sight.
func (m *msbuild) isRepeat(message string) bool { return m.shown.Add(message) && m.inSummary }

// parse reads "File.cs(5,45): error CS0029: message [Project.csproj]". The project
// stays only if the file lies outside it, or if it is built for several frameworks.
func (m *msbuild) parse(lines []string) (diag.Diagnostic, int) {
	if m.inSummary && (scan.IsBlank(lines[0]) || origin.Matches(lines[0])) {
		return diag.Diagnostic{}, 1
	}
	if !isMessage(lines[0]) {
		m.inSummary = false // other tools say "Build succeeded." too, with no counts to end it
		return diag.Diagnostic{}, 0
	}
	groups := placed.Groups(withoutMargin(lines[0]))
	switch {
	case groups == nil:
		return diag.Diagnostic{}, 0
	case m.isRepeat(groups[0]):
		return diag.Diagnostic{}, 1
	}
	d := diag.Diagnostic{File: groups[1], Place: strings.Replace(groups[2], ",", ":", 1), Message: groups[3]}
	d.Minor = strings.HasPrefix(d.Message, "warning")
	project, framework := groups[4], groups[5]
	folder := project[:1+strings.LastIndexAny(project, `/\`)]
	switch {
	case !strings.HasPrefix(d.File, folder):
		d.Message += " [" + project + framework + "]"
	case framework != "":
		d.Message += " [" + project[len(folder):] + framework + "]"
	}
	return d, 1
}

// takeUnplaced takes any other message, such as NuGet's about a whole project.
func (m *msbuild) takeUnplaced(lines []string, out *engine.Sink) int {
	// An indented message with no project may be part of a test's failure.
	if !isMessage(lines[0]) || scan.IndentOf(lines[0]) > 0 && !m.verbose && !m.inSummary {
		return 0
	}
	message := withoutMargin(lines[0])
	switch {
	case m.isRepeat(message):
	case unplaced.Groups(message)[1] == "error":
		out.Alert(message)
	default:
		out.Put(message)
	}
	return 1
}

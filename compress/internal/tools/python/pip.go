package python

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

func foldPip(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, tally.TakeInstallerSteps(isPipStep, pipGoesOn),
		tally.TakePackageList(splitPipSatisfied), takePipNotice)
}

func isPipLine(text string) bool {
	return scan.HasAnyPrefix(text, "Requirement already satisfied: ", "Installing collected packages: ") ||
		scan.HasAnyPrefix(text, "  Downloading ", "  Using cached ") && strings.Contains(text, ".whl")
}

// isPipStep reports a step whose result pip states later. Fetching a source
// archive is none: if its build fails, no other line may name the package.
func isPipStep(text string) bool {
	step := strings.TrimLeft(text, " ")
	switch {
	case scan.HasAnyPrefix(step, "Downloading ", "Using cached "):
		return strings.Contains(step, ".whl")
	case strings.HasPrefix(step, "━"):
		return strings.Contains(step, "B/s")
	case scan.HasAnySuffix(step, ": started", ": finished with status 'done'"):
		return step != text
	case scan.HasAnyPrefix(step, "Attempting uninstall: ", "Found existing installation: "):
		return true
	case strings.HasPrefix(text, "Collecting "):
		return isPipRequirement(text[len("Collecting "):])
	}
	return scan.HasEnds(step, "Uninstalling ", ":") || strings.HasPrefix(text, "Installing collected packages: ")
}

func isPipRequirement(text string) bool {
	name, _, _ := strings.Cut(text, " (from ")
	return !strings.Contains(name, " ") && !strings.HasSuffix(name, "...")
}

func pipGoesOn(text string) bool {
	return scan.HasAnyPrefix(strings.TrimLeft(text, " "),
		"Successfully ", "Requirement already satisfied: ", "Downloading ", "Using cached ", "Building wheels ")
}

// splitPipSatisfied parses "Requirement already satisfied: a>=1 in FOLDER (from b) (1.2)".
func splitPipSatisfied(text string) (label, item string) {
	rest, ok := strings.CutPrefix(text, "Requirement already satisfied: ")
	if !ok || !strings.HasSuffix(rest, ")") {
		return "", ""
	}
	requirement, rest, _ := strings.Cut(rest, " in ")
	at := strings.LastIndex(rest, " (")
	if at < 0 {
		return "", ""
	}
	folder, _, _ := strings.Cut(rest[:at], " (from ")
	return "Requirement already satisfied in " + folder + ":", requirement + rest[at:]
}

// takePipNotice drops pip's advertisement of its next version.
func takePipNotice(lines []string, _ *engine.Sink) int {
	if scan.HasAnyPrefix(lines[0], "[notice] A new release of pip ", "[notice] To update, run: ") {
		return 1
	}
	return 0
}

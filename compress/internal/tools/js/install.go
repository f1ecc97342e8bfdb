package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const npmFundAdvice = "  run `npm fund` for details"

// isInstallLine knows npm, pnpm, Yarn 1 and Bun at work on dependencies.
func isInstallLine(text string) bool {
	return text == npmFundAdvice || scan.HasAnyPrefix(text,
		"Progress: resolved ", "bun install v", "bun add v", "yarn install v", "yarn add v", "npm notice New ")
}

func foldInstall(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, takeInstallProgress, takeNpmAdvice, takePnpmChores, takeNpmErrors)
}

// takeInstallProgress keeps a step only while it is the latest line, since it
// then says where the install stands.
func takeInstallProgress(lines []string, _ *engine.Sink) int {
	text := lines[0]
	isYarnStep := len(text) > 6 && text[0] == '[' && text[2] == '/' && strings.HasSuffix(text, "...") &&
		scan.HasAnyPrefix(text[4:], "] Resolving packages", "] Fetching packages", "] Linking dependencies",
			"] Building fresh packages", "] Validating package.json")
	isStep := isYarnStep || text == "Resolving dependencies" ||
		scan.HasAnyPrefix(text, "Progress: resolved ", "Resolved, downloaded and extracted [")
	if isStep && len(lines) > 1 {
		return 1
	}
	return 0
}

// takeNpmAdvice drops npm's appeals for funding and for its own update.
func takeNpmAdvice(lines []string, _ *engine.Sink) int {
	next := scan.At(lines, 1)
	if next == npmFundAdvice && strings.HasSuffix(lines[0], " looking for funding") {
		return 2
	}
	if lines[0] != "npm notice" || !strings.HasPrefix(next, "npm notice New ") ||
		!strings.Contains(next, " of npm available") {
		return 0
	}
	return 2 + scan.RunLength(lines[2:], func(text string) bool {
		return text == "npm notice" || scan.HasAnyPrefix(text, "npm notice Changelog: ", "npm notice To update run: ")
	})
}

// takePnpmChores drops the bar that repeats pnpm's count, and where its store is.
func takePnpmChores(lines []string, out *engine.Sink) int {
	bar := scan.At(lines, 1)
	if scan.HasAnyPrefix(lines[0], "Packages: +", "Packages: -") && bar != "" && strings.Trim(bar, "+-↓") == "" {
		out.Put(lines[0])
		return 2
	}
	if strings.HasSuffix(lines[0], " from the content-addressable store to the virtual store.") {
		isPlace := scan.StartsWith("  Content-addressable store is at: ", "  Virtual store is at: ")
		return 1 + scan.RunLength(lines[1:], isPlace)
	}
	return 0
}

// takeNpmErrors drops the empty lines of a long report.
func takeNpmErrors(lines []string, out *engine.Sink) int {
	const label, minLines = "npm error", 6
	if !strings.HasPrefix(lines[0], label+" code E") {
		return 0
	}
	n := scan.RunLength(lines, func(text string) bool { return text == label || strings.HasPrefix(text, label+" ") })
	if n < minLines {
		return 0
	}
	out.Alert(lines[0])
	for _, text := range lines[1:n] {
		if text != label {
			out.Alert(text)
		}
	}
	return n
}

package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// isJSInstallLine knows npm, pnpm, Yarn 1 and Bun at work on dependencies.
func isJSInstallLine(text string) bool {
	return scan.HasAnyPrefix(text, "Progress: resolved ", "bun install v", "bun add v", "yarn install v", "yarn add v", "npm notice New ") ||
		text == npmFundAdvice
}

const npmFundAdvice = "  run `npm fund` for details"

func foldJSInstall(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, takeJSInstallProgress, takeNpmAdvice, takePnpmChores, takeNpmErrors)
}

// takeJSInstallProgress keeps a step only while it is the latest line, since it
// then says where the install stands.
func takeJSInstallProgress(lines []string, _ *engine.Sink) int {
	text := lines[0]
	isYarnStep := len(text) > 6 && text[0] == '[' && text[2] == '/' && strings.HasSuffix(text, "...") &&
		scan.HasAnyPrefix(text[4:], "] Resolving packages", "] Fetching packages", "] Linking dependencies", "] Building fresh packages", "] Validating package.json")
	isStep := isYarnStep || text == "Resolving dependencies" || scan.HasAnyPrefix(text, "Progress: resolved ", "Resolved, downloaded and extracted [")
	if isStep && len(lines) > 1 {
		return 1
	}
	return 0
}

// takeNpmAdvice drops npm's appeals for funding and for its own update.
func takeNpmAdvice(lines []string, _ *engine.Sink) int {
	if len(lines) > 1 && lines[1] == npmFundAdvice && strings.HasSuffix(lines[0], " looking for funding") {
		return 2
	}
	if len(lines) < 2 || lines[0] != "npm notice" || !strings.HasPrefix(lines[1], "npm notice New ") || !strings.Contains(lines[1], " of npm available") {
		return 0
	}
	return 2 + scan.RunLength(lines[2:], func(text string) bool {
		return text == "npm notice" || scan.HasAnyPrefix(text, "npm notice Changelog: ", "npm notice To update run: ")
	})
}

// takePnpmChores drops the bar that repeats pnpm's count, and where its store is.
func takePnpmChores(lines []string, out *engine.Sink) int {
	if scan.HasAnyPrefix(lines[0], "Packages: +", "Packages: -") && len(lines) > 1 && lines[1] != "" && strings.Trim(lines[1], "+-↓") == "" {
		out.Put(lines[0])
		return 2
	}
	if strings.HasSuffix(lines[0], " from the content-addressable store to the virtual store.") {
		return 1 + scan.RunLength(lines[1:], func(text string) bool {
			return scan.HasAnyPrefix(text, "  Content-addressable store is at: ", "  Virtual store is at: ")
		})
	}
	return 0
}

// takeNpmErrors says "npm error" once for a long report, and indents the rest.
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
			out.Alert(text[len(label):])
		}
	}
	return n
}

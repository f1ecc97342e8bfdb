package git

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// isLintStagedStart knows lint-staged by its own steps, since other programs
// print the same tags before words of their own.
func isLintStagedStart(text string) bool {
	return slices.Contains([]string{"[STARTED] Running tasks for staged files...",
		"[COMPLETED] Running tasks for staged files...", "[COMPLETED] Applying modifications from tasks..."}, text)
}

// foldLintStaged shows how each step ended. The start of a step stays only if
// its end is not in sight, since that is the one that hangs.
func foldLintStaged(lines []string, out *engine.Sink) {
	ended := map[string]bool{}
	for _, text := range lines {
		if tag, step := splitLintStaged(text); tag != "STARTED" {
			ended[step] = true
		}
	}
	for _, text := range lines {
		switch tag, step := splitLintStaged(text); {
		case tag == "STARTED" && (ended[step] || isLintStagedChore(step)):
		case tag == "COMPLETED" && isLintStagedChore(step):
		case tag == "SKIPPED" && strings.HasSuffix(step, " — no files"):
		case tag == "COMPLETED":
			out.Put(text)
		case tag == "FAILED":
			out.Alert(text)
		default:
			out.Pass(text)
		}
	}
}

// lintStagedGroup matches the step that stands for a config file or a pattern.
var lintStagedGroup = scan.Lazy(` — \d+ files?$`)

func splitLintStaged(text string) (tag, step string) {
	if !scan.HasAnyPrefix(text, "[STARTED] ", "[COMPLETED] ", "[SKIPPED] ", "[FAILED] ") {
		return "", ""
	}
	tag, step, _ = strings.Cut(text[1:], "] ")
	return tag, step
}

// isLintStagedChore reports a step that runs no task of the user's.
func isLintStagedChore(step string) bool {
	switch step {
	case "Backing up original state...", "Preparing lint-staged...", "Running tasks for staged files...",
		"Applying modifications from tasks...", "Cleaning up temporary files...":
		return true
	}
	return lintStagedGroup.Matches(step)
}

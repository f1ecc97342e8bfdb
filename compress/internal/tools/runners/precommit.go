package runners

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func isPreCommitLine(text string) bool {
	_, verdict := splitPreCommit(text)
	return verdict != ""
}

// splitPreCommit splits "ruff.......(no files to check)Skipped".
func splitPreCommit(text string) (hook, verdict string) {
	for _, verdict := range [...]string{"Passed", "Failed", "(no files to check)Skipped", "Skipped"} {
		if dotted, ok := strings.CutSuffix(text, verdict); ok && strings.HasSuffix(dotted, "...") && dotted[0] != '.' {
			return strings.TrimRight(dotted, "."), verdict
		}
	}
	return "", ""
}

// takePreCommitHooks names on one line the neighbouring hooks that ended alike.
func takePreCommitHooks(lines []string, out *engine.Sink) int {
	hook, verdict := splitPreCommit(lines[0])
	switch verdict {
	case "":
		return 0
	case "Failed":
		out.Alert("Failed: " + hook)
		return 1
	}
	var hooks []string
	for i, text := range lines {
		hook, v := splitPreCommit(text)
		// A verbose hook's output follows, and must stand under its name alone.
		if v != verdict || i > 0 && strings.HasPrefix(scan.At(lines, i+1), "- hook id: ") {
			break
		}
		hooks = append(hooks, hook)
	}
	if reason, ok := strings.CutSuffix(verdict, ")Skipped"); ok {
		verdict = "Skipped " + reason + ")"
	}
	out.Put(verdict + ": " + strings.Join(hooks, "; "))
	return len(hooks)
}

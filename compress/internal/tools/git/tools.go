// Package git compresses the output of diffs, git, and what git's hooks print.
package git

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "diff", Start: startDiff, Quotes: true, Sniff: isGitDiffLine, Machine: diffMachine, OwnLine: isOwnLine},
		{Name: "git-log", Start: startLog, Quotes: true, Machine: logMachine, OwnLine: isOwnLine},
		{Name: "git-blame", Start: startBlame, Quotes: true, Machine: blameMachine, EndsInData: engine.Always},
		{Name: "git-status", Start: startStatus, Sniff: isStatusHint, Machine: statusMachine},
		{Name: "git-branch", Start: startBranch, Machine: hasFormat},
		{Name: "git-remote", Start: startRemote},
		{Name: "git-change", Start: startChange, Machine: changeMachine},
		{Name: "lint-staged", Start: engine.Stateless(foldLintStaged), Sniff: isLintStagedStart},
	}
}

func isOwnLine(text string) bool { return scan.HasAnyPrefix(text, "diff --git ", "commit ") }

// Package git compresses the output of diffs, git, and what git's hooks print.
package git

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "diff", Start: startDiff, Quotes: true, Sniff: isGitDiffLine, Machine: diffMachine},
		{Name: "git-log", Start: startLog, Quotes: true, Machine: logMachine},
		{Name: "git-blame", Start: startBlame, Quotes: true, Machine: blameMachine},
		{Name: "git-status", Start: startStatus, Sniff: isStatusHint, Machine: statusMachine},
		{Name: "git-branch", Start: startBranch, Machine: hasFormat},
		{Name: "git-remote", Start: startRemote},
		{Name: "git-change", Start: startChange, Machine: changeMachine},
		{Name: "lint-staged", Start: engine.Stateless(foldLintStaged), Sniff: isLintStagedStart},
	}
}

// Package git compresses the output of diffs, git, and what git's hooks print.
package git

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "diff", Start: startDiff, Quotes: true, Sniff: isGitDiffLine, Machine: diffMachine},
		{Name: "git-log", Start: startGitLog, Quotes: true, Machine: gitLogMachine},
		{Name: "git-blame", Start: startGitBlame, Quotes: true, Machine: gitBlameMachine},
		{Name: "git-status", Start: engine.Stateless(foldGitStatus), Sniff: isGitStatusHint, Machine: gitStatusMachine},
		{Name: "git-branch", Start: startGitBranch, Machine: gitHasFormat},
		{Name: "git-remote", Start: engine.Stateless(foldGitRemote)},
		{Name: "git-change", Start: engine.Stateless(foldGitChange), Machine: gitChangeMachine},
		{Name: "lint-staged", Start: engine.Stateless(foldLintStaged), Sniff: isLintStagedStart},
	}
}

// Package git compresses the output of diffs, git, and what git's hooks print.
package compress

// gitFamTools lists the compressors, in the order in which they run.
func gitFamTools() []tool {
	return []tool{
		{name: "diff", start: startDiff, quotes: true, sniff: isGitDiffLine, machine: diffMachine},
		{name: "git-log", start: startGitLog, quotes: true, machine: gitLogMachine},
		{name: "git-blame", start: startGitBlame, quotes: true, machine: gitBlameMachine},
		{name: "git-status", start: stateless(foldGitStatus), sniff: isGitStatusHint, machine: gitStatusMachine},
		{name: "git-branch", start: startGitBranch, machine: gitHasFormat},
		{name: "git-remote", start: stateless(foldGitRemote)},
		{name: "git-change", start: stateless(foldGitChange), machine: gitChangeMachine},
		{name: "lint-staged", start: stateless(foldLintStaged), sniff: isLintStagedStart},
	}
}

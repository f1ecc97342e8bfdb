package compress

import "slices"

// allTools lists the compressors. Where the content picks several, they run in
// this order.
func allTools() []tool {
	return slices.Concat(runnersTools(), []tool{
		{name: "ls", start: startLs, quotes: true},
		{name: "paths", start: startPaths, quotes: true},
		{name: "tree", start: startTree, quotes: true, machine: treeMachine},
		{name: "grep", start: startGrep, quotes: true, machine: grepMachine},
		{name: "diff", start: startDiff, quotes: true, sniff: isGitDiffLine, machine: diffMachine},

		{name: "git-log", start: startGitLog, quotes: true, machine: gitLogMachine},
		{name: "git-blame", start: startGitBlame, quotes: true, machine: gitBlameMachine},
		{name: "git-status", start: stateless(foldGitStatus), sniff: isGitStatusHint, machine: gitStatusMachine},
		{name: "git-branch", start: startGitBranch, machine: gitHasFormat},
		{name: "git-remote", start: stateless(foldGitRemote)},
		{name: "git-change", start: stateless(foldGitChange), machine: gitChangeMachine},
		{name: "lint-staged", start: stateless(foldLintStaged), sniff: isLintStagedStart},
	}, ghTools(), gorustTools(), jsTools(), pythonTools(), nativeTools(), opsTools())
}

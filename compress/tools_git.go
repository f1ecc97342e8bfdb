package compress

func gitTools() []tool {
	return []tool{
		{name: "git-log", start: startGitLog, quotes: true, machine: gitLogMachine},
		{name: "git-blame", start: startGitBlame, quotes: true, machine: gitBlameMachine},
		{name: "git-status", start: stateless(foldGitStatus), sniff: isGitStatusHint, machine: gitStatusMachine},
		{name: "git-branch", start: startGitBranch, machine: gitHasFormat},
		{name: "git-remote", start: stateless(foldGitRemote)},
		{name: "git-change", start: stateless(foldGitChange), machine: gitChangeMachine},
	}
}

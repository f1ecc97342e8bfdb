package compress

func diffTools() []tool {
	return []tool{
		{name: "diff", start: startDiff, quotes: true, sniff: isGitDiffLine, machine: diffMachine},
	}
}

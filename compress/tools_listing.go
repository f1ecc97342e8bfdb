package compress

func listingTools() []tool {
	return []tool{
		{name: "ls", start: startLs, quotes: true},
		{name: "paths", start: startPaths, quotes: true},
		{name: "tree", start: startTree, quotes: true, machine: treeMachine},
	}
}

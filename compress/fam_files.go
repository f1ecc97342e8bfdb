// Package files compresses the output of listings and searches of files.
package compress

// filesFamTools lists the compressors, in the order in which they run.
func filesFamTools() []tool {
	return []tool{
		{name: "ls", start: startLs, quotes: true},
		{name: "paths", start: startPaths, quotes: true},
		{name: "tree", start: startTree, quotes: true, machine: treeMachine},
		{name: "grep", start: startGrep, quotes: true, machine: grepMachine, relayed: searchedCILog},
	}
}

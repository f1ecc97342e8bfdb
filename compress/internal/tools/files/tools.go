// Package files compresses the output of listings and searches of files.
package files

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "ls", Start: startLs, Quotes: true},
		{Name: "paths", Start: startPaths, Quotes: true, AnyOrder: true},
		{Name: "tree", Start: startTree, Quotes: true, Machine: treeMachine},
		{
			Name: "grep", Start: startGrep, Quotes: true, AnyOrder: true, Machine: grepMachine, Relayed: searchedCILog,
			EndsInData: printsHits,
		},
	}
}

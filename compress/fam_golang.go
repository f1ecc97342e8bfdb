// Package golang compresses the output of Go's tools.
package compress

// golangFamTools lists the compressors, in the order in which they run.
func golangFamTools() []tool {
	return []tool{
		{name: "gotestsum", start: startGotestsum, sniff: isGotestsumLine},
		{name: "go", start: startGo, sniff: isGoLine},
		{name: "golangci-lint", start: stateless(foldGolangci), sniff: isGolangciLine, machine: golangciMachine},
		{name: "go-stack", start: stateless(foldGoStacks), sniff: isGoStackLine},
	}
}

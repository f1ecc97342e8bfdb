// Package golang compresses the output of Go's tools.
package golang

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "gotestsum", Start: startGotestsum, Sniff: isGotestsumLine},
		{Name: "go", Start: startGo, Sniff: isGoLine},
		{Name: "golangci-lint", Start: engine.Stateless(foldGolangci), Sniff: isGolangciLine, Machine: golangciMachine},
		{Name: "go-stack", Start: engine.Stateless(foldGoStacks), Sniff: isGoStackLine},
	}
}

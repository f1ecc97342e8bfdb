// Package golang compresses the output of Go's tools.
package golang

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		// Before go, which would claim single lines out of a failure's output.
		{Name: "gotestsum", Start: startGotestsum, Sniff: isGotestsumLine},
		{Name: "go", Start: startGo, Sniff: isGoLine},
		{Name: "golangci-lint", Start: diag.Start(parseDiagnostic), Sniff: isGolangciLine, Machine: golangciMachine},
		{Name: "go-stack", Start: engine.Records(takeGoroutines, takeFrames), Sniff: isStackLine},
	}
}

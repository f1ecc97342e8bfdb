// Package shell compresses the output of the tools for shell scripts.
package shell

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "shellcheck", Start: startShellcheck, Sniff: isShellcheckLine, Machine: shellcheckMachine},
	}
}

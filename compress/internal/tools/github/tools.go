// Package github compresses the output of gh, and JSON, which may come from GitHub's API whatever prints it.
package github

import (
	"github.com/rtk/rtk/compress/internal/engine"
)

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "gh", Start: startGh, Sniff: isStatusLine, Machine: ghMachine},
		{Name: "json", Start: startJSON, Machine: jsonMachine},
	}
}

// Package github compresses the output of gh, and JSON, which may come from GitHub's API whatever prints it.
package github

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/shape/jsonfold"
)

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "gh", Start: startGh, Sniff: isGhStatus, Machine: ghMachine},
		{Name: "json", Start: startJSON, Machine: jsonMachine},
	}
}

func startJSON(c engine.Call) engine.Compressor {
	return &jsonfold.Compressor{Call: c, Prune: cutGitHubBulk}
}

// jsonMachine reports a query, whose result is data even where it is no JSON.
func jsonMachine(c engine.Call) bool { return c.Name != "aws" || c.HasFlag("--query", "--output") }

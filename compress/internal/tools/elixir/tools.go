// Package elixir compresses the output of Elixir's build tool, Mix.
package elixir

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "mix", Start: startMix, Sniff: isMixLine},
	}
}

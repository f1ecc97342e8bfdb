// Package rust compresses the output of Rust's tools.
package rust

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		// Before cargo, which would claim the hints and blank lines inside a failure.
		{Name: "nextest", Start: startNextest, Sniff: isNextestLine},
		{Name: "cargo", Start: startCargo, Sniff: isCargoLine},
		// Last, so that the others see a failure as it was printed.
		{Name: "rust-backtrace", Start: engine.Stateless(foldAnyBacktrace), Sniff: isBacktraceLine},
	}
}

// Package rust compresses the output of Rust's tools.
package rust

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "nextest", Start: startNextest, Sniff: isNextestLine},
		{Name: "cargo", Start: startCargo, Sniff: isCargoLine},
		{Name: "rust-backtrace", Start: engine.Stateless(foldAnyRustBacktrace), Sniff: isRustBacktraceLine},
	}
}

// Package rust compresses the output of Rust's tools.
package compress

// rustFamTools lists the compressors, in the order in which they run.
func rustFamTools() []tool {
	return []tool{
		{name: "nextest", start: startNextest, sniff: isNextestLine},
		{name: "cargo", start: startCargo, sniff: isCargoLine},
		{name: "rust-backtrace", start: stateless(foldAnyRustBacktrace), sniff: isRustBacktraceLine},
	}
}

package compress

func gorustTools() []tool {
	return []tool{
		{name: "nextest", start: startNextest, sniff: isNextestLine},
		{name: "cargo", start: startCargo, sniff: isCargoLine},
		{name: "rust-backtrace", start: stateless(foldAnyRustBacktrace), sniff: isRustBacktraceLine},
		{name: "gotestsum", start: startGotestsum, sniff: isGotestsumLine},
		{name: "go", start: startGo, sniff: isGoLine},
		{name: "golangci-lint", start: stateless(foldGolangci), sniff: isGolangciLine, machine: golangciMachine},
		{name: "go-stack", start: stateless(foldGoStacks), sniff: isGoStackLine},
	}
}

// gorustGeneric returns this family's rules for any output.
func gorustGeneric(call) []compressor {
	return nil
}

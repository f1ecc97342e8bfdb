// Package php compresses the output of PHP's tools.
package php

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "phpunit", Start: startPHPUnit, Sniff: isPHPUnitLine, Machine: phpunitMachine},
		{Name: "composer", Start: startComposer, Sniff: isComposerLine},
	}
}

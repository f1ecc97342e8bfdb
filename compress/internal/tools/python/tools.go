// Package python compresses the output of Python's tools.
package python

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "pytest", Start: startPytest, Sniff: isPytestLine},
		{Name: "unittest", Start: startUnittest, Sniff: isUnittestLine},
		{Name: "ruff", Start: startRuff, Sniff: isRuffLine, Machine: ruffMachine},
		{Name: "mypy", Start: engine.Stateless(foldMypy), Sniff: isMypyLine},
		{Name: "pyright", Start: engine.Stateless(foldPyright), Sniff: isPyrightLine, Machine: pyrightMachine},
		{Name: "pip", Start: engine.Stateless(foldPip), Sniff: isPipLine},
		{Name: "uv", Start: engine.Stateless(foldUv), Sniff: isUvTotal},
	}
}

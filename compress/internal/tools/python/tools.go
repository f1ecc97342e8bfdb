// Package python compresses the output of Python's tools.
package python

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		// First, since a failure that another runner has not closed would take its lines.
		{Name: "tox", Start: engine.Stateless(foldTox), Sniff: isToxCommand},
		{Name: "pytest", Start: startPytest, Sniff: isPytestLine},
		{Name: "unittest", Start: startUnittest, Sniff: isUnittestLine},
		{Name: "ruff", Start: startRuff, Sniff: isRuffLine, Machine: ruffMachine},
		{Name: "mypy", Start: diag.Start(parseMypy), Sniff: isMypyLine},
		{Name: "pyright", Start: diag.Start(parsePyright), Sniff: isPyrightLine, Machine: pyrightMachine},
		{Name: "pip", Start: engine.Stateless(foldPip), Sniff: isPipLine},
		{Name: "uv", Start: engine.Stateless(foldUv), Sniff: isUvTotal},
		{Name: "poetry", Start: engine.Stateless(foldPoetry), Sniff: isPoetryTotal},
	}
}

func isPythonFile(path string) bool { return scan.HasAnySuffix(path, ".py", ".pyi") }

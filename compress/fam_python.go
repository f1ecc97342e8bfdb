// Package python compresses the output of Python's tools.
package compress

// pythonFamTools lists the compressors, in the order in which they run.
func pythonFamTools() []tool {
	return []tool{
		{name: "pytest", start: startPytest, sniff: isPytestLine},
		{name: "unittest", start: startUnittest, sniff: isUnittestLine},
		{name: "ruff", start: startRuff, sniff: isRuffLine, machine: ruffMachine},
		{name: "mypy", start: stateless(foldMypy), sniff: isMypyLine},
		{name: "pyright", start: stateless(foldPyright), sniff: isPyrightLine, machine: pyrightMachine},
		{name: "pip", start: stateless(foldPip), sniff: isPipLine},
		{name: "uv", start: stateless(foldUv), sniff: isUvTotal},
	}
}

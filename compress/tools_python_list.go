package compress

func pythonTools() []tool {
	return []tool{
		{name: "pytest", start: startPytest, sniff: isPytestLine},
		{name: "unittest", start: startUnittest, sniff: isUnittestLine},
		{name: "ruff", start: startRuff, sniff: isRuffLine, machine: ruffMachine},
		{name: "mypy", start: stateless(foldMypy), sniff: isMypyLine},
		{name: "pyright", start: stateless(foldPyright), sniff: isPyrightLine, machine: pyrightMachine},
		{name: "shellcheck", start: startShellcheck, sniff: isShellcheckLine, machine: shellcheckMachine},
		{name: "rspec", start: startRspec, sniff: isRspecLine, machine: rspecMachine},
		{name: "pip", start: stateless(foldPip), sniff: isPipLine},
		{name: "uv", start: stateless(foldUv), sniff: isUvTotal},
		{name: "apt", start: stateless(foldApt), sniff: isAptLine},
	}
}

// pythonGeneric returns this family's rules for any output.
func pythonGeneric(call) []compressor {
	return []compressor{foldFunc(foldAnyFrames)}
}

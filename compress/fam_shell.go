// Package shell compresses the output of the tools for shell scripts.
package compress

// shellFamTools lists the compressors, in the order in which they run.
func shellFamTools() []tool {
	return []tool{
		{name: "shellcheck", start: startShellcheck, sniff: isShellcheckLine, machine: shellcheckMachine},
	}
}

// Package dotnet compresses the output of the .NET SDK.
package dotnet

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		// First, since one project may still be building while another's tests print.
		{Name: "dotnet", Start: startMSBuild, Sniff: isMSBuildLine, Machine: msbuildMachine},
		{Name: "vstest", Start: startVSTest, Sniff: isVSTestLine},
	}
}

// Package native compresses the output of make and Bazel, and of the tools of C and C++.
package native

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		// First, since it must see a line to say in which directory it was printed.
		{Name: "make", Start: startMake, Sniff: isMakeLine},
		{Name: "cmake", Start: startCMake, Sniff: isCMakeLine},
		{Name: "ctest", Start: startCTest, Sniff: isCTestLine},
		{Name: "bazel", Start: startBazel, Sniff: isBazelLine},
		{Name: "cc", Start: startCC, Sniff: isCCLine, Machine: ccMachine},
	}
}

// Package native compresses the output of make, and the tools of C and C++.
package compress

// nativeFamTools lists the compressors, in the order in which they run.
func nativeFamTools() []tool {
	return []tool{
		{name: "make", start: startMake, sniff: isMakeLine},
		{name: "cmake", start: startCMake, sniff: isCMakeLine},
		{name: "ctest", start: startCTest, sniff: isCTestLine},
		{name: "cc", start: startCC, sniff: isCCLine, machine: ccMachine},
	}
}

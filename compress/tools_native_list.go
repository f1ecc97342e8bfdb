package compress

func nativeTools() []tool {
	return []tool{
		{name: "make", start: startMake, sniff: isMakeLine},
		{name: "mvn", start: startMaven, sniff: isMavenLine},
		{name: "gradle", start: startGradle, sniff: isGradleLine},
		{name: "javac", start: stateless(foldJavac), sniff: isJavacLine},
		{name: "cmake", start: startCMake, sniff: isCMakeLine},
		{name: "ctest", start: startCTest, sniff: isCTestLine},
		{name: "cc", start: startCC, sniff: isCCLine, machine: ccMachine},
	}
}

// nativeGeneric returns this family's rules for any output.
func nativeGeneric(call) []compressor {
	return nil
}

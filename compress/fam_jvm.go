// Package jvm compresses the output of Java's tools.
package compress

// jvmFamTools lists the compressors, in the order in which they run.
func jvmFamTools() []tool {
	return []tool{
		{name: "mvn", start: startMaven, sniff: isMavenLine},
		{name: "gradle", start: startGradle, sniff: isGradleLine},
		{name: "javac", start: stateless(foldJavac), sniff: isJavacLine},
	}
}

// Package jvm compresses the output of Java's tools.
package jvm

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "mvn", Start: startMaven, Sniff: isMavenLine},
		{Name: "gradle", Start: startGradle, Sniff: isGradleLine},
		{Name: "javac", Start: engine.Stateless(foldJavac), Sniff: isJavacLine},
	}
}

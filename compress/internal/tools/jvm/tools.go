// Package jvm compresses the output of Java's tools.
package jvm

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "mvn", Start: startMaven, Sniff: isMavenLine},
		{Name: "gradle", Start: startGradle, Sniff: isGradleLine},
		// After mvn and gradle, which must see its messages to name the step and to drop their second copy.
		{Name: "javac", Start: diag.Start(parseJavac), Sniff: isJavacLine},
	}
}

// Package apple compresses the output of Xcode's and Swift's tools.
package apple

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		// First, since its steps stand between the compiler's messages.
		{Name: "xcodebuild", Start: startXcodebuild, Sniff: isXcodeStep},
		{Name: "swift", Start: startSwift, Sniff: isSwiftLine},
		{Name: "xctest", Start: startXCTest, Sniff: isXCTestLine},
		{Name: "swift-testing", Start: startSwiftTesting, Sniff: isSwiftTestingLine},
	}
}

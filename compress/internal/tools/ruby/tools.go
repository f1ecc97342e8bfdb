// Package ruby compresses the output of Ruby's tools.
package ruby

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "rspec", Start: startRspec, Sniff: isRspecLine, Machine: asksForJSONOrHTML},
		{Name: "minitest", Start: startMinitest, Sniff: isMinitestLine},
		{Name: "rubocop", Start: startRubocop, Sniff: isRubocopLine, Machine: rubocopMachine},
		{Name: "bundle", Start: engine.Records(takeGems, takeInstallerTrace), Sniff: isBundleLine},
		{Name: "ruby-backtrace", Start: startBacktrace, Sniff: isBacktraceLine},
	}
}

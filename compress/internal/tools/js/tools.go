// Package js compresses the output of the tools of JavaScript and TypeScript.
package js

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "vitest", Start: startVitest, Sniff: isVitestLine, Machine: jsMachineReporter},
		{Name: "playwright", Start: startPlaywright, Sniff: isPlaywrightLine, Machine: jsMachineReporter},
		{Name: "jest", Start: startJest, Sniff: isJestLine},
		{Name: "bun-test", Start: startBunTest, Sniff: isBunTestLine},
		{Name: "node-test", Start: startNodeTest, Sniff: isNodeTestLine, Machine: jsMachineReporter},
		{Name: "mocha", Start: startMocha, Sniff: isMochaLine, Machine: jsMachineReporter},
		{Name: "tap", Start: startTAP, Sniff: isTAPLine},
		{Name: "tsc", Start: engine.Stateless(foldTsc), Sniff: isTscLine},
		{Name: "eslint", Start: engine.Stateless(foldESLint), Sniff: isESLintLine, Machine: eslintMachine},
		{Name: "biome", Start: startBiome, Sniff: isBiomeLine, Machine: biomeMachine},
		{Name: "prettier", Start: startPrettier, Sniff: isPrettierUnchanged},
		{Name: "bundler", Start: startBundler, Sniff: isBundlerLine},
		{Name: "astro", Start: engine.Stateless(foldAstro), Sniff: isAstroLine},
		{Name: "next", Start: engine.Stateless(foldNext), Sniff: isNextLine},
		{Name: "js-install", Start: engine.Stateless(foldJSInstall), Sniff: isJSInstallLine},
	}
}

// Package js compresses the output of the tools of JavaScript and TypeScript.
package js

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "vitest", Start: startVitest, Sniff: isVitestLine, Machine: machineReporter},
		{Name: "playwright", Start: startPlaywright, Sniff: isPlaywrightLine, Machine: machineReporter},
		// After vitest and playwright, since it takes any indented "✓" for its own.
		{Name: "jest", Start: startJest, Sniff: isJestLine},
		{Name: "bun-test", Start: startBunTest, Sniff: isBunTestLine},
		{Name: "node-test", Start: startNodeTest, Sniff: isNodeTestLine, Machine: machineReporter},
		// After the other runners, since it takes any deeply indented tick for its own.
		{Name: "mocha", Start: startMocha, Sniff: isMochaLine, Machine: machineReporter},
		{Name: "tap", Start: startTAP, Sniff: isTAPLine},
		{Name: "deno", Start: startDeno, Sniff: isDenoLine, Machine: denoMachine},
		{Name: "tsc", Start: diag.Start(parseTsc), Sniff: isTscLine},
		{Name: "eslint", Start: startESLint, Sniff: isESLintLine, Machine: eslintMachine},
		{Name: "biome", Start: startBiome, Sniff: isBiomeLine, Machine: biomeMachine},
		{Name: "prettier", Start: startPrettier, Sniff: isPrettierUnchanged},
		{Name: "bundler", Start: startBundler, Sniff: isBundlerLine},
		{Name: "webpack", Start: startWebpack, Sniff: isWebpackLine},
		{Name: "astro", Start: engine.Stateless(foldAstro), Sniff: isAstroLine},
		{Name: "next", Start: engine.Records(takeNextStep, takeCodeFrame), Sniff: isNextLine},
		{Name: "js-install", Start: engine.Stateless(foldInstall), Sniff: isInstallLine},
	}
}

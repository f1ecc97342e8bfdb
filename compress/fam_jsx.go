// Package js compresses the output of the tools of JavaScript and TypeScript.
package compress

// jsFamTools lists the compressors, in the order in which they run.
func jsFamTools() []tool {
	return []tool{
		{name: "vitest", start: startVitest, sniff: isVitestLine, machine: jsMachineReporter},
		{name: "playwright", start: startPlaywright, sniff: isPlaywrightLine, machine: jsMachineReporter},
		{name: "jest", start: startJest, sniff: isJestLine},
		{name: "bun-test", start: startBunTest, sniff: isBunTestLine},
		{name: "node-test", start: startNodeTest, sniff: isNodeTestLine, machine: jsMachineReporter},
		{name: "mocha", start: startMocha, sniff: isMochaLine, machine: jsMachineReporter},
		{name: "tap", start: startTAP, sniff: isTAPLine},
		{name: "tsc", start: stateless(foldTsc), sniff: isTscLine},
		{name: "eslint", start: stateless(foldESLint), sniff: isESLintLine, machine: eslintMachine},
		{name: "biome", start: startBiome, sniff: isBiomeLine, machine: biomeMachine},
		{name: "prettier", start: startPrettier, sniff: isPrettierUnchanged},
		{name: "bundler", start: startBundler, sniff: isBundlerLine},
		{name: "astro", start: stateless(foldAstro), sniff: isAstroLine},
		{name: "next", start: stateless(foldNext), sniff: isNextLine},
		{name: "js-install", start: stateless(foldJSInstall), sniff: isJSInstallLine},
	}
}

package compress

// allTools lists the compressors. Where the content picks several, they run in
// this order, so task runners come first: their prefixes hide every other tool.
func allTools() []tool {
	return []tool{
		// Task runners
		{name: "ci-log", start: startCILog, sniff: isCILine},
		{name: "task-runner", start: startTaskRunner, sniff: isTaskRunnerLine},
		{name: "hk", start: startHk, sniff: isHkLine},
		{name: "npm-script", start: startNpmScript, sniff: isNpmScriptLine},
		{name: "pre-commit", start: stateless(foldPreCommit), sniff: isPreCommitLine},
		{name: "mise-install", start: stateless(foldMiseInstall), sniff: isMiseInstallLine},

		// Files and git
		{name: "ls", start: startLs, quotes: true},
		{name: "paths", start: startPaths, quotes: true},
		{name: "tree", start: startTree, quotes: true, machine: treeMachine},
		{name: "grep", start: startGrep, quotes: true, machine: grepMachine},
		{name: "diff", start: startDiff, quotes: true, sniff: isGitDiffLine, machine: diffMachine},

		{name: "git-log", start: startGitLog, quotes: true, machine: gitLogMachine},
		{name: "git-blame", start: startGitBlame, quotes: true, machine: gitBlameMachine},
		{name: "git-status", start: stateless(foldGitStatus), sniff: isGitStatusHint, machine: gitStatusMachine},
		{name: "git-branch", start: startGitBranch, machine: gitHasFormat},
		{name: "git-remote", start: stateless(foldGitRemote)},
		{name: "git-change", start: stateless(foldGitChange), machine: gitChangeMachine},
		{name: "lint-staged", start: stateless(foldLintStaged), sniff: isLintStagedStart},

		// GitHub and JSON
		{name: "gh", start: startGh, sniff: isGhStatus, machine: ghMachine},
		{name: "json", start: startJSON, machine: jsonMachine},

		// Go and Rust
		{name: "nextest", start: startNextest, sniff: isNextestLine},
		{name: "cargo", start: startCargo, sniff: isCargoLine},
		{name: "rust-backtrace", start: stateless(foldAnyRustBacktrace), sniff: isRustBacktraceLine},
		{name: "gotestsum", start: startGotestsum, sniff: isGotestsumLine},
		{name: "go", start: startGo, sniff: isGoLine},
		{name: "golangci-lint", start: stateless(foldGolangci), sniff: isGolangciLine, machine: golangciMachine},
		{name: "go-stack", start: stateless(foldGoStacks), sniff: isGoStackLine},

		// JavaScript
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

		// Python, Ruby and system packages
		{name: "pytest", start: startPytest, sniff: isPytestLine},
		{name: "unittest", start: startUnittest, sniff: isUnittestLine},
		{name: "ruff", start: startRuff, sniff: isRuffLine, machine: ruffMachine},
		{name: "mypy", start: stateless(foldMypy), sniff: isMypyLine},
		{name: "pyright", start: stateless(foldPyright), sniff: isPyrightLine, machine: pyrightMachine},
		{name: "shellcheck", start: startShellcheck, sniff: isShellcheckLine, machine: shellcheckMachine},
		{name: "rspec", start: startRspec, sniff: isRspecLine, machine: rspecMachine},
		{name: "pip", start: stateless(foldPip), sniff: isPipLine},
		{name: "uv", start: stateless(foldUv), sniff: isUvTotal},
		{name: "apt", start: stateless(foldApt), sniff: isAptLine},

		// C, C++ and Java
		{name: "make", start: startMake, sniff: isMakeLine},
		{name: "mvn", start: startMaven, sniff: isMavenLine},
		{name: "gradle", start: startGradle, sniff: isGradleLine},
		{name: "javac", start: stateless(foldJavac), sniff: isJavacLine},
		{name: "cmake", start: startCMake, sniff: isCMakeLine},
		{name: "ctest", start: startCTest, sniff: isCTestLine},
		{name: "cc", start: startCC, sniff: isCCLine, machine: ccMachine},

		// Containers, clusters and the system
		{name: "curl", start: startCurl, quotes: true, sniff: isCurlMeterHead},
		{name: "wget", start: startWget, quotes: true, sniff: isWgetDots},
		{name: "docker-build", start: startBuildkit, sniff: isBuildkitLine},
		{name: "docker-progress", start: startDockerProgress, sniff: isDockerProgress},
		{name: "docker-table", start: startDockerTable, machine: dockerMachine},
		{name: "kubectl-get", start: startKubectlGet, machine: kubectlMachine},
		{name: "kubectl-describe", start: startKubectlDescribe},
		{name: "logs", start: stateless(cutRecurringLogs), machine: logsMachine},
		{name: "terraform", start: startTerraform, sniff: isTerraformLine},
		{name: "ps", start: startPs, sniff: isLongPsRow},
		{name: "df", start: stateless(foldDf)},
		{name: "du", start: stateless(foldDu)},
	}
}

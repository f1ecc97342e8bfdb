// Package runners compresses what relays other programs' output: task runners, hook runners and CI logs.
package runners

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		// These two come first, since the lines behind their prefixes may be those of the rest.
		{Name: "ci-log", Start: startCILog, Sniff: isCILine},
		{Name: "task-runner", Start: startTaskRunner, Sniff: isTaskRunnerLine},
		{Name: "hk", Start: startHk, Sniff: isHkLine},
		{Name: "npm-script", Start: startNpmScript, Sniff: isNpmScriptLine},
		{Name: "pre-commit", Start: engine.Records(takePreCommitHooks), Sniff: isPreCommitLine},
		{Name: "mise-install", Start: engine.Stateless(foldMiseInstall), Sniff: isMiseInstallLine},
		// A script prints whatever it runs, so the content picks all its compressors.
		{Name: "script", Start: func(engine.Call) engine.Compressor { return nil }},
	}
}

// Package runners compresses the output of task runners, hook runners and CI logs: programs that print other programs' output.
package runners

import "github.com/rtk/rtk/compress/internal/engine"

// Tools lists the compressors, in the order in which they run.
func Tools() []engine.Tool {
	return []engine.Tool{
		{Name: "ci-log", Start: startCILog, Sniff: isCILine},
		{Name: "task-runner", Start: startTaskRunner, Sniff: isTaskRunnerLine},
		{Name: "hk", Start: startHk, Sniff: isHkLine},
		{Name: "npm-script", Start: startNpmScript, Sniff: isNpmScriptLine},
		{Name: "pre-commit", Start: engine.Stateless(foldPreCommit), Sniff: isPreCommitLine},
		{Name: "mise-install", Start: engine.Stateless(foldMiseInstall), Sniff: isMiseInstallLine},
	}
}

// Package runners compresses the output of task runners, hook runners and CI logs: programs that print other programs' output.
package compress

// runnersFamTools lists the compressors, in the order in which they run.
func runnersFamTools() []tool {
	return []tool{
		{name: "ci-log", start: startCILog, sniff: isCILine},
		{name: "task-runner", start: startTaskRunner, sniff: isTaskRunnerLine},
		{name: "hk", start: startHk, sniff: isHkLine},
		{name: "npm-script", start: startNpmScript, sniff: isNpmScriptLine},
		{name: "pre-commit", start: stateless(foldPreCommit), sniff: isPreCommitLine},
		{name: "mise-install", start: stateless(foldMiseInstall), sniff: isMiseInstallLine},
	}
}

package compress

func runnersTools() []tool {
	return []tool{
		{name: "ci-log", start: startCILog, sniff: isCILine},
		{name: "task-runner", start: startTaskRunner, sniff: isTaskRunnerLine},
		{name: "hk", start: startHk, sniff: isHkLine},
		{name: "npm-script", start: startNpmScript, sniff: isNpmScriptLine},
		{name: "pre-commit", start: stateless(foldPreCommit), sniff: isPreCommitLine},
		{name: "mise-install", start: stateless(foldMiseInstall), sniff: isMiseInstallLine},
	}
}

// runnersGeneric returns this family's rules for any output.
func runnersGeneric(call) []compressor {
	return []compressor{foldFunc(foldPathPhrases)}
}

package compress

func runnersTools() []tool {
	return []tool{
		{name: "ci-log", start: startCILog, sniff: isCILine},
		{name: "task-runner", start: startTaskRunner, sniff: isTaskRunnerLine},
		{name: "hk", start: startHk, sniff: isHkLine},
	}
}

// runnersGeneric returns this family's rules for any output.
func runnersGeneric(call) []compressor {
	return []compressor{foldFunc(foldPathPhrases)}
}

package compress

import "strings"

func isNextLine(text string) bool {
	return hasAnyPrefix(text[indentOf(text):], "▲ Next.js ", "Creating an optimized production build ...")
}

func foldNext(lines []string, out *sink) { foldRecords(lines, out, takeNextStep, takeCodeFrame) }

// takeNextStep keeps a step only while it is the latest line, since it then says
// where the build stands. The ticks that end the steps stay.
func takeNextStep(lines []string, _ *sink) int {
	step := strings.TrimSpace(lines[0])
	if len(lines) > 1 && indentOf(lines[0]) > 0 && hasAnySuffix(step, " ...", ")") && hasAnyPrefix(step,
		"Creating an optimized production build", "Running TypeScript", "Collecting page data",
		"Generating static pages", "Finalizing page optimization") {
		return 1
	}
	return 0
}

package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func isNextLine(text string) bool {
	return scan.HasAnyPrefix(text[scan.IndentOf(text):], "▲ Next.js ", "Creating an optimized production build ...")
}

func foldNext(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, takeNextStep, takeCodeFrame)
}

// takeNextStep keeps a step only while it is the latest line, since it then says
// where the build stands. The ticks that end the steps stay.
func takeNextStep(lines []string, _ *engine.Sink) int {
	step := strings.TrimSpace(lines[0])
	if len(lines) > 1 && scan.IndentOf(lines[0]) > 0 && scan.HasAnySuffix(step, " ...", ")") && scan.HasAnyPrefix(step,
		"Creating an optimized production build", "Running TypeScript", "Collecting page data",
		"Generating static pages", "Finalizing page optimization") {
		return 1
	}
	return 0
}

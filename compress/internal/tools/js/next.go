package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func isNextLine(text string) bool {
	return scan.HasAnyPrefix(scan.Unindent(text), "▲ Next.js ", "Creating an optimized production build ...")
}

// takeNextStep keeps a step only while it is the latest line, since it then says
// where the build stands. The ticks that end the steps stay.
func takeNextStep(lines []string, _ *engine.Sink) int {
	step := strings.TrimSpace(lines[0])
	isStep := scan.IndentOf(lines[0]) > 0 && scan.HasAnySuffix(step, " ...", ")") && scan.HasAnyPrefix(step,
		"Creating an optimized production build", "Running TypeScript", "Collecting page data",
		"Generating static pages", "Finalizing page optimization")
	if isStep && len(lines) > 1 {
		return 1
	}
	return 0
}

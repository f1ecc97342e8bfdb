package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// minCutPages is the shortest list of generated files that is cut.
const minCutPages = 6

func isAstroLine(text string) bool {
	return strings.HasPrefix(afterAstroClock(text), `[build] output: "`) || isAstroImage(text) || isAstroPage(text)
}

// afterAstroClock returns what follows "14:40:17 ", or "".
func afterAstroClock(text string) string {
	if len(text) < 10 || text[2] != ':' || text[5] != ':' || text[8] != ' ' || !scan.IsDigit(text[0]) {
		return ""
	}
	return text[9:]
}

// isAstroPage reports a page that was written, which its duration shows. The
// line of one that failed ends in the error instead.
func isAstroPage(text string) bool {
	rest := strings.TrimSpace(afterAstroClock(text))
	return scan.HasAnyPrefix(rest, "├─ /", "└─ /") && strings.Count(rest, " ") == 2 &&
		strings.Contains(rest, " (+") && strings.HasSuffix(rest, "s)")
}

func isAstroImage(text string) bool {
	rest := afterAstroClock(text)
	return scan.HasEnds(rest, "  ▶ /", ")") && strings.Contains(rest, ") (+")
}

func foldAstro(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out,
		takeAstroList(isAstroPage, "generated pages"), takeAstroList(isAstroImage, "optimized images"), takeAstroLog)
}

// takeAstroList keeps the last line of a long list, which says how far the build got.
func takeAstroList(match func(string) bool, what string) engine.Taker {
	return func(lines []string, out *engine.Sink) int {
		n := scan.RunLength(lines, match)
		shown := lines[:n]
		if n >= minCutPages && out.Cut(n-1, what) {
			shown = shown[n-1:]
		}
		for _, text := range shown {
			out.Put(strings.TrimRight(afterAstroClock(text), " "))
		}
		return n
	}
}

// takeAstroLog drops the clock from a step, which states its own duration.
func takeAstroLog(lines []string, out *engine.Sink) int {
	rest := afterAstroClock(lines[0])
	if !scan.HasAnyPrefix(rest, "[build] ", "[vite] ", "[types] ", "[content] ", "✓ Completed in ") {
		return 0
	}
	out.Put(rest)
	return 1
}

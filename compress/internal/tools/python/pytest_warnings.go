package python

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

func takePytestWarnings(lines []string, out *engine.Sink) int {
	if strings.HasPrefix(lines[0], "-- Docs: https://docs.pytest.org/") {
		return 1
	}
	if n := diag.Take(parsePytestWarning)(lines, out); n > 0 {
		return n
	}
	n := scan.RunLength(lines, isPytestWarner)
	out.Put(lines[:n]...)
	return n
}

// isPytestWarner reports a line above a warning: a test, "file.py: 12 warnings",
// or the place of a warning that arose during collection.
func isPytestWarner(text string) bool {
	isCount := scan.HasAnySuffix(text, " warning", " warnings") &&
		strings.Contains(text, ".py: ") && scan.IndentOf(text) == 0
	_, _, isPlace := diag.SplitLocation(text)
	return isCount || isPlace || isPytestID(text)
}

func parsePytestWarning(lines []string) (d diag.Diagnostic, n int) {
	if lines[0] == "" {
		return d, 1
	}
	warners := scan.RunLength(lines, isPytestWarner)
	if warners == 0 || scan.IndentOf(scan.At(lines, warners)) != 2 {
		return d, 0
	}
	d, ok := diag.Split(lines[warners][2:])
	if !ok {
		return d, 0
	}
	body := lines[warners+1:]
	body = body[:scan.RunLength(body, func(text string) bool { return scan.IndentOf(text) >= 2 })]
	var tests []string
	for _, text := range lines[:warners] {
		if !strings.HasSuffix(d.Location(), strings.TrimLeft(text, "./")) {
			tests = append(tests, text)
		}
	}
	d.Excerpt = slices.Concat(body, joinPytestIDs("  from ", tests))
	d.Minor = true
	return d, warners + 1 + len(body)
}

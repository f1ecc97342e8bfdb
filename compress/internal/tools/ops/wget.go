package ops

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func startWget(c engine.Call) engine.Compressor { return newDownload(c, takeWgetDots) }

// takeWgetDots says only how far the rows of dots got.
func takeWgetDots(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, isWgetDots)
	if n > 0 {
		size, rest, _ := strings.Cut(strings.TrimLeft(lines[n-1], " "), " ")
		out.Put(size + " ... " + strings.Join(strings.Fields(strings.TrimLeft(rest, " .,")), " "))
	}
	return n
}

func isWgetDots(text string) bool {
	text = text[scan.IndentOf(text):]
	n := scan.LeadingDigits(text)
	dots, ok := strings.CutPrefix(text[n:], "K ")
	return n > 0 && ok && scan.HasAnyPrefix(dots, ".", ",") && len(dots) > 50 && strings.Trim(dots, " .,0123456789%KMGT=dhms") == ""
}

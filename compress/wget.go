package compress

import "strings"

func startWget(c call) compressor { return newDownload(c, takeWgetDots) }

// takeWgetDots says only how far the rows of dots got.
func takeWgetDots(lines []string, out *sink) int {
	n := runLength(lines, isWgetDots)
	if n > 0 {
		size, rest, _ := strings.Cut(strings.TrimLeft(lines[n-1], " "), " ")
		out.put(size + " ... " + strings.Join(strings.Fields(strings.TrimLeft(rest, " .,")), " "))
	}
	return n
}

func isWgetDots(text string) bool {
	text = text[indentOf(text):]
	n := leadingDigits(text)
	dots, ok := strings.CutPrefix(text[n:], "K ")
	return n > 0 && ok && hasAnyPrefix(dots, ".", ",") && len(dots) > 50 && strings.Trim(dots, " .,0123456789%KMGT=dhms") == ""
}

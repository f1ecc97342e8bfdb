package compress

import (
	"strings"

	"github.com/dustin/go-humanize/english"
)

// prettier counts the files that --write left as they were.
type prettier struct{ unchanged int }

func startPrettier(call) compressor { return &prettier{} }

func isPrettierUnchanged(text string) bool {
	rest, ok := strings.CutSuffix(strings.TrimSuffix(text, " (cached)"), "ms (unchanged)")
	return ok && isNumber(rest[strings.LastIndexByte(rest, ' ')+1:])
}

func (p *prettier) fold(lines []string, out *sink) {
	for _, text := range lines {
		if isPrettierUnchanged(text) {
			p.unchanged++
		} else {
			out.pass(text)
		}
	}
}

func (p *prettier) finish(out *sink) {
	// In a chain this comes after other commands' lines, so it names its tool.
	if p.unchanged > 0 {
		out.put("[prettier: " + english.Plural(p.unchanged, "file", "") + " unchanged]")
	}
}

package compress

import (
	"strconv"
	"strings"
)

// prettier counts the files that --write left as they were.
type prettier struct {
	unchanged int
	last      string
}

func startPrettier(call) compressor { return &prettier{} }

func isPrettierUnchanged(text string) bool {
	rest, ok := strings.CutSuffix(strings.TrimSuffix(text, " (cached)"), "ms (unchanged)")
	return ok && isNumber(rest[strings.LastIndexByte(rest, ' ')+1:])
}

func (p *prettier) fold(lines []string, out *sink) {
	for _, text := range lines {
		if isPrettierUnchanged(text) {
			p.unchanged, p.last = p.unchanged+1, text
		} else {
			out.pass(text)
		}
	}
}

func (p *prettier) finish(out *sink) {
	switch p.unchanged {
	case 0:
	case 1:
		out.put(p.last)
	default:
		out.put("[prettier: " + strconv.Itoa(p.unchanged) + " files unchanged]")
	}
}

package js

import (
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// prettier counts the files that --write left as they were.
type prettier struct{ unchanged int }

func startPrettier(engine.Call) engine.Compressor { return &prettier{} }

func isPrettierUnchanged(text string) bool {
	rest, ok := strings.CutSuffix(strings.TrimSuffix(text, " (cached)"), "ms (unchanged)")
	return ok && scan.IsNumber(scan.AfterLast(rest, ' '))
}

func (p *prettier) Fold(lines []string, out *engine.Sink) {
	for _, text := range lines {
		if isPrettierUnchanged(text) {
			p.unchanged++
		} else {
			out.Pass(text)
		}
	}
}

func (p *prettier) Finish(out *engine.Sink) {
	// In a chain this comes after other commands' lines, so it names its tool.
	if p.unchanged > 0 {
		out.Put("[prettier: " + english.Plural(p.unchanged, "file", "") + " unchanged]")
	}
}

package golden

import (
	"slices"
	"strings"
	"testing"

	"github.com/rtk/rtk/compress"
)

// Once its lines are sorted, no output may be summed up: it keeps them all, and gains none.
func TestNothingIsConcludedFromSortedLines(t *testing.T) {
	eachCase(t, func(t *testing.T, c goldenCase) {
		opts := c.opts
		opts.Level, opts.Reshape, opts.Sources = compress.Lossless, true, slices.Clone(opts.Sources)
		for i, src := range opts.Sources {
			if slices.Contains([]string{"paths", "grep", "du", "ps"}, src.Tool) {
				return
			}
			opts.Sources[i].Reordered = true
		}
		// Colours and redrawn lines are cleaned, and bare paths are grouped, in any order.
		isLeftOut := func(line string) bool {
			return strings.ContainsAny(line, "\x1b\r\b") || strings.Contains(line, "/") && !strings.Contains(line, " ")
		}
		lines := slices.DeleteFunc(strings.Split(c.output, "\n"), isLeftOut)
		slices.Sort(lines)
		sorted := strings.Join(slices.Compact(lines), "\n") + "\n"
		if got := compressed(t, sorted, opts); !slices.Equal(strings.Fields(got), strings.Fields(sorted)) {
			t.Errorf("the sorted output\n%.2000s\nbecame\n%.2000s", sorted, got)
		}
	})
}

package golden

import (
	"slices"
	"strings"
	"testing"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/rewrite"
)

func TestEveryRowHasItsCompressor(t *testing.T) {
	for _, row := range rewrite.Table() {
		if !slices.Contains(compress.Tools(), row.Tool) {
			t.Errorf("the row %q names %q, which is no compressor", row.Words, row.Tool)
		}
	}
}

func TestEveryCompressorHasACaseThatShrinks(t *testing.T) {
	cases := loadCases(t)
	for _, tool := range compress.Tools() {
		shrinks := func(c goldenCase) bool { return strings.HasPrefix(c.name, tool+"/") && len(c.want) < len(c.output) }
		if !slices.ContainsFunc(cases, shrinks) {
			t.Errorf("testdata/%s has no case that gets shorter", tool)
		}
	}
}

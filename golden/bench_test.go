package golden

import (
	"path"
	"strings"
	"testing"

	"github.com/rtk/rtk/compress"
)

// BenchmarkCompressors runs each compressor's largest case, repeated to 100 kB
// and to 1 MB. It uses the lossless level, at which no output is skimmed.
func BenchmarkCompressors(b *testing.B) {
	largest := map[string]goldenCase{}
	for _, c := range loadCases(b) {
		if tool := path.Dir(c.name); len(c.output) > len(largest[tool].output) {
			largest[tool] = c
		}
	}
	for _, tool := range compress.Tools() {
		c := largest[tool]
		c.opts.Level = compress.Lossless
		for _, size := range []struct {
			name  string
			bytes int
		}{{"100kB", 100_000}, {"1MB", 1_000_000}} {
			b.Run(tool+"/"+size.name, func(b *testing.B) {
				input := strings.Repeat(c.output, 1+size.bytes/len(c.output))
				b.SetBytes(int64(len(input)))
				for b.Loop() {
					compress.Text(input, c.opts)
				}
			})
		}
	}
}

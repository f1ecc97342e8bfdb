package golden

import (
	"slices"
	"strings"
	"testing"

	"github.com/rtk/rtk/compress"
)

// FuzzCompress feeds mutated captures to every compressor, in pieces.
func FuzzCompress(f *testing.F) {
	tools := append(compress.Tools(), "")
	for _, c := range loadCases(f) {
		src := c.opts.Sources[0]
		tool := uint8(slices.Index(tools, src.Tool))
		f.Add(c.output, tool, strings.Join(src.Args, " "), uint8(0), uint16(len(c.output)/2))
	}
	f.Fuzz(func(t *testing.T, output string, tool uint8, args string, mode uint8, split uint16) {
		src := compress.Source{Tool: tools[int(tool)%len(tools)], Args: strings.Fields(args), Fragment: mode&8 != 0}
		opts := compress.Options{
			Sources: []compress.Source{src},
			Level:   compress.Level(mode % 3),
			Reshape: mode&4 == 0,
			Save:    func() (string, bool) { return recallID, true },
		}
		if mode&16 != 0 {
			opts.Sources = append(opts.Sources, compress.Source{})
		}
		var got strings.Builder
		s := compress.NewStream(&got, opts)
		at := min(int(split), len(output))
		_, _ = s.Write([]byte(output[:at]))
		for range mode >> 5 % 3 {
			_ = s.Flush()
		}
		_, _ = s.Write([]byte(output[at:]))
		_ = s.Close()

		announced := strings.Contains(got.String(), "rtk recall "+recallID)
		switch summary := s.Summary(); {
		case summary.Fault != nil:
			t.Fatal(summary.Fault)
		case !summary.Changed && got.String() != output:
			t.Fatalf("changed without saying so, to %q", &got)
		case summary.Cut && (opts.Level == compress.Lossless || !announced):
			t.Fatalf("cut without leave or notice, to %q", &got)
		case got.Len() > len(output) && !summary.Cut:
			t.Fatalf("grew to %q", &got)
		}
	})
}

package compress

import (
	"bytes"
	"slices"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/shape/jsonfold"
)

// binaryProbe is how far into the output a NUL marks it as binary, as in git.
const binaryProbe = 8000

// untouchable reports output that must go out byte for byte: a file, or binary.
func untouchable(sources []Source, start []byte) bool {
	onlyReads := len(sources) > 0 && !slices.ContainsFunc(sources, func(s Source) bool { return !s.Read })
	return onlyReads || bytes.IndexByte(start[:min(len(start), binaryProbe)], 0) >= 0
}

// isMachineFormat reports output that a script may parse, by the flags that
// asked for it or by how it starts.
func isMachineFormat(sources []Source, start []byte) bool {
	for _, src := range sources {
		if catalog().AsksForMachineFormat(engine.Source(src)) {
			return true
		}
	}
	return jsonfold.StartsLikeJSON(string(start[:min(len(start), 64)]))
}

// keepFormat leaves f only the rules that keep a machine format and its values.
func (f *batcher) keepFormat() {
	// What looks like part of a document may be the context of a patch.
	f.pipeline.Narrow(func(quoting bool) engine.Compressor { return &jsonfold.Compressor{WholeOnly: quoting} })
	f.cuts.Save = nil
}

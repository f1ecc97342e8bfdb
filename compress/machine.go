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
	asks := func(src Source) bool { return catalog().AsksForMachineFormat(engine.Source(src)) }
	return slices.ContainsFunc(sources, asks) ||
		jsonfold.StartsLikeJSON(string(start[:min(len(start), jsonfold.Probe)]))
}

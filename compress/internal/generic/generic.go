// Package generic holds the rules for any output.
package generic

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/shape/paths"
	"github.com/rtk/rtk/compress/internal/shape/stack"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// Compressors returns the rules that get the lines that no tool claimed.
func Compressors(c engine.Call) []engine.Compressor {
	return []engine.Compressor{
		c.StartTool("json"),
		engine.FoldFunc(stack.FoldAny),
		engine.FoldFunc(tally.FoldRepeats),
		paths.AnyList,
		&screen{hints: map[string]bool{}},
	}
}

// InAnyOrder returns those of the rules that take no line for the heading or the sequel of another.
func InAnyOrder(engine.Call) []engine.Compressor {
	return []engine.Compressor{engine.FoldFunc(tally.FoldRepeats), paths.AnyList}
}

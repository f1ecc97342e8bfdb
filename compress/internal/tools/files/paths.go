package files

import (
	"slices"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

// startPaths compresses the output of a tool that prints one path a line.
func startPaths(c engine.Call) engine.Compressor {
	given := func(flags ...string) bool {
		return slices.ContainsFunc(c.Args, func(arg string) bool { return slices.Contains(flags, arg) })
	}
	// With these a line may hold more than a path, or another program's words.
	tagged := c.Name == "git ls-files" && c.HasFlag("-t", "-v", "-f")
	decorated := tagged || c.FlagValue("--format") != "" ||
		given("-exec", "-execdir", "-printf", "-ls", "-x", "-X", "--exec", "--exec-batch", "-l", "--list-details")
	return paths.List{OnlyPaths: c.Alone && !decorated}
}

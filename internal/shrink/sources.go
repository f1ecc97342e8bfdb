package shrink

import (
	"slices"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/rewrite"
)

// Sources describes commands to package compress, which does not import rewrite.
func Sources(commands []rewrite.Command) []compress.Source {
	sources := make([]compress.Source, len(commands))
	for i, c := range commands {
		sources[i] = compress.Source{
			Tool: c.Tool, Name: c.Name, Args: c.Args, MaxLines: c.MaxLines,
			Read: c.Read, Fragment: c.Fragment, Follow: c.Follow, Reordered: c.Reordered,
		}
	}
	return sources
}

// Principal returns the command under which a chain is recorded: the first that has
// a compressor, or else the first that is more than a heading.
func Principal(commands []rewrite.Command) rewrite.Command {
	var principal rewrite.Command
	for _, c := range commands {
		if c.Tool != "" {
			return c
		}
		if principal.Name == "" || principal.Name == "echo" || principal.Name == "printf" {
			principal = c
		}
	}
	return principal
}

// hasDisabledCompressor reports that the settings turn off the compressor of one of the job's commands.
func (o *Output) hasDisabledCompressor() bool {
	isDisabled := func(c rewrite.Command) bool { return slices.Contains(config.Current().Disabled, c.Tool) }
	return slices.ContainsFunc(o.job.Commands, isDisabled)
}

// Secret reports whether the commands' output must never be stored.
func Secret(commands []rewrite.Command) bool {
	return slices.ContainsFunc(commands, func(c rewrite.Command) bool { return c.Secret })
}

// Package manual writes shell completions and a man page from a kong model, so
// that neither can drift from the command line.
package manual

import (
	"slices"

	"github.com/alecthomas/kong"
)

// Values returns the words that a flag of that name takes, or nil.
type Values func(flag string) []string

func commands(n *kong.Node) []*kong.Node {
	return slices.DeleteFunc(slices.Clone(n.Children), func(c *kong.Node) bool { return c.Hidden })
}

func flags(n *kong.Node) []*kong.Flag {
	return slices.DeleteFunc(slices.Clone(n.Flags), func(f *kong.Flag) bool { return f.Hidden })
}

func takesValue(f *kong.Flag) bool { return !f.IsBool() && !f.IsCounter() }

func spellings(f *kong.Flag) []string {
	if f.Short == 0 {
		return []string{"--" + f.Name}
	}
	return []string{"-" + string(f.Short), "--" + f.Name}
}

func choices(f *kong.Flag, values Values) []string {
	if f.Enum != "" {
		return f.EnumSlice()
	}
	return values(f.Name)
}

// words returns what may follow a command: its subcommands and fixed operands.
func words(n *kong.Node) (all []string) {
	for _, c := range commands(n) {
		all = append(all, c.Name)
	}
	for _, p := range n.Positional {
		if p.Enum != "" {
			all = append(all, p.EnumSlice()...)
		}
	}
	return all
}

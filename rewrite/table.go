package rewrite

import "slices"

// A Row says which compressor serves a command.
type Row struct {
	// Words are the program and its subcommands, then any flag that must be
	// among the arguments. A bar separates alternatives: "git push|pull".
	Words string
	// Tool names the compressor. A row without one exempts its command from a
	// shorter row.
	Tool string

	// reports marks a command that prints what was asked for. The others are a [Job].
	reports bool

	// Each of these is a list of flags separated by spaces, or always.
	follow      string // the output has no end
	interactive string // the command talks to a person
	quiet       string // the command prints nothing
}

// always stands for a list of flags where no flag is needed.
const always = "*"

// Table returns the commands that have a compressor.
func Table() []Row {
	return slices.DeleteFunc(slices.Clone(table), func(r Row) bool { return r.Tool == "" })
}

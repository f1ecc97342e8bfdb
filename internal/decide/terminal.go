package decide

import (
	"slices"

	"github.com/rtk/rtk/rewrite"
)

var briefCommands = []string{
	"ls", "tree", "wc", "df", "ps", "diff", "tail", "git status", "git diff", "git log", "git show", "git branch",
}

// Brief reports whether a command prints one report and ends, with no prompt or
// progress. Only such a command is compressed on a terminal: any other would see
// rtk's pipe, and might keep its lines in a buffer for as long as it runs.
func Brief(c rewrite.Command) bool { return !c.Follow && slices.Contains(briefCommands, c.Name) }

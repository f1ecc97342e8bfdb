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

// The matching row with the most words wins, so order is only for the reader.
// A flag that takes a value before a subcommand belongs in globalFlags.
var table = slices.Concat([]Row{
	{Words: "ls", Tool: "ls"},
	{Words: "tree", Tool: "tree"},
	{Words: "find", Tool: "paths", interactive: "-ok -okdir"},
	{Words: "fd|fdfind", Tool: "paths"},
	{Words: "rg --files", Tool: "paths"},
	{Words: "grep|egrep|fgrep|rg", Tool: "grep", quiet: "-q --quiet"},
	{Words: "diff", Tool: "diff"},

	{Words: "git ls-files", Tool: "paths"},
	{Words: "git ls-tree --name-only", Tool: "paths"},
	{Words: "git grep", Tool: "grep", quiet: "-q --quiet", interactive: "-O --open-files-in-pager"},
	{Words: "git status", Tool: "git-status"},
	{Words: "git diff", Tool: "diff", quiet: "--quiet"},
	{Words: "git log|show|reflog", Tool: "git-log"},
	{Words: "git branch", Tool: "git-branch", interactive: "--edit-description"},
	{Words: "git blame", Tool: "git-blame"},
	{Words: "git push|fetch|clone", Tool: "git-remote"},
	{Words: "git pull", Tool: "git-remote", interactive: "-e --edit --rebase=i --rebase=interactive"},
	{Words: "git add", Tool: "git-change", interactive: "-p --patch -i --interactive -e --edit"},
	{Words: "git commit", Tool: "git-change", interactive: "-p --patch --interactive -e --edit -c --reedit-message"},
	{Words: "git stash|checkout|switch", Tool: "git-change", interactive: "-p --patch"},
	{Words: "git stash show", Tool: "diff"},
	{Words: "git merge|cherry-pick|revert", Tool: "git-change", interactive: "-e --edit"},
	{Words: "git rebase", Tool: "git-change", interactive: "-i --interactive --edit-todo"},
}, runnersRows, ghRows, gorustRows, jsRows, pythonRows, nativeRows, opsRows)

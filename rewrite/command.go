package rewrite

// A Command is one command of a shell line, as far as it explains the text
// that reaches the line's reader.
type Command struct {
	// Tool names the compressor that serves the command. It is empty for a
	// command that is not in the table.
	Tool string
	// Name is the program and the subcommand that the table matched, such as
	// "git status" for `git -C x status -s`. It never holds an argument, so it
	// is safe to record.
	Name string
	// Args are the arguments that follow Name.
	Args []string
	// Typed are the program, without its folder, and all its arguments. They are set only
	// for [Command.ForFilter], where Name and Args differ, as for `bundle exec rake test`.
	Typed []string
	// MaxLines is the most lines that the command can print, as for
	// `sed -n 1,40p` or behind `| head`. It is 0 if there is no known bound.
	MaxLines int
	// Read marks a command that prints a file, runs behind `command`, or is a
	// line of PowerShell or cmd that is not understood. Its output must stay
	// byte for byte.
	Read bool
	// Fragment marks output that passed through head, tail, grep or the like.
	Fragment bool
	// Follow marks a server or a follow mode, whose output has no end.
	Follow bool
	// Secret marks a command known to print credentials.
	Secret bool
	// Reordered marks output whose lines may have other neighbours than they
	// were printed with, as behind sort or uniq.
	Reordered bool
}

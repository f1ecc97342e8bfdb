// Package rewrite decides which commands of a shell line rtk serves, and how.
//
// One table says which compressor serves which command, and three functions
// read it. [Lookup] names a command that is about to run. [Wrap] puts rtk before
// the commands of a line whose output only the line's reader sees. [Printers]
// explains the output of a line that has already run. [Commands] lists all that
// a line runs, for checking against permission rules.
//
// Lines are parsed as bash. The package does no I/O, so it knows nothing of the
// functions, aliases and variables that a shell has from elsewhere, unless
// [Options.Obstacle] tells it. Where a line leaves room for doubt, as after it
// has sourced a file, it is left alone.
//
// A line of PowerShell or cmd is never wrapped. [WindowsShell.AsPOSIX] explains
// its output if it is one known program.
//
// A line is refused if it is longer than 128 KiB, holds a NUL or a carriage
// return, nests groups or substitutions more than 64 deep, or has commands that
// run commands (sh -c, sudo, xargs) more than 8 deep.
//
// The table grows from release to release, and the reasons in a [Result] are
// for people: programs should not depend on either.
package rewrite

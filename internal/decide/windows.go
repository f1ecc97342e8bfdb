package decide

import (
	"path"
	"slices"
	"strings"

	"github.com/rtk/rtk/rewrite"
)

// A Shell is what runs a line. The zero value is a POSIX shell.
type Shell string

// The shells. A line of PowerShell or cmd is never changed, and its output only if it is one known program.
const (
	POSIX      Shell = ""
	PowerShell Shell = "powershell"
	Cmd        Shell = "cmd"
)

// ShellNamed returns the shell with that name or path, or otherwise if rtk does not know it.
func ShellNamed(program string, otherwise Shell) Shell {
	name := path.Base(strings.ReplaceAll(program, `\`, "/"))
	name = strings.TrimSuffix(strings.ToLower(name), ".exe")
	switch {
	case name == "pwsh", name == "powershell":
		return PowerShell
	case name == "cmd":
		return Cmd
	case slices.Contains([]string{"bash", "dash", "ksh", "sh", "zsh"}, name):
		return POSIX
	}
	return otherwise
}

func (s Shell) syntax() rewrite.WindowsShell {
	if s == Cmd {
		return rewrite.Cmd
	}
	return rewrite.PowerShell
}

// AsPOSIX returns a POSIX line that explains the output of line, or "" if there is none. It is not for running.
func (s Shell) AsPOSIX(line string) string {
	if s == POSIX {
		return line
	}
	posix, _ := s.syntax().AsPOSIX(line)
	return posix
}

// windowsLine decides on a line of PowerShell or cmd.
func (c Call) windowsLine() Decision {
	if c.Form != Finished {
		return Decision{Reason: Unsafe, Result: rewrite.Result{Line: c.Line}}
	}
	if words, ok := c.Shell.syntax().Words(c.Line); ok && (rewrite.Simple{Words: words}).RunsRTK() {
		return Decision{Reason: RunsRTK}
	}
	c.Line = c.Shell.AsPOSIX(c.Line)
	if c.Line == "" {
		return Decision{Reason: NotInTable}
	}
	return c.finished()
}

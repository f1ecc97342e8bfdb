// Package shellenv finds out what an agent's shell has from its set-up: the
// names that are functions or aliases there, and whatever else keeps rtk from
// standing before a command.
//
// It reads the set-up and never runs it, since that takes long and may do
// anything. It does not follow conditions, so it errs towards finding too much.
package shellenv

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
)

// A State is what a shell has when it runs a line.
type State struct {
	defined  map[string]bool
	obstacle string // why rtk can stand before no command
}

// Read returns the state of a shell that runs line in dir. snapshots are files
// in which the agent has listed its shell's functions and aliases.
func Read(line, dir string, snapshots []string) State {
	s := scanner{State: State{defined: map[string]bool{}}, dir: dir, values: map[string][]string{}, left: maxBytes}
	s.seen = map[string]bool{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if function, exported := strings.CutPrefix(name, "BASH_FUNC_"); exported {
			s.defined[strings.TrimRight(function, "%()")] = true
		}
		s.assign(name, value)
	}
	for _, file := range startUpFiles(filepath.Base(os.Getenv("SHELL"))) {
		s.source(file)
	}
	for _, file := range snapshots {
		s.snapshot(s.read(file))
	}
	s.sourcedBy(line)
	return s.State
}

// Obstacle says why rtk cannot stand before the command of that name, or returns "".
func (s State) Obstacle(name string) string {
	if s.defined[name] {
		return "the shell's set-up makes " + name + " a function or an alias"
	}
	return s.obstacle
}

// startUpFiles returns the files that an agent may have its shell read. Some
// agents run bash whatever the user's shell is.
func startUpFiles(shell string) []string {
	files := []string{
		"$BASH_ENV", "/etc/profile.d/*.sh", "~/.bash_profile", "~/.bash_login", "~/.profile", "~/.bashrc",
	}
	if shell == "zsh" {
		const dir = "${ZDOTDIR:-$HOME}/"
		files = append(files, "~/.zshenv", dir+".zshenv", dir+".zprofile", dir+".zshrc", dir+".zlogin")
	}
	return files
}

// IgnoreCollectorSettings undoes the effect of GOGC and GOMEMLIMIT on rtk itself.
// They are meant for the command, which still gets them.
func IgnoreCollectorSettings() {
	const defaultPercent = 100
	if cmp.Or(os.Getenv("GOGC"), os.Getenv("GOMEMLIMIT")) != "" {
		debug.SetGCPercent(defaultPercent)
		debug.SetMemoryLimit(math.MaxInt64)
	}
}

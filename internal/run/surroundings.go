package run

import (
	"syscall"

	"golang.org/x/term"
)

// descriptorsNeeded covers the pipes, two witnesses, Go's poller and the stored files.
const descriptorsNeeded = 24

// ShortOfDescriptors reports that rtk may open too few files to do its work. Ask
// before opening any: Go's runtime crashes if it cannot start its poller.
func ShortOfDescriptors() bool {
	for range descriptorsNeeded {
		fd, err := syscall.Dup(syscall.Stdin)
		if err != nil {
			return true
		}
		defer syscall.Close(fd)
	}
	return false
}

// OnTerminal reports whether stdout is a terminal, be it a person's or an agent's.
func OnTerminal() bool { return term.IsTerminal(syscall.Stdout) }

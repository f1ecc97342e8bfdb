package run

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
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

// FacesKill reports that rtk runs under a timeout whose first signal is KILL,
// which would leave no time to release the output that rtk holds. timeout is rtk's
// parent or, with a shell between them, the leader of its group.
func FacesKill() bool {
	return killsAtOnce(argumentsOf(os.Getppid())) || killsAtOnce(argumentsOf(syscall.Getpgrp()))
}

func killsAtOnce(argv []string) bool {
	if len(argv) == 0 {
		return false
	}
	if name := filepath.Base(argv[0]); name != "timeout" && name != "gtimeout" {
		return false
	}
	killFlag := regexp.MustCompile(`(?i) (-[a-z]*s ?|--s[a-z]*[ =])(SIG)?(KILL|9) `)
	return killFlag.MatchString(strings.Join(argv, " "))
}

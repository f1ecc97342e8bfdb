package run

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// InFileOfItsOwn reports whether stdout goes to a regular file that stderr does
// not. That is a `> file`, or an agent that collects the two in a file each.
func InFileOfItsOwn() bool { return isRegular(os.Stdout) && !sameFile(os.Stdout, os.Stderr) }

// InFileUnderRTK reports that stdout goes to a regular file although another rtk
// runs above this one. That gave its command a pipe, so a script has redirected it.
func InFileUnderRTK() bool {
	if !isRegular(os.Stdout) {
		return false
	}
	self, err := os.Executable()
	isRTK := func(pid int) bool { return nameOf(pid) == filepath.Base(self) }
	return err == nil && slices.ContainsFunc(Ancestors(), isRTK)
}

// ShowsRedirect reports signs that stdout's file is not one in which an agent collects it.
// Such an agent has a file for stderr too, unless the line sends that to /dev/null.
func ShowsRedirect() bool {
	discarded := isDiscarded(os.Stderr)
	return !discarded && !isRegular(os.Stderr) || ancestorRedirected(discarded)
}

// Ancestors returns the processes above rtk, the nearest first, without the first process of the system.
var Ancestors = sync.OnceValue(func() (pids []int) {
	for pid := os.Getppid(); pid > 1 && !slices.Contains(pids, pid); pid = parentOf(pid) {
		pids = append(pids, pid)
	}
	return pids
})

// Starter returns the nearest process above rtk that is not a shell. For a hook, that is the agent.
func Starter() int {
	starter := os.Getppid()
	for isShell(nameOf(starter)) && parentOf(starter) > 1 {
		starter = parentOf(starter)
	}
	return starter
}

package run

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// firstSavedDescriptor is where shells start to keep the streams that they have redirected.
const firstSavedDescriptor = 10

// ancestorRedirected looks for a redirect in the open files of the processes above rtk.
// discarded says that stderr goes to /dev/null.
func ancestorRedirected(discarded bool) bool {
	stdout, _ := os.Readlink("/proc/self/fd/1")
	stderr, _ := os.Readlink("/proc/self/fd/2")
	knowsOnlyStderr := func(pid int) bool { return holds(pid, stderr) && !holds(pid, stdout) }
	if !discarded && slices.ContainsFunc(Ancestors(), knowsOnlyStderr) {
		return true
	}
	shells := Ancestors()
	end := slices.IndexFunc(shells, func(pid int) bool { return !isShell(nameOf(pid)) })
	if end >= 0 {
		shells = shells[:end]
	}
	for _, shell := range shells {
		if shellRedirected(shell, discarded) {
			return true
		}
		if !isAt(os.Stdout, procFile(shell, "fd/1")) {
			break // this shell is the agent
		}
	}
	return false
}

// shellRedirected reports a shell that had another place for its output. One that had a pipe
// and sent both streams to files may itself be the agent.
func shellRedirected(shell int, discarded bool) bool {
	others := savedOutputs(shell)
	stdout := procFile(shell, "fd/1")
	if discarded {
		return !isAt(os.Stdout, stdout) || len(others) > 1 // one of them is stderr
	}
	if !isAt(os.Stdout, stdout) {
		others = append(others, stdout)
	}
	return slices.ContainsFunc(others, isFileOrTerminal)
}

// savedOutputs lists what a shell keeps open for writing while it has redirected its own streams.
func savedOutputs(shell int) (paths []string) {
	entries, _ := os.ReadDir(procFile(shell, "fd"))
	for _, e := range entries {
		fd, _ := strconv.Atoi(e.Name())
		path := procFile(shell, "fd/"+e.Name())
		if fd >= firstSavedDescriptor && isWritable(shell, e.Name()) && !inherited(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// inherited reports a descriptor of another process that rtk has too. A shell does not pass on those that it saves.
func inherited(link string) bool {
	theirs, _ := os.Readlink(link)
	ours, _ := os.Readlink("/proc/self/fd/" + filepath.Base(link))
	return theirs == ours
}

func isWritable(pid int, fd string) bool {
	info, _ := os.ReadFile(procFile(pid, "fdinfo/"+fd))
	_, rest, _ := strings.Cut(string(info), "flags:")
	var flags int
	_, _ = fmt.Sscanf(rest, "%o", &flags)
	return flags&syscall.O_ACCMODE != syscall.O_RDONLY
}

func isFileOrTerminal(link string) bool {
	target, _ := os.Readlink(link)
	if strings.HasPrefix(target, "/dev/pts/") || strings.HasPrefix(target, "/dev/tty") {
		return true
	}
	info, err := os.Stat(link)
	return err == nil && info.Mode().IsRegular()
}

func nameOf(pid int) string {
	path, _ := os.Readlink(procFile(pid, "exe"))
	return filepath.Base(path)
}

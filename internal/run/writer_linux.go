package run

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A writer is the command before rtk in a shell's pipeline. It may be gone
// before rtk starts, so it is known only by its absence: a process that it
// left behind is an orphan, no longer a descendant of the shell.
type writer struct {
	pipeForm bool
	holder   int // the descendant that held the pipe last time, which saves a search
}

// ended is false whenever it cannot be sure.
func (w *writer) ended() bool {
	pipe, err := os.Readlink("/proc/self/fd/0")
	if err != nil || !strings.HasPrefix(pipe, "pipe:") {
		return false
	}
	// In a sandbox, getpid and /proc may count in different namespaces.
	link, _ := os.Readlink("/proc/self")
	self, _ := strconv.Atoi(link)
	shell := parentOf(self)
	program, err := os.Readlink(procFile(shell, "exe"))
	if err != nil || !w.pipeForm && !isShell(filepath.Base(program)) {
		return false
	}
	// A shell that holds the pipe did not make it for this pipeline, or writes to it.
	if holds(shell, pipe) {
		return false
	}
	writes := func(pid int) bool { return pid != self && descends(pid, shell) && holds(pid, pipe) }
	if w.holder != 0 && writes(w.holder) {
		return false
	}
	pids := processes()
	if i := slices.IndexFunc(pids, writes); i >= 0 {
		w.holder = pids[i]
		return false
	}
	return len(pids) > 0
}

func procFile(pid int, name string) string { return fmt.Sprintf("/proc/%d/%s", pid, name) }

// processes lists all, since not every kernel lists a process's children.
func processes() (pids []int) {
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return nil
	}
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	slices.Sort(pids) // the command itself outlasts its children
	return pids
}

func descends(pid, ancestor int) bool {
	for pid != 0 {
		pid = parentOf(pid)
		if pid == ancestor {
			return true
		}
	}
	return false
}

// parentOf returns 0 for a process that has none, or is gone.
func parentOf(pid int) int {
	_, parent := stateOf(pid)
	return parent
}

func stateOf(pid int) (state string, parent int) {
	stat, _ := os.ReadFile(procFile(pid, "stat"))
	// The fields follow the name, which may itself hold brackets.
	_, _ = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent)
	return state, parent
}

// holds is also true of a live process that may not be inspected, such as sudo.
func holds(pid int, pipe string) bool {
	fds, err := os.ReadDir(procFile(pid, "fd"))
	for _, fd := range fds {
		var target string
		target, err = os.Readlink(procFile(pid, "fd/"+fd.Name()))
		if target == pipe {
			return true
		}
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return false
	}
	state, _ := stateOf(pid)
	return state != "Z"
}

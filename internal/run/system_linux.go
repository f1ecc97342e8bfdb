package run

import (
	"os"
	"strings"
	"syscall"
)

// systemSignals are the signals to relay that not every system has.
func systemSignals() []syscall.Signal { return []syscall.Signal{syscall.SIGSTKFLT, syscall.SIGPWR} }

// argumentsOf returns a process's argv, or nothing of use if that cannot be read.
func argumentsOf(pid int) []string {
	text, _ := os.ReadFile(procFile(pid, "cmdline"))
	return strings.Split(string(text), "\x00")
}

// childAttributes keeps the child in rtk's process group, where a host's kill
// reaches it, and ends it with rtk, since KILL cannot be forwarded.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}

//go:build !darwin

package rules

import (
	"os"
	"strconv"
	"strings"
)

// process returns a process's arguments and its parent, or nothing.
func process(pid int) (argv []string, parent int) {
	id := strconv.Itoa(pid)
	line, _ := os.ReadFile("/proc/" + id + "/cmdline")
	status, _ := os.ReadFile("/proc/" + id + "/status")
	_, rest, _ := strings.Cut(string(status), "\nPPid:\t")
	number, _, _ := strings.Cut(rest, "\n")
	parent, _ = strconv.Atoi(number)
	return strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00"), parent
}

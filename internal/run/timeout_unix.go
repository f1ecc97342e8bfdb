//go:build unix

package run

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// UnrelayedTimeout reports that rtk runs under a timeout whose signal it cannot
// pass on. KILL, above all, would leave no time to release the output that rtk holds.
// timeout is rtk's parent or, with a shell between them, the leader of its group.
func UnrelayedTimeout() bool {
	return sendsUnrelayed(argumentsOf(os.Getppid())) || sendsUnrelayed(argumentsOf(syscall.Getpgrp()))
}

func sendsUnrelayed(argv []string) bool {
	if len(argv) == 0 || !slices.Contains([]string{"timeout", "gtimeout"}, filepath.Base(argv[0])) {
		return false
	}
	name := strings.TrimPrefix(strings.ToUpper(timeoutSignal(argv[1:])), "SIG")
	sig := unix.SignalNum("SIG" + name)
	if number, err := strconv.Atoi(name); err == nil {
		sig = syscall.Signal(number)
	}
	return !slices.Contains(relayed, sig)
}

// timeoutSignal returns the signal that timeout's arguments ask for, as they spell it.
func timeoutSignal(args []string) string {
	signal := "TERM"
	for i := 0; i+1 < len(args) && strings.HasPrefix(args[i], "-"); i++ {
		flag, value := splitTimeoutFlag(args[i])
		if value == "" && (flag == "s" || flag == "k") {
			i++
			value = args[i]
		}
		if flag == "s" {
			signal = value
		}
	}
	return signal
}

// splitTimeoutFlag returns a flag's first letter and the value that is joined to it.
// The letter is enough, since no two of timeout's flags that take a value share one.
func splitTimeoutFlag(arg string) (letter, value string) {
	name, long := strings.CutPrefix(arg, "--")
	if !long {
		name = strings.TrimLeft(arg, "-fpv") // flags without a value may come first, as in -vs9
	}
	if name == "" {
		return "", ""
	}
	value = name[1:]
	if long {
		_, value, _ = strings.Cut(name, "=")
	}
	return name[:1], value
}

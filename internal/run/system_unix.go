//go:build unix

package run

import (
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// relayed are the signals that rtk takes to be meant for the command. Left to
// itself, Go would drop each or die of it, often with a stack trace. PIPE and
// XFSZ are missing because rtk's own writes raise them.
var relayed = slices.Concat(stopping, systemSignals(), []syscall.Signal{
	syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGALRM, syscall.SIGVTALRM, syscall.SIGXCPU, syscall.SIGABRT,
	syscall.SIGTRAP, syscall.SIGSYS, syscall.SIGILL, syscall.SIGFPE, syscall.SIGBUS, syscall.SIGSEGV,
})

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

// SetStdin takes f over as rtk's input.
func SetStdin(f *os.File) error {
	defer f.Close()
	return unix.Dup2(int(f.Fd()), unix.Stdin)
}

func sameFile(a, b *os.File) bool {
	infoA, errA := a.Stat()
	infoB, errB := b.Stat()
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func isAt(f *os.File, path string) bool {
	a, errA := f.Stat()
	b, errB := os.Stat(path)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

func isDiscarded(f *os.File) bool { return isAt(f, os.DevNull) }

// exitBy ends rtk as the signal would have.
func exitBy(sig syscall.Signal) {
	switch sig {
	case syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL:
		raise(sig)
	case syscall.SIGPIPE: // shells do not report it
	default:
		// Go answers the other signals with a stack trace of its own and status 2.
		fmt.Fprintf(os.Stderr, "rtk: the command was killed by signal %d (%v)\n", int(sig), sig)
	}
	os.Exit(128 + int(sig))
}

// raise ends rtk by a signal, unless that signal is ignored.
func raise(sig syscall.Signal) {
	signal.Reset(sig)
	_ = syscall.Kill(os.Getpid(), sig)
	time.Sleep(100 * time.Millisecond) // another thread may be the one to take it
}

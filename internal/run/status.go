package run

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/rtk/rtk/internal/screen"
)

// A Status is how a command ended.
type Status struct {
	code    int
	signal  syscall.Signal
	message string // why it did not start, or why its output was lost
}

// after accounts for an error in writing the output, which the command would
// have met itself had it been run bare.
func (s Status) after(writeErr error) Status {
	switch {
	case writeErr == nil || errors.Is(writeErr, syscall.EPIPE):
		return s
	case s.signal == syscall.SIGPIPE: // rtk closed the pipe
		s = Status{}
	}
	s.code, s.message = max(s.code, 1), "write error: "+writeErr.Error()
	return s
}

// Exit ends rtk the way that the command ended.
func (s Status) Exit() {
	if s.message != "" {
		fmt.Fprintln(os.Stderr, "rtk:", screen.Plain(s.message))
	}
	switch s.signal {
	case 0:
		os.Exit(s.code)
	case syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL:
		raise(s.signal)
	case syscall.SIGPIPE: // shells do not report it
	default:
		// Go answers the other signals with a stack trace of its own and status 2.
		fmt.Fprintf(os.Stderr, "rtk: the command was killed by signal %d (%v)\n", int(s.signal), s.signal)
	}
	os.Exit(128 + int(s.signal))
}

// raise ends rtk by a signal, unless that signal is ignored.
func raise(sig syscall.Signal) {
	signal.Reset(sig)
	_ = syscall.Kill(os.Getpid(), sig)
	time.Sleep(100 * time.Millisecond) // another thread may be the one to take it
}

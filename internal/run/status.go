package run

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"syscall"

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
	if s.signal != 0 {
		exitBy(s.signal)
	}
	os.Exit(s.code)
}

// startFailure gives the shell's status for a program that did not start.
func startFailure(name string, err error) Status {
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return Status{code: 127, message: name + ": command not found"}
	case errors.Is(err, fs.ErrNotExist):
		return Status{code: 127, message: fmt.Sprintf("%s: %v", name, err)}
	}
	return Status{code: 126, message: fmt.Sprintf("%s: %v", name, err)}
}

package run

import (
	"errors"
	"io"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// copierName is the name under which rtk starts itself to copy a pipe. Windows has no cat.
const copierName = "rtk-copy-background-output"

// CopyIfAsked comes first in main. If rtk was started to carry the output of a
// command's background process, it does that and exits.
func CopyIfAsked() {
	if len(os.Args) == 1 && os.Args[0] == copierName {
		_, _ = io.Copy(os.Stdout, os.Stdin) // there is nobody to tell
		os.Exit(0)
	}
}

// An intake is where a relay reads its pipes. Windows cannot wait for several at once, so each has a goroutine.
type intake struct{ chunks chan chunk }

// A chunk is what one read gave. The last of a stream has an error, and no text.
type chunk struct {
	from *stream
	text []byte
	err  error
}

func (in *intake) open(streams []*stream) {
	in.chunks = make(chan chunk)
	for _, s := range streams {
		go in.read(s)
	}
}

func (in *intake) read(s *stream) {
	// The relay is done with one buffer by the time that it takes the other.
	buffer, other := make([]byte, readSize), make([]byte, readSize)
	for {
		n, err := s.src.Read(buffer)
		in.chunks <- chunk{from: s, text: buffer[:n], err: err}
		if err != nil {
			return
		}
		buffer, other = other, buffer
	}
}

// next waits for a chunk of a stream that is still open. It waits a moment at least,
// since text that is in a pipe has yet to pass its goroutine.
func (in *intake) next(wait time.Duration) (c chunk, ok bool) {
	const moment = 10 * time.Millisecond
	select {
	case c = <-in.chunks:
		return c, !c.from.done
	case <-time.After(max(wait, moment)):
		return c, false
	}
}

// readReady passes on one read from any pipe, and returns its size.
func (r *relay) readReady(wait time.Duration) int {
	c, ok := r.next(wait)
	if ok {
		r.pass(c)
	}
	return len(c.text)
}

func (r *relay) pass(c chunk) {
	defer r.prune()
	if c.err != nil {
		r.finish(c.from, nil)
		return
	}
	if _, err := c.from.filter.Write(c.text); err != nil {
		r.finish(c.from, err)
	}
}

// handOver leaves each pipe that a background process still holds to a detached
// copier. Waiting would block on that process, and closing the pipe would fail its writes.
func (r *relay) handOver() {
	if r.stopSignal() != 0 { // the console is closing, and takes every writer with it
		for _, s := range r.streams {
			r.closeFilter(s, nil)
		}
		r.prune()
	}
	for len(r.streams) > 0 {
		for _, s := range r.streams {
			_ = windows.CancelIoEx(windows.Handle(s.src.Fd()), nil) // between two reads it fails, and is tried again
		}
		c, ok := r.next(0)
		switch {
		case !ok:
		case errors.Is(c.err, windows.ERROR_OPERATION_ABORTED), errors.Is(c.err, os.ErrClosed):
			r.closeFilter(c.from, nil)
			r.prune()
			startCopier(c.from)
		default:
			r.pass(c)
		}
	}
}

func startCopier(s *stream) {
	self, err := os.Executable()
	if err != nil {
		return
	}
	_, _, _ = syscall.StartProcess(self, []string{copierName}, &syscall.ProcAttr{
		Dir:   os.Getenv("SystemRoot"), // a folder that a process is in cannot be deleted
		Env:   os.Environ(),
		Files: []uintptr{s.src.Fd(), ownFiles()[s.dst], 0},
		Sys:   &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP},
	})
}

func (o output) Write(p []byte) (written int, err error) {
	file := os.Stdout
	if o.fd == stderrFD {
		file = os.Stderr
	}
	for written < len(p) && err == nil {
		var n int
		o.writes.Add(1)
		n, err = file.Write(p[written:min(len(p), written+readSize)])
		o.writes.Add(1)
		written += n
	}
	if readerGone(err) {
		return written, syscall.EPIPE
	}
	if named, ok := errors.AsType[*os.PathError](err); ok {
		return written, named.Err
	}
	return written, err
}

// readerGone reports whether err is from a write to a pipe that nobody reads any more.
func readerGone(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA) ||
		errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED) || errors.Is(err, syscall.EPIPE)
}

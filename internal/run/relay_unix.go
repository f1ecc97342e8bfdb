//go:build unix

package run

import (
	"errors"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// An intake is where a relay reads its pipes.
type intake struct{ buffer []byte }

func (in *intake) open([]*stream) { in.buffer = make([]byte, readSize) }

// readReady reads once from each pipe that has something, and returns how much.
func (r *relay) readReady(wait time.Duration) (total int) {
	fds := make([]unix.PollFd, len(r.streams))
	for i, s := range r.streams {
		fds[i] = unix.PollFd{Fd: int32(s.src.Fd()), Events: unix.POLLIN}
	}
	if _, err := unix.Poll(fds, int(wait.Milliseconds())); err != nil {
		return 0 // interrupted
	}
	for i, s := range r.streams {
		if fds[i].Revents == 0 {
			continue
		}
		n, err := s.src.Read(r.buffer)
		switch {
		case errors.Is(err, syscall.EAGAIN):
		case n <= 0:
			r.finish(s, nil)
		default:
			total += n
			if _, err := s.filter.Write(r.buffer[:n]); err != nil {
				r.finish(s, err)
			}
		}
	}
	r.prune()
	return total
}

// CopyIfAsked does nothing here. On Windows, rtk itself stands in for the cat of handOver.
func CopyIfAsked() {}

// handOver leaves each pipe that a background process still holds to a detached
// cat. Waiting would block on that process, and closing the pipe would kill it.
func (r *relay) handOver() {
	script := "command -p cat"
	if r.outlastReader && r.stopSignal() == 0 {
		script += " || command -p cat >/dev/null"
	}
	for _, s := range r.streams {
		r.closeFilter(s, nil)
		const closed = ^uintptr(0)
		_, _ = syscall.ForkExec("/bin/sh", []string{"sh", "-c", script}, &syscall.ProcAttr{
			Dir:   "/",
			Env:   os.Environ(),
			Files: []uintptr{s.src.Fd(), uintptr(s.dst), closed},
			Sys:   &syscall.SysProcAttr{Setsid: true},
		})
	}
	r.prune()
}

func (o output) Write(p []byte) (written int, err error) {
	for written < len(p) {
		o.writes.Add(1)
		n, err := syscall.Write(o.fd, p[written:min(len(p), written+readSize)])
		if errors.Is(err, syscall.EAGAIN) {
			_, err = unix.Poll([]unix.PollFd{{Fd: int32(o.fd), Events: unix.POLLOUT}}, -1)
		}
		o.writes.Add(1)
		if err != nil && !errors.Is(err, syscall.EINTR) {
			return written, err
		}
		written += max(n, 0)
	}
	return written, nil
}

package run

import (
	"errors"
	"io"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// An output writes to one of rtk's own descriptors. Unlike os.Stdout it waits
// when the host has made the pipe non-blocking, and returns EPIPE instead of
// dying, so that the command's status is still reported.
type output struct {
	fd     int
	writes *atomic.Uint64 // raised before and after each write, so odd while one is under way
}

// Stdout returns rtk's own output. A write waits while a non-blocking pipe is
// full, and fails with EPIPE once the reader has gone.
func Stdout() io.Writer { return output{fd: syscall.Stdout, writes: new(atomic.Uint64)} }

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

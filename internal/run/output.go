package run

import (
	"errors"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// An output writes to one of rtk's own descriptors. Unlike os.Stdout it waits
// when the host has made the pipe non-blocking, and returns EPIPE instead of
// dying, so that the command's status is still reported.
type output struct {
	fd     int
	writes *atomic.Uint64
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

package run

import (
	"io"
	"sync/atomic"
	"syscall"
)

// Stdout returns rtk's own output. A write waits while a non-blocking pipe is
// full, and fails with EPIPE once the reader has gone.
func Stdout() io.Writer { return output{fd: syscall.Stdout, writes: new(atomic.Uint64)} }

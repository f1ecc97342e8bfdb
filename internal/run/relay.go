package run

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// A filter holds text for at most two intervals, which makes under 2 s.
	flushInterval = 850 * time.Millisecond
	// shortInterval takes its place on a terminal, and after a signal, which a KILL may follow.
	shortInterval = 50 * time.Millisecond
	pollInterval  = 50 * time.Millisecond
	// grace is how long a pipe may stay open after the command has ended.
	grace = 100 * time.Millisecond
	// maxBuffered is the most that a pipe can hold, and so the most that an ended
	// command can have left in it.
	maxBuffered = 1 << 20
	readSize    = 64 << 10
)

// A relay copies pipes through filters, on one goroutine.
type relay struct {
	streams  []*stream
	writeErr error
	buffer   []byte
	// outlastReader lets a background process write on after rtk's reader has gone.
	outlastReader bool

	urgent atomic.Bool   // a signal came: release everything
	stop   atomic.Int32  // see stopSignal
	writes atomic.Uint64 // odd while a write is under way
}

type stream struct {
	src    *os.File
	dst    int
	filter Filter
	done   bool
}

func (r *relay) add(src *os.File, dst int, newFilter func(io.Writer) Filter) {
	r.streams = append(r.streams, &stream{src: src, dst: dst, filter: newFilter(output{dst, &r.writes})})
}

// copy runs until every pipe is closed, or ended has been true for the grace period.
func (r *relay) copy(ended func() bool) {
	r.buffer = make([]byte, readSize)
	interval := flushInterval
	if OnTerminal() {
		interval = shortInterval
	}
	nextFlush, nextCheck := time.Now().Add(interval), time.Now().Add(pollInterval)
	var deadline time.Time
	for len(r.streams) > 0 {
		r.readReady(pollInterval)
		now := time.Now()
		if r.urgent.Swap(false) {
			r.drain()
			r.flush()
			r.flush()
			interval, nextFlush = shortInterval, now.Add(shortInterval)
		}
		if now.After(nextFlush) {
			r.flush()
			nextFlush = now.Add(interval)
		}
		if deadline.IsZero() && now.After(nextCheck) {
			nextCheck = now.Add(pollInterval)
			if ended() {
				deadline = now.Add(grace)
			}
		}
		if !deadline.IsZero() && now.After(deadline) {
			r.drain()
			r.handOver()
		}
	}
}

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

// drain reads what is in the pipes now, however slowly rtk's own reader takes it.
func (r *relay) drain() {
	for left := maxBuffered; left > 0 && len(r.streams) > 0; {
		n := r.readReady(0)
		if n == 0 {
			return
		}
		left -= n
	}
}

func (r *relay) flush() {
	for _, s := range r.streams {
		if err := s.filter.Flush(); err != nil {
			r.finish(s, err)
		}
	}
	r.prune()
}

// finish closes a stream. After a write error that tells the command, by
// SIGPIPE, that nobody takes its output.
func (r *relay) finish(s *stream, err error) {
	r.closeFilter(s, err)
	s.src.Close()
}

func (r *relay) closeFilter(s *stream, err error) {
	r.writeErr = cmp.Or(r.writeErr, err, s.filter.Close())
	s.done = true
}

func (r *relay) prune() {
	r.streams = slices.DeleteFunc(r.streams, func(s *stream) bool { return s.done })
}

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

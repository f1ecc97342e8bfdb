package run

import (
	"cmp"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"time"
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
	intake
	streams  []*stream
	writeErr error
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
	r.open(r.streams)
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

// An output writes to one of rtk's own descriptors. Unlike os.Stdout it waits
// when the host has made the pipe non-blocking, and returns EPIPE instead of
// dying, so that the command's status is still reported.
type output struct {
	fd     int
	writes *atomic.Uint64 // raised before and after each write, so odd while one is under way
}

// Stdout returns rtk's own output. A write waits while a non-blocking pipe is
// full, and fails with EPIPE once the reader has gone.
func Stdout() io.Writer { return output{fd: stdoutFD, writes: new(atomic.Uint64)} }

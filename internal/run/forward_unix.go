//go:build unix

package run

import (
	"slices"
	"sync"
	"syscall"
	"time"
)

const (
	// settleTime is how long signals are gathered before any is passed on. timeout
	// signals its child first and the group next, and the two must count as one.
	settleTime = 50 * time.Millisecond
	// briefRun is how long a brief command runs without a witness. Most have ended
	// by then, and so never pay for a second process.
	briefRun = 20 * time.Millisecond
)

// A forwarder passes on the signals that reached rtk but not the command. One
// sent to the group has reached both, and a second would abort the command's clean-up.
type forwarder struct {
	mu      sync.Mutex
	witness *witness
	pending []syscall.Signal
	closed  bool
}

// open gets ready for signals. brief says that the command is likely to end before any comes.
func (f *forwarder) open(brief bool) {
	if brief {
		time.AfterFunc(briefRun, f.post)
	} else {
		f.post()
	}
}

// post starts a witness, unless there is one or none is needed any more.
func (f *forwarder) post() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.witness == nil && !f.closed {
		f.witness = startWitness()
	}
}

// note takes a signal that rtk got. As in the kernel, one that is already pending counts once.
func (f *forwarder) note(sig syscall.Signal, child *process) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.pending) == 0 {
		time.AfterFunc(settleTime, func() { f.settle(child) })
	}
	if !slices.Contains(f.pending, sig) {
		f.pending = append(f.pending, sig)
	}
}

func (f *forwarder) settle(child *process) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return
	}
	next := startWitness() // first, so that the group is never without one
	groupGot := f.witness.end()
	for _, sig := range f.pending {
		if !groupGot(sig) || !child.inOurGroup() {
			child.signal(sig)
		}
	}
	f.witness, f.pending = next, nil
}

// close leaves no process behind.
func (f *forwarder) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	f.witness.end()
}

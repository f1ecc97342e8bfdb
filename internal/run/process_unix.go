//go:build unix

package run

import (
	"errors"
	"sync/atomic"
	"syscall"
)

// A process is the running child. With os.StartProcess and a goroutine that waits,
// the processor time that rtk adds to `ls -la` would be 7% higher.
type process struct {
	pid    int
	reaped atomic.Bool // after that, pid may be another program's
	status syscall.WaitStatus
}

func (p *process) signal(sig syscall.Signal) {
	if !p.reaped.Load() {
		_ = syscall.Kill(p.pid, sig)
	}
}

// inOurGroup is false for a command that has made a process group of its own, as timeout does.
func (p *process) inOurGroup() bool {
	group, err := syscall.Getpgid(p.pid)
	return err == nil && group == syscall.Getpgrp()
}

func (p *process) ended() bool { return p.reap(syscall.WNOHANG) }

func (p *process) wait() Status {
	p.reap(0)
	if p.status.Signaled() {
		return Status{signal: p.status.Signal()}
	}
	return Status{code: p.status.ExitStatus()}
}

func (p *process) reap(options int) bool {
	for !p.reaped.Load() {
		pid, err := syscall.Wait4(p.pid, &p.status, options, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case err == nil && pid == 0:
			return false
		default:
			p.reaped.Store(true)
		}
	}
	return true
}

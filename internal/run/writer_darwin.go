package run

import (
	"os"

	"golang.org/x/sys/unix"
)

// A writer is the command before rtk in a shell's pipeline. sysctl does not say
// who holds a pipe, so only in the pipe form, where the shell runs nothing else,
// can its end be told: the shell has no other live child.
type writer struct {
	pipeForm bool
	sibling  int // the child that was alive last time, which saves a search
}

// ended is false whenever it cannot be sure.
func (w *writer) ended() bool {
	if !w.pipeForm {
		return false
	}
	const zombie = 5
	self, shell := os.Getpid(), os.Getppid()
	parent, err := unix.SysctlKinfoProc("kern.proc.pid", shell)
	if err != nil || !isShell(unix.ByteSliceToString(parent.Proc.P_comm[:])) {
		return false
	}
	runs := func(p *unix.KinfoProc) bool {
		inPipeline := int(p.Eproc.Ppid) == shell || int(p.Eproc.Ppid) == self
		return inPipeline && int(p.Proc.P_pid) != self && p.Proc.P_stat != zombie
	}
	if p, err := unix.SysctlKinfoProc("kern.proc.pid", w.sibling); err == nil && runs(p) {
		return false
	}
	all, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	for i := range all {
		if runs(&all[i]) {
			w.sibling = int(all[i].Proc.P_pid)
			return false
		}
	}
	return err == nil
}

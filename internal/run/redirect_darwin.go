package run

import "golang.org/x/sys/unix"

// ancestorRedirected cannot tell, since sysctl does not list a process's open files.
func ancestorRedirected(bool) bool { return false }

// parentOf returns 0 for a process that has none, or is gone.
func parentOf(pid int) int {
	p, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return 0
	}
	return int(p.Eproc.Ppid)
}

func nameOf(pid int) string {
	p, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return ""
	}
	return unix.ByteSliceToString(p.Proc.P_comm[:])
}

package run

import "syscall"

// childAttributes keeps the child in rtk's process group, where a host's kill
// reaches it, and ends it with rtk, since KILL cannot be forwarded.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}

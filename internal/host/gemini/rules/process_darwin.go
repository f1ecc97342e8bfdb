package rules

import "golang.org/x/sys/unix"

// process returns a process's arguments and its parent, or nothing. It asks the kernel,
// since /bin/ps is setuid, and the sandbox of `gemini -s` refuses to start such a program.
func process(pid int) (argv []string, parent int) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err == nil {
		parent = int(info.Eproc.Ppid)
	}
	raw, _ := unix.SysctlRaw("kern.procargs2", pid)
	return parseProcArgs(raw), parent
}

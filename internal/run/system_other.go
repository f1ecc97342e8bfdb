//go:build unix && !linux

package run

import "syscall"

// systemSignals are the signals to relay that not every system has.
func systemSignals() []syscall.Signal { return []syscall.Signal{syscall.SIGEMT} }

// argumentsOf returns nothing, since there is no /proc to ask.
func argumentsOf(int) []string { return nil }

// childAttributes keeps the child in rtk's process group, where a host's kill
// reaches it.
func childAttributes() *syscall.SysProcAttr { return nil }

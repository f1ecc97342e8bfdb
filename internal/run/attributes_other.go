//go:build !linux

package run

import "syscall"

// childAttributes keeps the child in rtk's process group, where a host's kill
// reaches it.
func childAttributes() *syscall.SysProcAttr { return nil }

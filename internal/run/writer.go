package run

import (
	"slices"
	"strings"
)

// isShell goes by a program's name, which may carry a version, as zsh-5.9 does.
func isShell(name string) bool {
	if end := strings.IndexAny(name, "-. 0123456789"); end > 0 {
		name = name[:end]
	}
	return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ash", "ksh", "mksh", "busybox"}, name)
}

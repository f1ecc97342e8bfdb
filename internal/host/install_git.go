package host

import (
	"errors"
	"os/exec"
	"path/filepath"

	"github.com/rtk/rtk/internal/edit"
)

// keepPrivate sees to it that a project's file, which will name a path on this
// machine, does not reach teammates.
func (s *settingsEdit) keepPrivate() {
	if s.project == "" {
		return
	}
	if s.git("ls-files", "--error-unmatch", s.path) == 0 {
		s.do(errors.New("git tracks it, so teammates share it; use -g, or untrack it with `git rm --cached`"))
		return
	}
	const notIgnored = 1
	if s.git("check-ignore", s.path) == notIgnored || s.before != nil && s.git("check-ignore", s.path+edit.BackupSuffix) == notIgnored {
		name, _ := filepath.Rel(s.project, s.path)
		s.Next = append(s.Next, "Add `"+name+"*` to .gitignore, so that it is not committed.")
	}
}

// git returns the exit status of a query, or -1 if there is no git.
func (s *settingsEdit) git(args ...string) int {
	// A repository's config may name a program as its monitor.
	cmd := exec.Command("git", append([]string{"-C", s.project, "-c", "core.fsmonitor=false"}, args...)...)
	_ = cmd.Run()
	return cmd.ProcessState.ExitCode()
}

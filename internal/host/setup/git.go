package setup

import (
	"errors"
	"os/exec"
	"path/filepath"

	"github.com/rtk/rtk/internal/edit"
)

// keepPrivate sees to it that a project's file, which will name a path on this
// machine, does not reach teammates.
func (s *Edit) keepPrivate() {
	if s.Project == "" {
		return
	}
	if Tracked(s.Project, s.Path) {
		s.Do(errors.New("git tracks it, so teammates share it; use -g, or untrack it with `git rm --cached`"))
		return
	}
	const notIgnored = 1
	exposed := func(path string) bool { return git(s.Project, "check-ignore", path) == notIgnored }
	if exposed(s.Path) || s.before != nil && exposed(s.Path+edit.BackupSuffix) {
		name, _ := filepath.Rel(s.Project, s.Path)
		s.Next = append(s.Next, "Add `"+name+"*` to .gitignore, so that it is not committed.")
	}
}

// Tracked reports whether git tracks a file of the project.
func Tracked(project, path string) bool {
	return git(project, "ls-files", "--error-unmatch", path) == 0
}

// git returns the exit status of a query, or -1 if there is no git.
func git(project string, args ...string) int {
	// A repository's config may name a program as its monitor.
	cmd := exec.Command("git", append([]string{"-C", project, "-c", "core.fsmonitor=false"}, args...)...)
	_ = cmd.Run()
	return cmd.ProcessState.ExitCode()
}

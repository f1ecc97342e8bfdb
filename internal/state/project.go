package state

import (
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// Project returns the nearest folder at or above dir that holds .git, else dir
// itself, with links followed. An empty dir means the working directory.
func Project(dir string) string {
	if filepath.Clean(dir) == "." {
		// os.Getwd would give $PWD as it was typed, in any case of letters on a disk that ignores case.
		dir, _ = syscall.Getwd()
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return ""
	}
	dir = Resolved(dir)
	for d := dir; ; d = filepath.Dir(d) {
		if _, err := os.Lstat(filepath.Join(d, ".git")); err == nil {
			return d
		}
		if d == filepath.Dir(d) {
			return dir
		}
	}
}

// storedProjects holds the answers of StoredProject, since a report asks about a few folders very many times.
var storedProjects sync.Map

// StoredProject returns what [Project] calls a project that a record names, perhaps through a link.
func StoredProject(stored string) string {
	known, _ := storedProjects.Load(stored)
	if project, ok := known.(string); ok {
		return project
	}
	project := stored
	if filepath.IsAbs(stored) && Resolved(stored) != stored {
		project = Project(stored)
	}
	storedProjects.Store(stored, project)
	return project
}

// Resolved returns path with the links followed in as much of it as exists.
func Resolved(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	switch {
	case err == nil && path != "":
		return resolved
	case !filepath.IsAbs(path) || path == filepath.Dir(path):
		return path
	}
	return filepath.Join(Resolved(filepath.Dir(path)), filepath.Base(path))
}

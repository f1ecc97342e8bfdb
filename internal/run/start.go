package run

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// start finds the program as a shell would, and launches it.
func start(argv []string, launch func(path string, argv []string) (int, error)) (pid int, err error) {
	path, err := find(argv[0])
	if err != nil {
		return 0, err
	}
	pid, err = launch(path, argv)
	if errors.Is(err, syscall.ENOEXEC) { // a script without #!
		return launch("/bin/sh", append([]string{"sh", path}, argv[1:]...))
	}
	return pid, err
}

func find(name string) (string, error) {
	if strings.Contains(name, "/") {
		return name, nil
	}
	path, err := exec.LookPath(name)
	if err == nil || errors.Is(err, exec.ErrDot) { // the user put "." on PATH
		return path, nil
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			return "", syscall.EACCES
		}
	}
	return "", exec.ErrNotFound
}

// startFailure gives the shell's status for a program that did not start.
func startFailure(name string, err error) Status {
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return Status{code: 127, message: name + ": command not found"}
	case errors.Is(err, fs.ErrNotExist):
		return Status{code: 127, message: fmt.Sprintf("%s: %v", name, err)}
	}
	return Status{code: 126, message: fmt.Sprintf("%s: %v", name, err)}
}

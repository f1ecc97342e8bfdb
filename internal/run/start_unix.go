//go:build unix

package run

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// Exec replaces rtk with the command. It returns only if that cannot start.
func Exec(argv []string) Status {
	_, err := start(argv, func(path string, argv []string) (int, error) {
		return 0, syscall.Exec(path, argv, os.Environ())
	})
	return startFailure(argv[0], err)
}

// launch starts the command with files as its stdin, stdout and stderr.
func launch(argv []string, files []uintptr) (*process, error) {
	pid, err := start(argv, func(path string, argv []string) (int, error) {
		return syscall.ForkExec(path, argv, &syscall.ProcAttr{Env: os.Environ(), Files: files, Sys: childAttributes()})
	})
	return &process{pid: pid}, err
}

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

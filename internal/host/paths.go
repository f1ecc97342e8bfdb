package host

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Binary returns the path by which hooks should start this program. It prefers
// the name that was used to the file behind it, since a package manager's link
// outlives an upgrade.
func Binary() string {
	self, err := os.Executable()
	if err != nil {
		return "rtk"
	}
	if used, err := exec.LookPath(os.Args[0]); err == nil && sameFile(used, self) {
		if abs, err := filepath.Abs(used); err == nil {
			return abs
		}
	}
	return self
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// configDir returns the folder that a variable names, or else one in the home.
// It is empty if there is neither.
func configDir(variable string, inHome ...string) string {
	if dir := os.Getenv(variable); dir != "" {
		abs, _ := filepath.Abs(dir)
		return abs
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, filepath.Join(inHome...))
}

// present reports whether an agent has left its folder, or is on PATH.
func present(dir, program string) bool {
	if _, err := os.Stat(dir); err == nil {
		return true
	}
	_, err := exec.LookPath(program)
	return err == nil
}

// shellQuote returns s as one word of a POSIX shell.
func shellQuote(s string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+@%:,"
	if s != "" && strings.Trim(s, plain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// openRegular opens the file in which an agent has put a long output.
func openRegular(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, os.ErrInvalid
	}
	return os.Open(path)
}

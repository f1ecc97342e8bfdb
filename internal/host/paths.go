package host

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// Binary returns the path by which hooks should start this program. It prefers
// the name that was used to the file behind it, since a package manager's link
// outlives an upgrade.
func Binary() string {
	self, err := os.Executable()
	if err != nil {
		return "rtk"
	}
	if used, err := exec.LookPath(os.Args[0]); err == nil && SameFile(used, self) {
		if abs, err := filepath.Abs(used); err == nil {
			return abs
		}
	}
	return self
}

// SameFile reports whether two paths lead to one file.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// ConfigDir returns the folder that a variable names, or else one in the home.
// It is empty if there is neither.
func ConfigDir(variable string, inHome ...string) string {
	if dir := os.Getenv(variable); dir != "" {
		abs, _ := filepath.Abs(dir)
		return abs
	}
	home := system.Home()
	return Below(home, inHome...)
}

// Expanded returns the absolute form of a path in which ~ stands for home. An empty path stays empty.
func Expanded(path, home string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path)+"/", "~/"); ok {
		return Below(home, rest)
	}
	if path == "" {
		return ""
	}
	abs, _ := filepath.Abs(path)
	return abs
}

// Below returns a path in dir, or "" if dir is empty because it is not known.
func Below(dir string, names ...string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, filepath.Join(names...))
}

// Inside reports whether path is dir or below it. Links are not followed.
func Inside(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Holds is [Inside] for folders that may be known by several names: through links, or on a disk that ignores case.
func Holds(dir, path string) bool {
	if Inside(dir, path) {
		return true
	}
	dir, path = state.Resolved(dir), state.Resolved(path)
	start := path[:min(len(dir), len(path))]
	return Inside(dir, path) || strings.EqualFold(dir, start) && Inside(start, path) && SameFile(dir, start)
}

// Exists reports whether path leads to a file or folder.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// OnPath reports whether a shell would find the program.
func OnPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// OpenRegular opens a file, but no pipe or device, which could block.
func OpenRegular(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, os.ErrInvalid
	}
	return os.Open(path)
}

// ShellQuote returns s as one word of a POSIX shell.
func ShellQuote(s string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+@%:,"
	if s != "" && strings.Trim(s, plain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// ShellWord returns a path as one word of a POSIX shell. On Windows that is Git Bash, which takes slashes.
func ShellWord(path string) string {
	if system.Current() == system.Windows {
		path = strings.ReplaceAll(path, `\`, "/")
	}
	return ShellQuote(path)
}

// JSON encodes a value with no more escapes than JSON needs, since a model or a user reads it.
func JSON(value any) string {
	text, _ := edit.Encode(value) // strings, numbers and collections of them always encode
	return string(text)
}

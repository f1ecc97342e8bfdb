// Package edit changes other programs' settings files. They are the user's,
// so an edit is made whole or refused, and touches nothing but what it names.
package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/rtk/rtk/internal/system"
)

const (
	maxSize   = 4 << 20
	sizeLimit = "4 MiB, the limit for a settings file"
	maxLinks  = 40
)

// BackupSuffix makes a file's name into its backup's.
const BackupSuffix = ".rtk.bak"

// Read returns a settings file's bytes, nil if it is absent. It refuses what
// is not a regular file or is over 4 MiB. Errors name the file.
func Read(path string) ([]byte, error) {
	data, err := read(path)
	return data, about(path, err)
}

func read(path string) ([]byte, error) {
	data, err := ReadStart(path, maxSize+1)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case len(data) > maxSize:
		return nil, errors.New("larger than " + sizeLimit)
	}
	return data, nil
}

// ErrNotRegular refuses a folder, a named pipe or a device.
var ErrNotRegular = errors.New("not a regular file")

// ReadStart returns the first size bytes of a regular file, or all of a shorter one.
func ReadStart(path string, size int64) ([]byte, error) {
	// Opening a FIFO would otherwise wait for a writer.
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, cmp.Or(err, ErrNotRegular)
	}
	return io.ReadAll(io.LimitReader(f, size))
}

// A Change replaces a file. Before is nil if it was absent; After is nil to
// remove it.
type Change struct {
	Path          string
	Before, After []byte
	Backup        bool // first copy an existing file to Path+BackupSuffix
	// Then, if set, tidies up once the change is made.
	Then func()
}

// Check reports why Apply would be refused. Errors name the file.
func (c Change) Check() error {
	if same(c.Before, c.After) {
		return nil
	}
	_, err := c.check()
	return about(c.Path, err)
}

// Apply makes the change atomically, through symbolic links, and keeps the
// file's mode and owner. It refuses if the file no longer equals Before.
func (c Change) Apply() error {
	if same(c.Before, c.After) {
		return nil
	}
	err := c.apply()
	if err == nil && c.Then != nil {
		c.Then()
	}
	return about(c.Path, err)
}

func (c Change) apply() error {
	target, err := c.check()
	if err != nil {
		return err
	}
	var old string
	if c.Before != nil {
		old = target
	}
	if c.backsUp() {
		if err := replace(c.Path+BackupSuffix, c.Before, old); err != nil {
			return fmt.Errorf("cannot write its backup: %w", cause(err))
		}
	}
	if c.After == nil {
		return os.Remove(target)
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	return replace(target, c.After, old)
}

// check returns the file that Path leads to.
func (c Change) check() (string, error) {
	now, err := read(c.Path)
	switch {
	case err != nil:
		return "", err
	case !same(now, c.Before):
		return "", errors.New("another program changed it just now; try again")
	case len(c.After) > maxSize:
		return "", errors.New("it would grow past " + sizeLimit)
	}
	target, err := follow(c.Path)
	if err != nil {
		return "", err
	}
	if now != nil && !system.Writable(target) {
		return "", errors.New("the file is read-only")
	}
	folders := []string{Nearest(filepath.Dir(target))}
	if c.backsUp() {
		folders = append(folders, filepath.Dir(c.Path))
	}
	for _, folder := range folders {
		if !system.Writable(folder) {
			return "", fmt.Errorf("the folder %s is read-only", folder)
		}
	}
	return target, nil
}

func (c Change) backsUp() bool { return c.Backup && c.Before != nil }

// same tells an absent file from an empty one.
func same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }

// about names the file as the user knows it, not a temporary one.
func about(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, cause(err))
}

func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}

// Nearest returns the closest folder at or above dir that exists.
func Nearest(dir string) string {
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// follow resolves the symbolic links in path, whose end need not exist.
func follow(path string) (string, error) {
	rest := ""
	for links := 0; links <= maxLinks; {
		resolved, err := filepath.EvalSymlinks(path)
		if err == nil {
			return filepath.Join(resolved, rest), nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		// Split does not clean: ".." after a link is not the link's parent.
		dir, name := filepath.Split(path)
		if to, err := os.Readlink(path); err == nil {
			links++
			if !filepath.IsAbs(to) {
				to = dir + to
			}
			path = to
			continue
		}
		rest = filepath.Join(name, rest)
		parent := withoutLastSeparator(dir)
		if parent == path { // a drive that does not exist
			return "", err
		}
		path = parent
	}
	return "", syscall.ELOOP
}

// withoutLastSeparator leaves that of a root, such as / or C:\.
func withoutLastSeparator(dir string) string {
	if len(dir) <= len(filepath.VolumeName(dir))+1 {
		return dir
	}
	return dir[:len(dir)-1]
}

// replace writes data beside path and renames it into place, with the permissions
// and owner of the file like, unless that is "".
func replace(path string, data []byte, like string) error {
	f, err := os.CreateTemp(filepath.Dir(path), ".rtk-*")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	err = fill(f, data, like)
	if err := cmp.Or(err, f.Close()); err != nil { // Windows renames no open file
		return err
	}
	return system.Rename(f.Name(), path)
}

func fill(f *os.File, data []byte, like string) error {
	if like != "" {
		if err := system.CopyAccess(f, like); err != nil {
			return err
		}
	}
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Sync()
}

package recall

import (
	"bytes"
	"io"
	"os"

	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// markInUse keeps f from being pruned until it is closed, or its process ends.
// On a file system that has no locks, it can still be pruned.
func markInUse(f *os.File) { system.LockShared(f) }

// whileUnused calls act unless f is in use, and reports whether it did and act returned true.
func whileUnused(f state.File, act func(*os.File) bool) bool {
	file, err := system.OpenFile(f.Path, os.O_RDONLY)
	if err != nil {
		return false
	}
	defer file.Close()
	return system.TryLock(file) && act(file)
}

// removeUnused removes a saved output, unless it is in use or has changed since it was listed.
func removeUnused(f state.File) bool {
	return whileUnused(f, func(file *os.File) bool {
		now, err := os.Lstat(f.Path)
		unchanged := err == nil && os.SameFile(now, f.FileInfo)
		return unchanged && startsAsOurs(file) && os.Remove(f.Path) == nil
	})
}

// startsAsOurs tells saved output from another's file with a name of six letters, such as "readme".
// A crash can leave one of ours empty, or filled with zeros.
func startsAsOurs(r io.Reader) bool {
	start, err := io.ReadAll(io.LimitReader(r, int64(len(headerStart))))
	return err == nil && bytes.HasPrefix([]byte(headerStart), bytes.TrimRight(start, "\x00"))
}

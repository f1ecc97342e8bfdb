//go:build unix

package system

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// OpenFile is [os.OpenFile] for a file that only the user may read, and that may be renamed or removed
// while it is open.
func OpenFile(path string, flag int) (*os.File, error) { return os.OpenFile(path, flag, 0o600) }

// Append adds data to a file that was opened for appending. It never mixes with what another process adds.
func Append(f *os.File, data []byte) error {
	_, err := f.Write(data)
	return err
}

// Rename moves a file, and replaces any that is in its way.
func Rename(from, to string) error { return os.Rename(from, to) }

// RenameOnto moves a file into the place of an open one, which it closes.
func RenameOnto(from string, to *os.File) error {
	defer to.Close() // its lock holds until it has been replaced
	return os.Rename(from, to.Name())
}

// RemoveEmptyDir removes an empty folder. Unlike [os.Remove], it leaves a link to one.
func RemoveEmptyDir(dir string) error { return syscall.Rmdir(dir) }

// Lock waits until no other holds a lock on f, and holds one until f is closed or the process ends.
// Locks bar only other locks. On a file system that has none, every lock is granted.
func Lock(f *os.File) { _ = syscall.Flock(int(f.Fd()), syscall.LOCK_EX) }

// LockShared is [Lock] for a lock that several may hold at once.
func LockShared(f *os.File) { _ = syscall.Flock(int(f.Fd()), syscall.LOCK_SH) }

// TryLock is [Lock] without the wait, and reports whether the lock was granted.
func TryLock(f *os.File) bool {
	return !errors.Is(syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// UserID returns the system's name for the user, which is fit for a file's name.
func UserID() string { return strconv.Itoa(os.Getuid()) }

// CheckPrivate refuses a link, or a folder that another user could have prepared.
func CheckPrivate(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok || !info.IsDir() || info.Mode().Perm() != 0o700 || int(stat.Uid) != os.Getuid() {
		return fmt.Errorf("%s is not a folder of mode 0700 that you own", dir)
	}
	return nil
}

// Writable reports whether a file or folder may be changed. It also asks the mode: root may
// write anything, but a file that was made read-only is meant to stay as it is.
func Writable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o222 != 0 && unix.Access(path, unix.W_OK) == nil
}

// CopyAccess gives f the owner and the permissions of the file at path.
func CopyAccess(f *os.File, path string) error {
	like, err := os.Stat(path)
	if err != nil {
		return err
	}
	if owner, ok := like.Sys().(*syscall.Stat_t); ok {
		// A group that we are not in cannot be kept, and is no reason to refuse.
		if err := f.Chown(int(owner.Uid), int(owner.Gid)); err != nil && int(owner.Uid) != os.Geteuid() {
			return errors.New("it belongs to another user")
		}
	}
	return f.Chmod(like.Mode().Perm())
}

// Detached returns the attributes of a process that outlives this one, and has null for all three of its streams.
func Detached(null *os.File) *os.ProcAttr {
	// The nil entries close what rtk inherited: a host waits for its pipes to close.
	files := make([]*os.File, 64)
	files[0], files[1], files[2] = null, null, null
	return &os.ProcAttr{Files: files, Sys: &syscall.SysProcAttr{Setsid: true}}
}

// PolicyKey returns the key of Windows' registry that holds an administrator's settings for a program. There is none.
func PolicyKey(string) string { return "" }

// EnableEscapes asks a terminal to obey escape codes, such as those for colour, and reports whether it will.
func EnableEscapes(*os.File) bool { return true }

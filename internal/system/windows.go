//go:build windows

package system

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// OpenFile is [os.OpenFile] for a file that may be renamed or removed while it is open, which that forbids.
// A new file takes its folder's permissions, and the folders of a profile are the user's alone.
func OpenFile(path string, flag int) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, access(flag), share, nil, creation(flag), windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// access always asks to read, since a lock needs that.
func access(flag int) uint32 {
	switch {
	case flag&os.O_APPEND != 0:
		return windows.GENERIC_READ | windows.FILE_APPEND_DATA
	case flag&(os.O_WRONLY|os.O_RDWR) != 0:
		return windows.GENERIC_READ | windows.GENERIC_WRITE
	}
	return windows.GENERIC_READ
}

func creation(flag int) uint32 {
	switch {
	case flag&os.O_CREATE == 0:
		return windows.OPEN_EXISTING
	case flag&os.O_EXCL != 0:
		return windows.CREATE_NEW
	}
	return windows.OPEN_ALWAYS
}

// Append adds data to a file that was opened for appending. It never mixes with what another process adds.
func Append(f *os.File, data []byte) error {
	// Windows does not promise that finding the end and writing there are one step.
	Lock(f)
	_, err := f.Write(data)
	_ = windows.UnlockFileEx(windows.Handle(f.Fd()), 0, 1, 0, lockedByte()) // closing f unlocks it too, but later
	return err
}

// Rename moves a file, and replaces any that is in its way. It tries for up to 2 s,
// since a file cannot be replaced while a reader or a virus scanner has it open.
func Rename(from, to string) error { return robustio.Rename(from, to) }

// RenameOnto moves a file into the place of an open one, which it closes.
func RenameOnto(from string, to *os.File) error {
	to.Close()
	return Rename(from, to.Name())
}

// RemoveEmptyDir removes an empty folder. Unlike [os.Remove], it leaves a link to one.
func RemoveEmptyDir(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return fmt.Errorf("%s is not a folder", dir)
	}
	return syscall.Rmdir(dir)
}

// Lock waits until no other holds a lock on f, and holds one until f is closed or the process ends.
// Locks bar only other locks. On a file system that has none, every lock is granted.
func Lock(f *os.File) { _ = lock(f, windows.LOCKFILE_EXCLUSIVE_LOCK) }

// LockShared is [Lock] for a lock that several may hold at once.
func LockShared(f *os.File) { _ = lock(f, 0) }

// TryLock is [Lock] without the wait, and reports whether the lock was granted.
func TryLock(f *os.File) bool {
	err := lock(f, windows.LOCKFILE_EXCLUSIVE_LOCK|windows.LOCKFILE_FAIL_IMMEDIATELY)
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

func lock(f *os.File, flags uint32) error {
	return windows.LockFileEx(windows.Handle(f.Fd()), flags, 0, 1, 0, lockedByte())
}

// lockedByte lies beyond any file's end, since Windows bars reading and writing what is locked.
func lockedByte() *windows.Overlapped { return &windows.Overlapped{OffsetHigh: math.MaxInt32} }

// UserID returns the system's name for the user, which is fit for a file's name.
func UserID() string {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return "unknown" // which owns nothing
	}
	return user.User.Sid.String()
}

// administrators own what one of them creates from an elevated prompt.
const administrators = "S-1-5-32-544"

// CheckPrivate refuses a link, or a folder that another user could have prepared.
func CheckPrivate(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() || !slices.Contains([]string{UserID(), administrators}, ownerOf(dir)) {
		return fmt.Errorf("%s is not a folder that you own", dir)
	}
	return nil
}

// ownerOf returns "" if the owner cannot be read.
func ownerOf(path string) string {
	security, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return ""
	}
	owner, _, err := security.Owner()
	if err != nil || owner == nil {
		return ""
	}
	return owner.String()
}

// Writable reports whether a file or folder may be changed, as far as its read-only mark says.
// On a folder that mark bars nothing: Explorer sets it on one that has an icon of its own.
func Writable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || info.Mode()&0o222 != 0)
}

// CopyAccess gives f the permissions of the file at path.
func CopyAccess(f *os.File, path string) error {
	security, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return err
	}
	list, _, err := security.DACL()
	if err != nil || list == nil { // a disk such as FAT keeps none
		return nil
	}
	what := windows.SECURITY_INFORMATION(windows.DACL_SECURITY_INFORMATION)
	if control, _, _ := security.Control(); control&windows.SE_DACL_PROTECTED != 0 {
		what |= windows.PROTECTED_DACL_SECURITY_INFORMATION // it takes nothing from its folder
	}
	return windows.SetNamedSecurityInfo(f.Name(), windows.SE_FILE_OBJECT, what, nil, nil, list, nil)
}

// Detached returns the attributes of a process that outlives this one, and has null for all three of its streams.
func Detached(null *os.File) *os.ProcAttr {
	return &os.ProcAttr{
		Dir:   os.Getenv("SystemRoot"), // a process keeps its working folder from being removed
		Files: []*os.File{null, null, null},
		Sys:   &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP},
	}
}

// PolicyKey returns the key of the registry that may hold an administrator's settings for a program, or "".
func PolicyKey(program string) string {
	path := `SOFTWARE\Policies\` + program
	for _, root := range []struct {
		name string
		key  registry.Key
	}{{`HKLM\`, registry.LOCAL_MACHINE}, {`HKCU\`, registry.CURRENT_USER}} {
		key, err := registry.OpenKey(root.key, path, registry.QUERY_VALUE)
		if err == nil {
			_ = key.Close()
		}
		if !errors.Is(err, registry.ErrNotExist) {
			return root.name + path
		}
	}
	return ""
}

// EnableEscapes asks a terminal to obey escape codes, such as those for colour, and reports whether it will.
func EnableEscapes(terminal *os.File) bool {
	console := windows.Handle(terminal.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

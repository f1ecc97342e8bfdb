package sqlite

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
)

// A database in WAL mode has its latest writes in a second file, the write-ahead log. Its readers and writers take
// turns through a third, of shared memory. The last of them to close the database removes both.
const (
	logSuffix    = "-wal"
	sharedSuffix = "-shm"
)

// Stat returns the size of a database with its log, and the time of the latest write to either.
func Stat(path string) (size int64, modified time.Time, err error) {
	path, info, err := locate(path)
	if err != nil {
		return 0, time.Time{}, err
	}
	size, modified = info.Size(), info.ModTime()
	if log, err := os.Stat(path + logSuffix); err == nil {
		size += log.Size()
		if log.ModTime().After(modified) {
			modified = log.ModTime()
		}
	}
	return size, modified, nil
}

// locate follows links, since the log lies beside the real file.
func locate(path string) (string, os.FileInfo, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", nil, err
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() { // opening a pipe would hang
		err = fmt.Errorf("%s is not a regular file", path)
	}
	return path, info, err
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// connect opens a database with whichever of its files exist, since SQLite would create the others even to read it.
// shared says that SQLite keeps the reader safe from writers.
func connect(path string) (conn *sqlite3.Conn, shared bool, err error) {
	registerOnce.Do(func() {
		system := vfs.Find("os").(vfs.VFSFilename)
		vfs.Register("rtk-shared", readOnlyFiles{VFSFilename: system})
		vfs.Register("rtk-unshared", readOnlyFiles{VFSFilename: system, unshared: true})
	})
	var options string
	switch {
	case !isRegular(path + logSuffix):
		options = "immutable=1"
	case !isRegular(path + sharedSuffix): // a copy, say; in this mode SQLite indexes the log in its own memory
		options = "vfs=rtk-unshared&_pragma=locking_mode(exclusive)"
	default:
		options, shared = "vfs=rtk-shared&_pragma=busy_timeout(5000)", true
	}
	file := url.URL{Path: filepath.ToSlash(path)}
	conn, err = sqlite3.OpenFlags("file:"+file.EscapedPath()+"?"+options, sqlite3.OPEN_READONLY|sqlite3.OPEN_URI)
	return conn, shared, err
}

var registerOnce sync.Once

// readOnlyFiles is SQLite's access to files, without the means to create, change or remove a log.
type readOnlyFiles struct {
	vfs.VFSFilename
	unshared bool // take no lock
}

func (readOnlyFiles) Delete(string, bool) error { return nil }

func (r readOnlyFiles) OpenFilename(name *vfs.Filename, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	flags = flags&^(vfs.OPEN_CREATE|vfs.OPEN_READWRITE) | vfs.OPEN_READONLY
	file, flags, err := r.VFSFilename.OpenFilename(name, flags)
	if err == nil && r.unshared {
		file = unlockedFile{file}
	}
	return file, flags, err
}

// An unlockedFile grants every lock without taking it, so that an agent which starts meanwhile is not shut out.
type unlockedFile struct{ vfs.File }

func (unlockedFile) Lock(vfs.LockLevel) error   { return nil }
func (unlockedFile) Unlock(vfs.LockLevel) error { return nil }

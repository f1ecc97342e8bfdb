// Package sqlite scans the tables of an SQLite database that an agent may be
// writing. It opens files only to read them, takes no lock and runs no SQL.
//
// It reads the documented file format (sqlite.org/fileformat2.html) itself,
// because SQLite proper, even when told to open read-only, creates -wal and
// -shm files beside a database in WAL mode, and with immutable=1 ignores the
// WAL. Its ports to Go also add megabytes, and work at every start of rtk.
//
// In place of a lock, each read is followed by a check that nothing was
// committed meanwhile, and is repeated if something was. So every value is a
// committed one and no row comes twice, but a scan is not one snapshot: it may
// see commits made while it runs.
//
// UTF-16 databases, WITHOUT ROWID tables and values over [MaxValue] are refused.
package sqlite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

var (
	// ErrCorrupt is the cause of an error about a file that breaks the format.
	ErrCorrupt = errors.New("not a valid SQLite database")
	// ErrNoTable is the cause of an error about a table that does not exist.
	ErrNoTable = errors.New("no such table")

	errBusy = errors.New("the database is in the middle of a write")
)

func corrupt(what string) error { return fmt.Errorf("%w: %s", ErrCorrupt, what) }

// A DB is an open database, for use by one goroutine at a time.
type DB struct {
	path    string
	file    *os.File
	wal     wal
	stamp   stamp
	version int // rises whenever a change is noticed

	pageSize, usable int
	pages            int64  // the most that the two files can hold
	schema           uint32 // changes with the schema
}

// A stamp differs after a write to the main file.
type stamp struct {
	size, modified int64
	header         [100]byte
}

// Stat returns the size of a database with its WAL, and the time of the latest
// write to either.
func Stat(path string) (size int64, modified time.Time, err error) {
	path, info, err := locate(path)
	if err != nil {
		return 0, time.Time{}, err
	}
	size, modified = info.Size(), info.ModTime()
	if log, err := os.Stat(path + "-wal"); err == nil {
		if size += log.Size(); log.ModTime().After(modified) {
			modified = log.ModTime()
		}
	}
	return size, modified, nil
}

// locate follows links, since the WAL lies beside the real file.
func locate(path string) (string, os.FileInfo, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", nil, err
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s: %w", path, corrupt("not a regular file"))
	}
	return path, info, err
}

// Open opens the database at path. An empty file is one with no tables.
func Open(path string) (*DB, error) {
	path, _, err := locate(path)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	db := &DB{path: path, file: file}
	if err := db.steadily(func() error { return nil }); err != nil {
		_ = db.Close()
		return nil, err
	}
	return db, nil
}

// Close closes the files.
func (db *DB) Close() error {
	db.wal.close()
	return db.file.Close()
}

// steadily calls read until the database has stayed the same throughout a call.
// Any other call's result, an error included, may come from a mix of versions.
func (db *DB) steadily(read func() error) error {
	const eager, patient = 200, 500 // tries without and with a pause
	for try := range eager + patient {
		err := db.readHeader()
		if err == nil {
			err = read()
		}
		writing := db.hasLiveJournal()
		switch changed, failure := db.refresh(); {
		case failure != nil:
			return fmt.Errorf("%s: %w", db.path, failure)
		case changed || writing:
			db.version++
			db.usable = 0
		case err != nil:
			return fmt.Errorf("%s: %w", db.path, err)
		default:
			return nil
		}
		if try >= eager {
			time.Sleep(time.Millisecond)
		}
	}
	return fmt.Errorf("%s: %w", db.path, errBusy)
}

// refresh catches up with the writer, and reports whether it had to.
func (db *DB) refresh() (changed bool, err error) {
	if changed, err = db.wal.refresh(db.path + "-wal"); err != nil {
		return false, err
	}
	info, err := db.file.Stat()
	if err != nil {
		return false, err
	}
	now := stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
	if _, err := db.file.ReadAt(now.header[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return false, err
	}
	changed, db.stamp = changed || now != db.stamp, now
	return changed, nil
}

// hasLiveJournal reports whether a database that is not in WAL mode may hold
// half a transaction.
func (db *DB) hasLiveJournal() bool {
	if db.stamp.header[18] != 1 {
		return false
	}
	journal, _, err := openRegular(db.path + "-journal")
	if err != nil {
		return false
	}
	defer journal.Close()
	var magic [8]byte
	_, _ = journal.ReadAt(magic[:], 0)
	return string(magic[:]) == "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7"
}

// readHeader reads the header, unless that has been done for this version.
func (db *DB) readHeader() error {
	if db.usable != 0 || db.stamp.size == 0 {
		return nil
	}
	header := db.stamp.header
	if db.pageSize = int(binary.BigEndian.Uint16(header[16:])); db.pageSize == 1 {
		db.pageSize = 1 << 16
	}
	if string(header[:16]) != "SQLite format 3\x00" || !isPageSize(db.pageSize) {
		return corrupt("bad header")
	}
	if len(db.wal.frames) > 0 && db.wal.pageSize != db.pageSize {
		return corrupt("the WAL has another page size")
	}
	db.pages = db.stamp.size/int64(db.pageSize) + int64(len(db.wal.frames))
	if err := db.readAt(header[:], 1, 0); err != nil {
		return err
	}
	usable := db.pageSize - int(header[20])
	if usable < 480 {
		return corrupt("bad header")
	}
	if binary.BigEndian.Uint32(header[56:]) > 1 {
		return errors.New("its text is not UTF-8")
	}
	db.usable, db.schema = usable, binary.BigEndian.Uint32(header[40:])
	return nil
}

func isPageSize(n int) bool { return n >= 512 && n <= 1<<16 && n&(n-1) == 0 }

// readAt fills p from the latest committed copy of a page.
func (db *DB) readAt(p []byte, page uint32, offset int) error {
	if page == 0 {
		return corrupt("a link to page 0")
	}
	file, start := db.file, int64(page-1)*int64(db.pageSize)
	if at, ok := db.wal.frames[page]; ok {
		file, start = db.wal.file, at
	}
	_, err := file.ReadAt(p, start+int64(offset))
	if errors.Is(err, io.EOF) {
		return corrupt(fmt.Sprintf("page %d is past the end", page))
	}
	return err
}

// openRegular treats anything but a regular file as absent: opening a pipe would hang.
func openRegular(path string) (*os.File, os.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, os.ErrNotExist
	}
	file, err := os.Open(path)
	return file, info, err
}

package sqlite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/ncruces/go-sqlite3"

	"github.com/rtk/rtk/internal/system/systemtest"
)

var notes = []Table{{Name: "notes", Columns: []string{"id", "added_later"}, Long: []string{"body"}}}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// agent creates a database whose only note, "one", is still in the log. It stays open, and never waits for a lock.
func agent(t *testing.T, path string) *sqlite3.Conn {
	t.Helper()
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE|sqlite3.OPEN_CREATE)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	err = conn.Exec(firstNote)
	if errors.Is(err, sqlite3.IOERR_SHMMAP) {
		systemtest.SkipOnWindows(t, "a database can be shared only since 2018, and not under Wine 8")
	}
	must(t, err)
	return conn
}

const firstNote = `PRAGMA journal_mode = wal; PRAGMA synchronous = off;
	CREATE TABLE notes (id INTEGER PRIMARY KEY, body TEXT); INSERT INTO notes (body) VALUES ('one');`

// writeAlone runs statements with no shared memory, and closes the database.
func writeAlone(t *testing.T, path, statements string) {
	t.Helper()
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE|sqlite3.OPEN_CREATE)
	must(t, err)
	must(t, errors.Join(conn.Exec("PRAGMA locking_mode = exclusive;"+statements), conn.Close()))
}

// oddName has what means something in a URI, as far as the system allows it in a name.
func oddName() string {
	if systemtest.OnWindows {
		return "a b&x#%41 价'.db"
	}
	return "a b?mode=rwc&x#%41 价'.db"
}

func bodies(db *DB) string {
	var all []string
	for row := range db.Query("SELECT body, added_later FROM notes ORDER BY rowid") {
		all = append(all, row.Text("body")+row.Text("added_later"))
	}
	return strings.Join(all, ",")
}

func wantBodies(t *testing.T, path, want string) {
	t.Helper()
	var got string
	if err := Read(path, notes, func(db *DB) { got = bodies(db) }); err != nil || got != want {
		t.Errorf("read %q, %v; want %q", got, err, want)
	}
}

// contents returns the files of a folder. Readers may write to shared memory, so of that it gives only the name.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		files[entry.Name()] = ""
		if !strings.HasSuffix(entry.Name(), sharedSuffix) {
			data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			must(t, err)
			files[entry.Name()] = string(data)
		}
	}
	return files
}

func TestReadingLeavesTheFolderAsItWas(t *testing.T) {
	name := oddName()
	copyOf := func(path string, suffixes ...string) string {
		copied := filepath.Join(t.TempDir(), name)
		for _, suffix := range suffixes {
			data, err := os.ReadFile(path + suffix)
			if suffix != sharedSuffix { // Windows bars reading that while it is locked, and SQLite rebuilds it
				must(t, err)
			}
			must(t, os.WriteFile(copied+suffix, data, 0o600))
		}
		return copied
	}
	open, closed := filepath.Join(t.TempDir(), name), filepath.Join(t.TempDir(), name)
	agent(t, open)
	must(t, agent(t, closed).Close())
	for state, path := range map[string]string{
		"open":    open,
		"closed":  closed,
		"crashed": copyOf(open, "", logSuffix, sharedSuffix),
		"copied":  copyOf(open, "", logSuffix),
	} {
		t.Run(state, func(t *testing.T) {
			before := contents(t, filepath.Dir(path))
			wantBodies(t, path, "one")
			if diff := cmp.Diff(before, contents(t, filepath.Dir(path))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAReadIsOneSnapshotAndLetsTheAgentWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	writer := agent(t, path)
	must(t, writer.Exec("BEGIN; INSERT INTO notes (body) VALUES ('two')"))
	must(t, Read(path, notes, func(db *DB) {
		must(t, writer.Exec("COMMIT; DELETE FROM notes WHERE id = 1; PRAGMA wal_checkpoint"))
		if got := bodies(db); got != "one" {
			t.Errorf("read %q", got)
		}
	}))
	wantBodies(t, path, "two")
}

func TestAWriteToAClosedDatabaseDuringAReadIsReported(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	writeAlone(t, path, firstNote)
	err := Read(path, notes, func(*DB) { writeAlone(t, path, "INSERT INTO notes (body) VALUES (zeroblob(9000))") })
	if !errors.Is(err, errChanged) {
		t.Errorf("got %v", err)
	}
}

func TestALongValueIsSkippedAndCountsInTheTail(t *testing.T) {
	path := filepath.Join(t.TempDir(), oddName())
	insert := fmt.Sprintf("INSERT INTO notes (body) VALUES (zeroblob(%d)), (char(0) || 'three')", maxValue+1)
	writeAlone(t, path, firstNote+insert)
	must(t, Read(path, notes, func(db *DB) {
		if got := bodies(db); got != "one,,\x00three" || db.Skipped != 1 {
			t.Errorf("read %q and skipped %d", got, db.Skipped)
		}
		starts := []int64{db.TailStart("notes", 1), db.TailStart("notes", maxValue)}
		if !slices.Equal(starts, []int64{3, 2}) {
			t.Errorf("the tails start at %v", starts)
		}
	}))
}

func TestTheLogIsFoundBehindALink(t *testing.T) {
	path, link := filepath.Join(t.TempDir(), "a.db"), filepath.Join(t.TempDir(), "link")
	agent(t, path)
	systemtest.Symlink(t, path, link)
	wantBodies(t, link, "one")
	files := contents(t, filepath.Dir(path))
	if size, _, err := Stat(link); err != nil || int(size) != len(files["a.db"])+len(files["a.db-wal"]) {
		t.Errorf("got %d, %v", size, err)
	}
}

func TestEmptyAndBadFiles(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "empty"), nil, 0o600))
	wantBodies(t, filepath.Join(dir, "empty"), "")
	must(t, os.WriteFile(filepath.Join(dir, "text"), []byte(strings.Repeat("text\n", 999)), 0o600))
	absent := syscall.ENOENT.Error()
	for name, want := range map[string]string{"text": "not a database", ".": "not a regular file", "none": absent} {
		err := Read(filepath.Join(dir, name), notes, func(db *DB) { bodies(db) })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

package history

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestCachedComputesOnlyWhatChanged(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("RTK_DATA_DIR", dir)
	computed := 0
	want := func(why, report string, f File, n int) {
		t.Helper()
		got, err := Cached(report, f, func() (int, error) { computed++; return computed, nil })
		if got != n || err != nil {
			t.Fatalf("%s: got %d, %v, want %d", why, got, err, n)
		}
	}
	eachEntry := func(change func(path string) error) {
		paths, _ := filepath.Glob(filepath.Join(dir, cacheDir, "*"))
		for _, path := range paths {
			if err := change(path); err != nil {
				t.Fatal(err)
			}
		}
	}
	f := File{Path: "/a", Size: 1, Modified: time.Unix(1, 0)}
	if _, err := Cached("r", f, func() (int, error) { return 99, errors.New("unreadable") }); err == nil {
		t.Fatal("the error was lost")
	}
	want("after an error", "r", f, 1)
	want("unchanged", "r", f, 1)
	want("another report", "s", f, 2)
	want("another file", "r", File{Path: "/b", Size: 1, Modified: f.Modified}, 3)
	f.Size++
	want("grown", "r", f, 4)
	f.Modified = time.Unix(1, 1)
	want("rewritten", "r", f, 5)
	eachEntry(func(path string) error { return os.Truncate(path, 20) })
	want("torn", "r", f, 6)
	PruneCache()
	want("pruned while new", "r", f, 6)
	eachEntry(func(path string) error { return os.Chtimes(path, time.Time{}, time.Now().Add(-2*cacheAge)) })
	PruneCache()
	want("pruned when old", "r", f, 7)
	t.Setenv("RTK_DATA_DIR", os.DevNull)
	want("nowhere to write", "r", f, 8)
}

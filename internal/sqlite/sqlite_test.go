package sqlite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func fixture(name string) []byte {
	data, _ := os.ReadFile(filepath.Join("testdata", name))
	return data
}

// put writes a database in place, with its WAL if it has one.
func put(t testing.TB, path string, main, log []byte) string {
	t.Helper()
	_ = os.Remove(path + "-wal")
	err := os.WriteFile(path, main, 0o600)
	if err == nil && log != nil {
		err = os.WriteFile(path+"-wal", log, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func read(path, table string, from int64, back bool, show func(*Row) string) (rows []string, err error) {
	db, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	t, err := db.Table(table)
	if err != nil {
		return nil, err
	}
	err = t.scan(from, back, func(r *Row) bool {
		rows = append(rows, show(r))
		return true
	})
	return rows, err
}

func note(r *Row) string { return fmt.Sprint(r.Int("n"), " ", r.Text("body"), r.Int("id")) }

func brief(r *Row) string {
	body := r.Text("body")
	return fmt.Sprintf("%d:%s*%d", r.ID(), slices.Compact([]byte(body)), len(body))
}

func TestScansInBothDirectionsFromAnyRow(t *testing.T) {
	for _, from := range []int64{First, 1, 699, 700, 701, 1500, 1501, Last} {
		for _, back := range []bool{false, true} {
			var want []string
			for i := int64(1); i <= 1500; i++ {
				repeats := int64(3)
				if i%100 == 0 {
					repeats = i / 2
				}
				if i%7 != 0 && (i == from || i < from == back) {
					want = append(want, fmt.Sprint(-i*i*i, " ", strings.Repeat(fmt.Sprint(i, ","), int(repeats)), i))
				}
			}
			if back {
				slices.Reverse(want)
			}
			if got, err := read("testdata/plain.db", "notes", from, back, note); err != nil || !slices.Equal(got, want) {
				t.Errorf("from %d, back %v: %d rows differ from the %d wanted: %v", from, back, len(got), len(want), err)
			}
		}
	}
}

func TestColumnsByName(t *testing.T) {
	got, err := read("testdata/plain.db", "ODD (one)", First, false, func(r *Row) string {
		return fmt.Sprintf("%d|%s|%v|%d|%s|%s", r.Int("KEY"), r.Text("a`b"), r.Float("r"), r.Int("active"), r.Text("label"), r.Text("absent"))
	})
	want := []string{"-9223372036854775808|hi|1.5|-1|it's|", "0|140737488355327|2|1||", "9223372036854775807|汉字|0|-1|it's|"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for table, want := range map[string]string{"named": "[x] <nil>", "empty": "[] <nil>", "keyed": "WITHOUT ROWID", "absent": "no such table: absent"} {
		rows, err := read("testdata/plain.db", table, Last, true, func(r *Row) string { return r.Text("id") })
		if got := fmt.Sprint(rows, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", table, got, want)
		}
	}
}

func TestOnlyCommittedFramesCount(t *testing.T) {
	main, log := fixture("first.db"), fixture("first.db-wal")
	flipped := func(i int) []byte { return slices.Concat(log[:i], []byte{^log[i]}, log[i+1:]) }
	for name, c := range map[string]struct {
		main, log []byte
		want      string
	}{
		"whole":          {main, log, "1:a*1500 2:b*1500"},
		"no WAL":         {main, nil, "1:old*3"},
		"empty WAL":      {main, []byte{}, "1:old*3"},
		"torn commit":    {main, log[:len(log)-1], "1:a*1500"},
		"bad checksum":   {main, flipped(len(log) - 1), "1:a*1500"},
		"bad WAL header": {main, flipped(13), "1:old*3"},
		"started over":   {fixture("second.db"), fixture("second.db-wal"), "2:b*1500 3:c*1500"},
	} {
		dir := t.TempDir()
		path := put(t, filepath.Join(dir, "a.db"), c.main, c.log)
		before, _ := filepath.Glob(dir + "/*")
		rows, err := read(path, "notes", First, false, brief)
		after, _ := filepath.Glob(dir + "/*")
		if got := strings.Join(rows, " "); err != nil || got != c.want || !slices.Equal(before, after) {
			t.Errorf("%s: got %s, %v, and the files %v", name, got, err, after)
		}
	}
}

func TestWriterReusesPagesDuringAScan(t *testing.T) {
	for _, later := range []string{"second.db", "third.db"} {
		path := put(t, filepath.Join(t.TempDir(), "a.db"), fixture("first.db"), fixture("first.db-wal"))
		rows, err := read(path, "notes", First, false, func(r *Row) string {
			if r.ID() == 1 {
				put(t, path, fixture(later), fixture(later+"-wal"))
			}
			return brief(r)
		})
		if got := strings.Join(rows, " "); err != nil || got != "1:*0 2:b*1500 3:c*1500" {
			t.Errorf("%s: got %s, %v", later, got, err)
		}
	}
}

func TestStatSeesTheWALBehindALink(t *testing.T) {
	path := put(t, filepath.Join(t.TempDir(), "a.db"), []byte("12"), []byte("345"))
	later := time.Now().Add(time.Hour).Truncate(time.Second)
	if err := errors.Join(os.Chtimes(path+"-wal", later, later), os.Symlink(path, path+".link")); err != nil {
		t.Fatal(err)
	}
	if size, modified, err := Stat(path + ".link"); size != 5 || !modified.Equal(later) {
		t.Errorf("got %d, %v, %v", size, modified, err)
	}
}

func TestBadFiles(t *testing.T) {
	plain := fixture("plain.db")
	loop := slices.Clone(plain)
	copy(loop[512+8:], []byte{0, 0, 0, 2}) // the root of notes becomes its own last child
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"empty": {nil, ErrNoTable}, "text": {[]byte("hello"), ErrCorrupt},
		"cut short": {plain[:len(plain)/2], ErrCorrupt}, "loop": {loop, ErrCorrupt},
	} {
		if _, err := read(put(t, filepath.Join(t.TempDir(), "a.db"), c.data, nil), "notes", Last, true, note); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

// FuzzScan damages a sound database, which reaches further than random files do.
func FuzzScan(f *testing.F) {
	f.Add(uint16(100), []byte{5}, false)
	f.Add(uint16(420), []byte("(,'"), true)
	f.Add(uint16(520), []byte{0xff, 0xff, 0xff, 0xff}, true)
	sound, path := fixture("third.db"), filepath.Join(f.TempDir(), "a.db")
	f.Fuzz(func(t *testing.T, at uint16, damage []byte, back bool) {
		_, _ = parseColumns("CREATE TABLE t (" + string(damage) + ")")
		data, from := slices.Clone(sound), First
		if copy(data[int(at)%len(data):], damage); back {
			from = Last
		}
		seen := map[int64]bool{}
		_, _ = read(put(t, path, data, nil), "notes", from, back, func(r *Row) string {
			if seen[r.ID()] {
				t.Fatalf("row %d came twice", r.ID())
			}
			seen[r.ID()] = true
			return note(r)
		})
	})
}

package history

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAFamilyStaysInOneBatch(t *testing.T) {
	var outlines []Outline
	for _, pair := range [][2]string{
		{"grandchild", "child"}, {"alone", ""}, {"top", ""}, {"child", "top"}, {"alone", ""},
		{"hen", "egg"}, {"egg", "hen"}, {"own", "own"}, {"orphan", "gone"},
	} {
		outlines = append(outlines, Outline{Session: pair[0], Parent: pair[1], Rows: batchRows})
	}
	var got [][]string
	for _, batch := range batchesOf(outlines) {
		got = append(got, batch.Sessions)
	}
	want := [][]string{{"grandchild", "top", "child"}, {"alone"}, {"hen", "egg"}, {"own"}, {"orphan"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyChangedBatchesAreReadAgain(t *testing.T) {
	t.Setenv("RTK_DATA_DIR", t.TempDir())
	var outlines []Outline
	for i := range 1000 {
		outlines = append(outlines, Outline{Session: fmt.Sprint("s", i), Rows: 50, Stamp: Hash(fmt.Sprint(i))})
	}
	log, database := Log{Outlines: func(File) ([]Outline, error) { return outlines, nil }}, File{Path: "/db"}
	check := func(why string, least, most int) {
		t.Helper()
		database.Size++
		read, counted := 0, 0
		for _, f := range log.Split([]File{database}) {
			n, _ := Cached("r", f, func() (int, error) {
				read += len(f.Batch.Sessions)
				return len(f.Batch.Sessions), nil
			})
			counted += n
		}
		if read < least || read > most || counted != len(outlines) {
			t.Errorf("%s: read %d sessions, and counted %d of %d", why, read, counted, len(outlines))
		}
	}
	check("at first", 1000, 1000)
	check("unchanged", 0, 0)
	outlines = append(outlines, Outline{Session: "new", Rows: 50, Stamp: 1})
	check("one added", 1, 100)
	outlines[300].Stamp++
	outlines[300].Rows += batchRows
	check("one grown", 1, 100)
	outlines = outlines[1:]
	check("the oldest deleted", 1, 100)
}

func TestADatabaseWithoutOutlinesStaysWhole(t *testing.T) {
	t.Setenv("RTK_DATA_DIR", t.TempDir())
	log := Log{Outlines: func(File) ([]Outline, error) { return []Outline{{Session: "a"}}, errors.New("damaged") }}
	files := []File{{Path: "/db", Size: 1}}
	if got := log.Split(files); !slices.Equal(got, files) {
		t.Errorf("got %v", got)
	}
}

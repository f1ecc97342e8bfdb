package history

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/system/systemtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFindFollowsLinksAndCountsAFileOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"home/shop/a.jsonl", "home/shop/notes.txt", "disk/moved/b.jsonl", "disk/blob"} {
		must(t, os.MkdirAll(filepath.Dir(file), 0o700))
		must(t, os.WriteFile(file, nil, 0o600))
	}
	for link, target := range map[string]string{
		"root": "home", "home/alias": "shop", "home/moved": "../disk/moved", "home/c.jsonl": "../disk/blob",
		"home/again.jsonl": "shop/a.jsonl", "home/shop/loop": "..", "home/dead.jsonl": "nowhere",
	} {
		systemtest.Symlink(t, target, link)
	}
	var got []string
	for _, f := range FindIn([]string{"root", "home", "absent", ""}, ".jsonl") {
		got = append(got, f.Path)
	}
	slices.Sort(got)
	if want := []string{"root/c.jsonl", "root/moved/b.jsonl", "root/shop/a.jsonl"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRowsOfACompressedFile(t *testing.T) {
	const row = `{"a":1}` + "\n"
	whole := zstd.EncodeTo(nil, []byte(strings.Repeat(row, 1000)))
	f := File{Path: filepath.Join(t.TempDir(), "a.jsonl.zst"), Size: int64(len(whole))}
	must(t, os.WriteFile(f.Path, whole, 0o600))
	for name, c := range map[string]struct {
		file  File
		rows  int
		fails bool
	}{
		"whole": {f, 1000, false},
		"tail":  {File{Path: f.Path, Size: f.Size, Tail: 10}, 1000, false},
		"head":  {File{Path: f.Path, Size: f.Size, Head: 500 * int64(len(row))}, 500, false},
		"torn":  {File{Path: f.Path, Size: f.Size / 2}, 0, true},
	} {
		rows := 0
		_, err := Rows(c.file, nil, func(gjson.Result) { rows++ })
		if rows != c.rows || (err != nil) != c.fails {
			t.Errorf("%s: %d rows, %v", name, rows, err)
		}
	}
}

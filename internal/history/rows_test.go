package history

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestRowsSkipWhatIsTornOrTooLong(t *testing.T) {
	dir := t.TempDir()
	padded := func(n string, size int) string { return `{"n":` + n + `,"pad":"` + strings.Repeat("x", size) + "\"}\n" }
	text := "{\"n\":1}\r\n\n{\"n\":{\"torn\":0}\n" + padded("2", 1<<20) + padded("9", maxRow) +
		"{\"other\":0}\n{\"n\":3}\n{\"n\":"
	if err := os.WriteFile(filepath.Join(dir, "a.jsonl"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file := Find(dir, ".jsonl")[0]
	for _, c := range []struct {
		tail    int64
		want    []int64
		skipped int
	}{{0, []int64{1, 2, 3}, 3}, {100, []int64{3}, 1}} {
		file.Tail = c.tail
		var got []int64
		skipped, err := Rows(file, []string{`"n"`}, func(row gjson.Result) { got = append(got, row.Get("n").Int()) })
		if err != nil || skipped != c.skipped || !slices.Equal(got, c.want) {
			t.Errorf("tail %d: got %v, skipped %d, %v", c.tail, got, skipped, err)
		}
	}
}

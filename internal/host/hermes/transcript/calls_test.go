package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/system/systemtest"
)

var shop = filepath.FromSlash("/tmp/shop")

func TestHistory(t *testing.T) {
	asked, answered := time.Unix(1700000000, 0), time.Unix(1700000001, 5e8)
	old := []history.Call{
		{Session: "a", ID: "1", Time: answered, Command: "ls", Output: "汉\n字", Outcome: history.Ran},
		{Session: "a", ID: "3", Time: answered, Command: "rm -r x", Failed: true, Outcome: history.Refused},
		{Session: "a", ID: "4", Time: answered, Command: "serve", Output: "started", Outcome: history.Pending},
		{Session: "b", ID: "5", Time: answered, Command: "make", Output: "no", Failed: true, Outcome: history.Ran},
		{Session: "sub", ID: "5", Time: answered, Command: "pwd", Output: "/", Outcome: history.Ran},
	}
	inWAL := []history.Call{
		{Session: "c", ID: "1", Time: answered, Dir: shop, Command: "id", Output: "me", Outcome: history.Ran},
		{Session: "c", ID: "2", Time: answered, Dir: shop, Command: "date", Output: "1", Outcome: history.Ran},
		{Session: "c", ID: "2", Time: answered, Dir: shop, Command: "date", Output: "2", Outcome: history.Ran},
		{Session: "c", ID: "3", Time: asked, Dir: shop, Command: "sleep 9", Outcome: history.Pending},
	}
	for _, c := range []struct {
		file    string
		tail    int64
		want    []history.Call
		skipped int
	}{
		{"old.db", 0, old, 0},
		{"new.db", 0, slices.Concat(old, inWAL), 1},
		{"new.db", 1, inWAL[3:], 0},
		{"new.db", 570, inWAL[1:], 1}, // has the copy of a call, but not the original
	} {
		t.Run(fmt.Sprint(c.file, c.tail), func(t *testing.T) {
			systemtest.SetHome(t, t.TempDir())
			t.Setenv("HERMES_HOME", t.TempDir())
			if files := Read(os.Getenv("HERMES_HOME")).Files; files != nil {
				t.Fatalf("an empty home has %v", files)
			}
			written := time.Unix(1700000000, 0)
			for _, suffix := range []string{"", "-wal"} {
				if data, err := os.ReadFile("testdata/" + c.file + suffix); err == nil {
					path := filepath.Join(os.Getenv("HERMES_HOME"), "state.db"+suffix)
					written = written.Add(time.Hour)
					if os.WriteFile(path, data, 0o400) != nil || os.Chtimes(path, written, written) != nil {
						t.Fatal("cannot write", path)
					}
				}
			}
			log := Read(os.Getenv("HERMES_HOME"))
			if len(log.Files) != 1 || !log.Files[0].Modified.Equal(written) {
				t.Fatalf("got %v, want one file written at %v", log.Files, written)
			}
			log.Files[0].Tail = c.tail
			var got []history.Call
			skipped, err := log.Calls(log.Files[0], func(call history.Call) { got = append(got, call) })
			if diff := cmp.Diff(c.want, got); diff != "" || skipped != c.skipped || err != nil {
				t.Errorf("skipped %d, %v\n%s", skipped, err, diff)
			}
		})
	}
}

package golden

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Behind a script or a task runner rtk does not know the command, so the content
// must pick the compressors, and in the right order.
func TestResultWithTheCommandWithheld(t *testing.T) {
	eachCase(t, func(t *testing.T, c goldenCase) {
		c.opts.Sources = nil
		got := compressed(t, c.output, c.opts)
		path := strings.TrimSuffix(c.path, ".txtar") + ".withheld"
		if *update {
			updateWithheld(t, path, got, compressed(t, c.output, loadCase(t, c.path).opts))
		}
		want, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			want, err = []byte(c.want), nil
		}
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(want), got); diff != "" {
			t.Errorf("result (-want +got):\n%s", diff)
		}
	})
}

// updateWithheld keeps a file only for a result that differs from the one with the command.
func updateWithheld(t *testing.T, path, got, withCommand string) {
	t.Helper()
	err := os.RemoveAll(path)
	if got != withCommand {
		err = os.WriteFile(path, []byte(got), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

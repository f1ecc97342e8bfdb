package host

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestHoldsIgnoresCaseOnlyWhereTheDiskDoes(t *testing.T) {
	root := t.TempDir()
	typed := filepath.Join(root, "shop")
	if err := os.Mkdir(filepath.Join(root, "Shop"), 0o700); err != nil {
		t.Fatal(err)
	}
	ignoresCase := errors.Is(os.Mkdir(typed, 0o700), fs.ErrExist)
	for path, want := range map[string]bool{"shop/api": true, "Shop/api": ignoresCase, "Shopping": false, ".": false} {
		if got := Holds(typed, filepath.Join(root, path)); got != want {
			t.Errorf("%s: got %t", path, got)
		}
	}
}

package state

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rtk/rtk/internal/system"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestAMovedSandboxFolderIsFound(t *testing.T) {
	systemtest.SetHome(t, t.TempDir())
	t.Setenv("RTK_DATA_DIR", t.TempDir())
	moved := t.TempDir()
	want := fallback(filepath.Join(moved, "claude-"+system.UserID()))
	if err := os.MkdirAll(want, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv(sandboxTempVariable, moved)
	if !slices.Contains(Dirs(), want) {
		t.Errorf("with the variable: %v", Dirs())
	}
	NoteSandboxTemp()
	t.Setenv(sandboxTempVariable, "")
	if !slices.Contains(Dirs(), want) {
		t.Errorf("with only the note: %v", Dirs())
	}
}

func TestAProjectBehindALinkHasOneName(t *testing.T) {
	project, link := Resolved(t.TempDir()), filepath.Join(t.TempDir(), "link")
	for _, name := range []string{".git", "api"} {
		if err := os.Mkdir(filepath.Join(project, name), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	systemtest.Symlink(t, filepath.Join(project, "api"), link)
	if got := Project(link); got != project {
		t.Errorf("got %s, want %s", got, project)
	}
}

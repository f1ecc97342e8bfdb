package state

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rtk/rtk/internal/system"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func isolate(t *testing.T, dataDir string) (tmp string) {
	tmp = t.TempDir()
	systemtest.SetHome(t, t.TempDir())
	systemtest.SetTemp(t, tmp)
	t.Setenv("RTK_DATA_DIR", dataDir)
	return tmp
}

func write() (used string, err error) {
	err = Write(func(dir string) error {
		used = dir
		return Append(filepath.Join(dir, "sub", "file"), []byte("x"))
	})
	return used, err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestDir(t *testing.T) {
	own := t.TempDir()
	isolate(t, own)
	if got := Dir(); got != own {
		t.Errorf("with RTK_DATA_DIR: got %q", got)
	}
	t.Setenv("RTK_DATA_DIR", "")
	if got, want := Dir(), filepath.Join(system.DataDir(), "rtk"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	systemtest.SetHome(t, "")
	if got := Dir(); got != "" {
		t.Errorf("with no home: got %q", got)
	}
}

func TestProbeFindsAFileInAFoldersWay(t *testing.T) {
	isolate(t, filepath.Join(t.TempDir(), "new"))
	systemtest.SetTemp(t, systemtest.Unwritable(t))
	must(t, Probe("sub/file"))
	if err := probe(filepath.Join(systemtest.Unwritable(t), "file")); err == nil {
		t.Error("got no error")
	}
}

func TestWhatIsWrittenIsPrivate(t *testing.T) {
	systemtest.SkipOnWindows(t, "a file has no mode, and takes its folder's permissions")
	isolate(t, "")
	dir, err := write()
	must(t, err)
	for path, want := range map[string]os.FileMode{dir: 0o700, dir + "/sub": 0o700, dir + "/sub/file": 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v; want mode %o", path, info, err, want)
		}
	}
}

func TestASandboxsFallbackIsFoundByItsOwnStoreOnly(t *testing.T) {
	tmp := isolate(t, systemtest.Unwritable(t))
	sandbox := filepath.Join(tmp, "claude-"+system.UserID())
	must(t, os.Mkdir(sandbox, 0o700))
	systemtest.SetTemp(t, sandbox)
	used, err := write()
	must(t, err)

	systemtest.SetTemp(t, tmp)
	if got, want := Dirs(), []string{Dir(), used}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	systemtest.SetHome(t, t.TempDir())
	if got := Dirs(); len(got) != 1 {
		t.Errorf("another home sees %q", got)
	}
}

func TestAFallbackThatIsNotPrivateIsRefused(t *testing.T) {
	for name, prepare := range map[string]func(*testing.T, string){
		"link": func(t *testing.T, path string) { systemtest.Symlink(t, t.TempDir(), path) },
		"file": func(t *testing.T, path string) { must(t, os.WriteFile(path, nil, 0o700)) },
		"open": func(t *testing.T, path string) {
			systemtest.SkipOnWindows(t, "a folder has no mode")
			must(t, os.Mkdir(path, 0o750))
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := fallback(isolate(t, systemtest.Unwritable(t)))
			prepare(t, filepath.Dir(dir))
			_ = os.Mkdir(dir, 0o700)
			if used, err := write(); err == nil || len(Dirs()) != 1 {
				t.Errorf("wrote to %s, and reads %q", used, Dirs())
			}
		})
	}
}

func TestProject(t *testing.T) {
	root, absent := systemtest.TempDir(t), systemtest.Unwritable(t)
	worktree := filepath.Join(root, "a", "worktree")
	must(t, os.MkdirAll(root+"/.git", 0o700))
	must(t, os.MkdirAll(worktree+"/b", 0o700))
	must(t, os.WriteFile(worktree+"/.git", nil, 0o600))
	t.Chdir(worktree)
	for dir, want := range map[string]string{
		root + "/a": root, worktree + "/b": worktree, absent: absent, "": worktree, "b": worktree, "..": root,
	} {
		if got := Project(dir); got != want {
			t.Errorf("Project(%q) = %q, want %q", dir, got, want)
		}
	}
}

func TestAProjectHasOneNameOnADiskThatIgnoresCase(t *testing.T) {
	project := filepath.Join(systemtest.TempDir(t), "Shop")
	must(t, os.MkdirAll(project+"/.git", 0o700))
	typed := filepath.Join(filepath.Dir(project), "shop")
	if _, err := os.Stat(typed); err != nil {
		t.Skip("this disk heeds case")
	}
	t.Chdir(typed)
	if got := Project(""); got != project {
		t.Errorf("got %q, want %q", got, project)
	}
}

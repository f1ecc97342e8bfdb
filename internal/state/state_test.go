package state

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"
)

func isolate(t *testing.T, dataDir string) (tmp string) {
	tmp = t.TempDir()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("TMPDIR", tmp)
	t.Setenv("XDG_DATA_HOME", "")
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
	if runtime.GOOS == "darwin" {
		t.Skip("macOS has no XDG folders")
	}
	for _, c := range []struct{ own, xdg, home, want string }{
		{"/own", "/xdg", "/home/dev", "/own"},
		{"", "/xdg", "/home/dev", "/xdg/rtk"},
		{"", "relative", "/home/dev", "/home/dev/.local/share/rtk"},
		{"", "", "", ""},
	} {
		t.Setenv("RTK_DATA_DIR", c.own)
		t.Setenv("XDG_DATA_HOME", c.xdg)
		t.Setenv("HOME", c.home)
		if got := Dir(); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestWhatIsWrittenIsPrivate(t *testing.T) {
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
	tmp := isolate(t, "/dev/null/rtk")
	sandbox := filepath.Join(tmp, "claude-"+strconv.Itoa(os.Getuid()))
	must(t, os.Mkdir(sandbox, 0o700))
	t.Setenv("TMPDIR", sandbox)
	used, err := write()
	must(t, err)

	t.Setenv("TMPDIR", tmp)
	if got, want := Dirs(), []string{"/dev/null/rtk", used}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	t.Setenv("HOME", t.TempDir())
	if got := Dirs(); len(got) != 1 {
		t.Errorf("another home sees %q", got)
	}
}

func TestAFallbackThatIsNotPrivateIsRefused(t *testing.T) {
	for name, prepare := range map[string]func(string) error{
		"link": func(path string) error { return os.Symlink(t.TempDir(), path) },
		"open": func(path string) error { return os.Mkdir(path, 0o750) },
		"file": func(path string) error { return os.WriteFile(path, nil, 0o700) },
	} {
		dir := fallback(isolate(t, "/dev/null/rtk"))
		must(t, prepare(filepath.Dir(dir)))
		_ = os.Mkdir(dir, 0o700)
		if used, err := write(); err == nil || len(Dirs()) != 1 {
			t.Errorf("%s: wrote to %s, and reads %q", name, used, Dirs())
		}
	}
}

func TestProject(t *testing.T) {
	root := t.TempDir()
	must(t, os.MkdirAll(root+"/.git", 0o700))
	must(t, os.MkdirAll(root+"/a/worktree/b", 0o700))
	must(t, os.WriteFile(root+"/a/worktree/.git", nil, 0o600))
	for dir, want := range map[string]string{
		root + "/a":            root,
		root + "/a/worktree/b": root + "/a/worktree",
		"/dev/null/x":          "/dev/null/x",
	} {
		if got := Project(dir); got != want {
			t.Errorf("Project(%q) = %q, want %q", dir, got, want)
		}
	}
}

package system_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/rtk/rtk/internal/system"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFolders(t *testing.T) {
	home, moved := t.TempDir(), t.TempDir()
	for _, c := range []struct {
		kind           system.Kind
		variable       string
		value          string
		settings, data string
	}{
		{system.Linux, "APPDATA", moved, home + "/.config", home + "/.local/share"},
		{system.Linux, "XDG_CONFIG_HOME", moved, moved, home + "/.local/share"},
		{system.Linux, "XDG_DATA_HOME", moved, home + "/.config", moved},
		{system.Linux, "XDG_DATA_HOME", "relative", home + "/.config", home + "/.local/share"},
		{system.Linux, "HOME", "", "", ""},
		{
			system.MacOS, "XDG_DATA_HOME", moved,
			home + "/Library/Application Support", home + "/Library/Application Support",
		},
		{system.Windows, "HOME", moved, home + "/AppData/Roaming", home + "/AppData/Local"},
		{system.Windows, "APPDATA", moved, moved, home + "/AppData/Local"},
		{system.Windows, "LOCALAPPDATA", moved, home + "/AppData/Roaming", moved},
		{system.Windows, "USERPROFILE", "", "", ""},
	} {
		systemtest.Select(t, c.kind)
		systemtest.SetHome(t, home)
		t.Setenv(c.variable, c.value)
		settings, data := system.SettingsDir(), system.DataDir()
		if settings != filepath.FromSlash(c.settings) || data != filepath.FromSlash(c.data) {
			t.Errorf("%+v: got %q and %q", c, settings, data)
		}
	}
}

func open(t *testing.T, path string, flag int) *os.File {
	t.Helper()
	f, err := system.OpenFile(path, flag|os.O_CREATE|os.O_WRONLY)
	must(t, err)
	t.Cleanup(func() { f.Close() })
	return f
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	f, err := system.OpenFile(path, os.O_RDONLY)
	must(t, err)
	defer f.Close()
	if got, err := io.ReadAll(f); string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAppendsAtOnceAreAllKept(t *testing.T) {
	const writers, each, line = 20, 50, "one line\n"
	path := filepath.Join(t.TempDir(), "journal")
	var wg sync.WaitGroup
	for range writers {
		f := open(t, path, os.O_APPEND)
		wg.Go(func() {
			for range each {
				if err := system.Append(f, []byte(line)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()
	data, err := os.ReadFile(path)
	if got := bytes.Count(data, []byte(line)); got != writers*each {
		t.Errorf("got %d lines, %v", got, err)
	}
}

func TestALockBarsOnlyLocks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	holder, other := open(t, path, 0), open(t, path, 0)
	system.LockShared(holder)
	if system.TryLock(other) {
		t.Error("a second lock was granted")
	}
	_, err := holder.WriteString("text")
	must(t, err)
	wantContent(t, path, "text")
	must(t, holder.Close())
	if !system.TryLock(other) {
		t.Error("the lock outlived its file")
	}
}

func TestAnOpenFileCanBeRenamedAndRemoved(t *testing.T) {
	from, to := filepath.Join(t.TempDir(), "from"), filepath.Join(t.TempDir(), "to")
	f := open(t, from, os.O_EXCL)
	must(t, system.RenameOnto(from, open(t, to, os.O_EXCL)))
	_, err := f.WriteString("later")
	must(t, err)
	wantContent(t, to, "later")
	if _, err := system.OpenFile(to, os.O_CREATE|os.O_EXCL); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second claim got %v", err)
	}
	must(t, os.Remove(to))
}

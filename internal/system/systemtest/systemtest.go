// Package systemtest lets a test run on every system, and under every system's conventions.
package systemtest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rtk/rtk/internal/system"
)

// OnWindows is true if the test really runs on Windows, whichever conventions it has selected.
const OnWindows = runtime.GOOS == "windows"

// Select makes the conventions of kind apply, for the test and the programs that it starts.
func Select(t testing.TB, kind system.Kind) { t.Setenv(system.TestVariable, string(kind)) }

// TempDir is t.TempDir with links followed, as rtk and git report it. On macOS the temporary folder is behind one.
func TempDir(t testing.TB) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Home gives the test a new home folder, which holds its settings and data, and a new temporary folder.
func Home(t testing.TB) string {
	t.Helper()
	home := TempDir(t)
	SetHome(t, home)
	SetTemp(t, TempDir(t))
	t.Setenv("RTK_DATA_DIR", "")
	return home
}

// SetHome makes dir the home folder, and clears the variables that would move settings and data out of it.
func SetHome(t testing.TB, dir string) {
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA"} {
		t.Setenv(name, "")
	}
}

// SetTemp makes dir the temporary folder.
func SetTemp(t testing.TB, dir string) {
	for _, name := range []string{"TMPDIR", "TMP", "TEMP"} {
		t.Setenv(name, dir)
	}
}

// Unwritable returns a folder that not even root can make, since a file is in its way.
func Unwritable(t testing.TB) string {
	t.Helper()
	file := filepath.Join(TempDir(t), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(file, "folder")
}

// SkipOnWindows skips a test that has no meaning on Windows, for the reason given.
func SkipOnWindows(t testing.TB, reason string) {
	t.Helper()
	if OnWindows {
		t.Skip("on Windows, " + reason)
	}
}

// Symlink makes a symbolic link. It skips the test on a Windows that makes none, as without Developer Mode.
func Symlink(t testing.TB, target, link string) {
	t.Helper()
	err := os.Symlink(target, link)
	if err == nil {
		_, err = os.Readlink(link) // Wine reports success and makes nothing
	}
	if err != nil {
		SkipOnWindows(t, "this user cannot make symbolic links")
		t.Fatal(err)
	}
}

package hermes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/system"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestHermesFolders(t *testing.T) {
	const native, custom = ".hermes .hermes/profiles/work", "data data/profiles/ops"
	for _, c := range []struct{ name, env, active, root, home, profiles string }{
		{"plain", "", "", ".hermes", ".hermes", native},
		{"active profile", "", " Work\n", ".hermes", ".hermes/profiles/work", native},
		{"default is the root", "", "default\n", ".hermes", ".hermes", native},
		{"active profile is gone", "", "old", ".hermes", ".hermes/profiles/old", native},
		{"not a name", "", "a/../b", ".hermes", ".hermes", native},
		{"active beats a variable at the root", "data", "ops", "data", "data/profiles/ops", custom},
		{"a variable at a profile beats active", "data/profiles/ops/", "other", "data", "data/profiles/ops", custom},
		{"inside the usual home", ".hermes/alt", "", ".hermes", ".hermes/alt", native + " .hermes/alt"},
		{"link to the usual home", "link", "", ".hermes", "link", native},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir() + string(filepath.Separator)
			systemtest.Select(t, system.Linux)
			systemtest.SetHome(t, dir)
			t.Setenv("HERMES_S6_SUPERVISED_CHILD", "")
			t.Setenv("HERMES_HOME", "")
			if c.env != "" {
				t.Setenv("HERMES_HOME", dir+c.env)
			}
			for _, err := range []error{
				os.MkdirAll(dir+".hermes/profiles/work", 0o700),
				os.MkdirAll(dir+".hermes/profiles/.trash", 0o700),
				os.MkdirAll(dir+"data/profiles/ops", 0o700),
				os.WriteFile(filepath.Join(dir, c.root, "active_profile"), []byte(c.active), 0o600),
			} {
				if err != nil {
					t.Fatal(err)
				}
			}
			if c.env == "link" {
				systemtest.Symlink(t, ".hermes", dir+"link")
			}
			got := strings.ReplaceAll(rootDir()+"|"+activeHome()+"|"+strings.Join(allHomes(), " "), dir, "")
			if want := c.root + "|" + c.home + "|" + c.profiles; filepath.ToSlash(got) != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestHermesFolderOnWindows(t *testing.T) {
	systemtest.Select(t, system.Windows)
	home := systemtest.Home(t)
	t.Setenv("HERMES_HOME", "")
	const local = "AppData/Local/hermes"
	for _, c := range []struct{ made, want string }{{".", local}, {".hermes", ".hermes"}, {local, local}} {
		if err := os.MkdirAll(filepath.Join(home, c.made), 0o700); err != nil {
			t.Fatal(err)
		}
		if got := rootDir(); got != filepath.Join(home, c.want) {
			t.Errorf("once %s is there: got %s, want %s", c.made, got, c.want)
		}
	}
}

package edit

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// shell runs a script in dir and returns what it printed.
func shell(t *testing.T, dir, script string) string {
	t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func change(path string, after []byte) error {
	before, err := Read(path)
	if err != nil {
		return err
	}
	return Change{Path: path, Before: before, After: after, Backup: true}.Apply()
}

func TestApply(t *testing.T) {
	for name, c := range map[string]struct{ setup, look, want string }{
		"absent": {"", "ls -A d; ls -ld d d/f | cut -c1-10; cat d/f", "f drwx------ -rw------- new"},
		"present": {
			"mkdir d; echo old >d/f; chmod 640 d/f", "ls -l d/* | cut -c1-10; cat d/f.rtk.bak d/f",
			"-rw-r----- -rw-r----- old new",
		},
		"empty": {"mkdir d; : >d/f", "ls -A d; cat d/*", "f f.rtk.bak new"},
		"a link": {
			"mkdir d; echo old >real; ln -s ../real d/f", "test -h d/f; cat d/f.rtk.bak real", "old new",
		},
		"a dangling link": {"mkdir d; ln -s ../to/real d/f", "test -h d/f; cat to/real", "new"},
		"a linked folder": {"mkdir -p a/b; ln -s a/b d; ln -s ../real d/f", "cat a/real", "new"},
		"a dangling dir":  {"ln -s to/dir d", "cat to/dir/f", "new"},
		"a linked backup": {
			"mkdir d; echo old >d/f; echo mine >x; ln -s ../x d/f.rtk.bak", "cat x d/f.rtk.bak", "mine old",
		},
	} {
		dir := t.TempDir()
		shell(t, dir, c.setup)
		if err := change(filepath.Join(dir, "d/f"), []byte("new")); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := shell(t, dir, c.look); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestApplyKeepsTheOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can write another user's file")
	}
	dir := t.TempDir()
	shell(t, dir, "echo old >f; chown 1234:5678 f")
	if err := change(filepath.Join(dir, "f"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	if got := shell(t, dir, "find f f.rtk.bak -user 1234 -group 5678"); got != "f f.rtk.bak" {
		t.Errorf("kept by %q", got)
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	for setup, want := range map[string]string{
		"echo old >f; chmod 444 f":               "the file is read-only",
		"echo old >f; chmod 555 .":               "is read-only",
		"chmod 555 .":                            "is read-only",
		"mkdir f":                                "not a regular file",
		"mkfifo f":                               "not a regular file",
		"ln -s f f":                              "symbolic links",
		"dd if=/dev/null of=f bs=1 seek=4194305": "larger than 4 MiB",
	} {
		dir := t.TempDir()
		shell(t, dir, setup)
		before, path := shell(t, dir, "ls -lA"), filepath.Join(dir, "f")
		err := change(path, []byte("new"))
		if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", setup, err, want)
		}
		if after := shell(t, dir, "ls -lA; chmod 700 ."); after != before {
			t.Errorf("%s: left %s", setup, after)
		}
	}
}

func TestApplyRefusesAFileThatChanged(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, "echo theirs >f")
	err := Change{Path: filepath.Join(dir, "f"), Before: []byte("old"), After: []byte("new")}.Apply()
	if got := shell(t, dir, "cat f"); err == nil || got != "theirs" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestApplyRemoves(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, "echo old >f")
	if err := change(filepath.Join(dir, "f"), nil); err != nil || shell(t, dir, "ls -A") != "f.rtk.bak" {
		t.Errorf("left %q, %v", shell(t, dir, "ls -A"), err)
	}
}

func TestDiffShowsOnlyChangedLines(t *testing.T) {
	c := Change{Before: []byte("secret\r\n-- a\r\nend"), After: []byte("secret\r\n++ b\r\nend")}
	if got := c.Diff(); got != "--- a\n+++ b\n" {
		t.Errorf("got %q", got)
	}
}

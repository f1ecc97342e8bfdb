package edit

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/system/systemtest"
)

// shell runs a script in dir and returns what it printed.
func shell(t *testing.T, dir, script string) string {
	t.Helper()
	systemtest.SkipOnWindows(t, "there is no sh to make modes, owners and links with")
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

func saved(t *testing.T, text string, mode os.FileMode) string {
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantFolder checks the names and contents of the files in the folder that holds path.
func wantFolder(t *testing.T, path string, want ...string) {
	t.Helper()
	var got []string
	entries, err := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name()))
		got = append(got, entry.Name()+"="+string(data))
	}
	if strings.Join(got, " ") != strings.Join(want, " ") {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestApplyCreatesReplacesAndRemoves(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "folder", "f")
	for _, step := range []struct {
		after []byte
		want  []string
	}{
		{[]byte("one"), []string{"f=one"}},
		{[]byte("two"), []string{"f=two", "f.rtk.bak=one"}},
		{nil, []string{"f.rtk.bak=two"}},
	} {
		if err := change(path, step.after); err != nil {
			t.Fatal(err)
		}
		wantFolder(t, path, step.want...)
	}
}

func TestApplyRefusesAReadOnlyFile(t *testing.T) {
	path := saved(t, "old", 0o444)
	if err := change(path, []byte("new")); err == nil || err.Error() != path+": the file is read-only" {
		t.Errorf("got %v", err)
	}
	wantFolder(t, path, "f=old")
}

func TestApplyRefusesAFileThatChanged(t *testing.T) {
	path := saved(t, "theirs", 0o600)
	if (Change{Path: path, Before: []byte("old"), After: []byte("new")}).Apply() == nil {
		t.Error("got no error")
	}
	wantFolder(t, path, "f=theirs")
}

func TestDiffShowsOnlyChangedLines(t *testing.T) {
	c := Change{Before: []byte("secret\r\n-- a\r\nend"), After: []byte("secret\r\n++ b\r\nend")}
	if got := c.Diff(); got != "--- a\n+++ b\n" {
		t.Errorf("got %q", got)
	}
}

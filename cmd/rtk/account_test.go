//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

const day = 24 * time.Hour

// An account is a throwaway home whose data folder, ./data, lasts over many shell lines.
type account struct {
	t   *testing.T
	dir string
	env []string
}

// newAccount makes one in which ./grep prints the file that it is given, and exits 3.
func newAccount(t *testing.T) account {
	t.Helper()
	setup := shellLine(t, "true", `cat "$1"; exit 3`)
	if err := setup.Run(); err != nil {
		t.Fatal(err)
	}
	dir, err := filepath.EvalSymlinks(setup.Dir)
	if err != nil {
		t.Fatal(err)
	}
	return account{t, dir, append(setup.Env, "RTK_DATA_DIR="+filepath.Join(dir, "data"))}
}

func (a account) path(name string) string { return filepath.Join(a.dir, name) }

func (a account) must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

func (a account) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = a.dir, a.env, &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// sh runs line, which must exit with status, and returns both of its streams.
func (a account) sh(status int, line string) string {
	a.t.Helper()
	cmd := a.command("sh", "-c", line)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		a.t.Fatalf("%s: %v, want status %d, after %.2000q", line, err, status, out)
	}
	return string(out)
}

// write makes a file that was last written age ago.
func (a account) write(name, text string, age time.Duration) {
	a.t.Helper()
	a.must(os.MkdirAll(filepath.Dir(a.path(name)), 0o700))
	a.must(os.WriteFile(a.path(name), []byte(text), 0o600))
	a.must(os.Chtimes(a.path(name), time.Time{}, time.Now().Add(-age)))
}

func (a account) has(pattern string) bool {
	matches, _ := filepath.Glob(a.path(pattern))
	return len(matches) > 0
}

func (a account) metrics() (m struct {
	Attempted, Rewritten, Missing, Executed, Recalls, Estimated int

	Before   int `json:"tokens_before"`
	After    int `json:"tokens_after"`
	Overhead int `json:"tokens_overhead"`
	Skipped  struct {
		Torn, Files int
		Unknown     int `json:"unknown_version"`
	}
}) {
	a.t.Helper()
	a.must(json.Unmarshal([]byte(a.sh(0, "rtk metrics --json")), &m))
	return m
}

func (a account) checkReports() {
	a.t.Helper()
	for _, report := range []string{"metrics", "gain", "gain --all", "gain --history", "recall --list"} {
		if a.sh(0, "rtk "+report) == "" {
			a.t.Errorf("rtk %s printed nothing", report)
		}
	}
	// Status 1 is a finding, such as that no hook is installed.
	if out := a.sh(0, "rtk doctor --json || [ $? = 1 ]"); !json.Valid([]byte(out)) {
		a.t.Errorf("rtk doctor printed %q", out)
	}
}

// checkNothingLost wants shown to be the original, or to say how to recall it.
func (a account) checkNothingLost(shown, original string) {
	a.t.Helper()
	if id := recallID(shown); id != "" {
		shown = a.sh(0, "rtk recall "+id)
	}
	if shown != original {
		a.t.Errorf("got %d bytes, ending in %q, for %d", len(shown), shown[max(0, len(shown)-200):], len(original))
	}
}

// awaitTidying waits for a detached tidying. It writes a summary while it holds its lock.
func (a account) awaitTidying() {
	a.t.Helper()
	for start := time.Now(); !a.has("data/summaries/2*.json"); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			a.t.Fatal("no tidying ran")
		}
	}
	lock, err := os.Open(a.path("data/tidy.lock"))
	a.must(err)
	defer lock.Close()
	a.must(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
}

func recallID(shown string) string {
	if m := regexp.MustCompile(`rtk recall ([a-z]{6})\b`).FindStringSubmatch(shown); m != nil {
		return m[1]
	}
	return ""
}

// prose returns size bytes of lines that all differ, and that no compressor folds.
func prose(size int) string {
	var b strings.Builder
	for i := 0; b.Len() < size; i++ {
		for n := i; n > 0; n /= 26 {
			b.WriteByte(byte('a' + n%26))
		}
		b.WriteString(" went to the market\n")
	}
	return b.String()[:size-1] + "\n"
}

package main

import (
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// shownOnTerminal runs a line with a pseudo-terminal for its stdout and stderr.
func shownOnTerminal(t *testing.T, line, fakeGrep string) string {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	defer screen.Close()
	number, err := unix.IoctlGetUint32(int(screen.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	cmd := shellLine(t, "exec >/dev/pts/"+strconv.Itoa(int(number))+" 2>&1; "+line, fakeGrep)
	if err := cmd.Run(); err != nil {
		t.Fatal(err)
	}
	shown, _ := io.ReadAll(screen) // it ends in EIO, since the other side is closed
	return strings.ReplaceAll(string(shown), "\r\n", "\n")
}

func TestACommandKeepsItsTerminal(t *testing.T) {
	const namesTerminals = "[ -t 1 ] && echo stdout; [ -t 2 ] && echo stderr; echo end"
	for line, want := range map[string]string{
		"rtk ./grep x":                 "stdout\nstderr\nend\n",
		"rtk --as make ./grep x":       "stdout\nstderr\nend\n",
		"rtk ./grep x | cat":           "stderr\nend\n",
		"rtk --level default ./grep x": "end\n",
	} {
		if got := shownOnTerminal(t, line, namesTerminals); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestAListingIsCompressedOnATerminal(t *testing.T) {
	if got := shownOnTerminal(t, "mkdir -p d/a d/b; rtk ls -la d", ""); strings.TrimSpace(got) != "a/\nb/" {
		t.Errorf("got %q", got)
	}
}

func TestRewriteExplainsItselfOnATerminal(t *testing.T) {
	for line, want := range map[string]string{
		"rtk rewrite ls; :":        "rtk ls\n",
		"rtk rewrite ls | cat":     "rtk ls",
		"rtk rewrite whoami; :":    "rtk: the line stays as it is: not a command that rtk knows\n",
		"rtk rewrite whoami | cat": "",
	} {
		if got := shownOnTerminal(t, line, ""); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestOutputOutlivesATimeoutThatKills(t *testing.T) {
	if _, err := exec.LookPath("timeout"); err != nil {
		t.Skip("timeout is not installed")
	}
	// The command kills timeout's group, as timeout would, but without the wait.
	s := startSession(t, "timeout -s KILL 100 rtk ./grep x; :", "echo started; kill -KILL 0")
	s.expect("started\n")
}

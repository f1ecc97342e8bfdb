//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Terminal is a program that runs in a pseudo-terminal.
type Terminal struct {
	w      *World
	master *os.File
	cmd    *exec.Cmd
}

// Open starts a program in the project as a person at a terminal would.
func (w *World) Open(env []string, program string, args ...string) *Terminal {
	w.T.Helper()
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	w.check(err)
	master := os.NewFile(uintptr(fd), "ptmx")
	w.check(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	w.check(unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 50, Col: 200}))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	w.check(err)
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	w.check(err)
	defer tty.Close()
	cmd := exec.CommandContext(w.T.Context(), program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = w.Project, tty, tty, tty
	cmd.Env = slices.Concat(w.Env, []string{"TERM=xterm"}, env)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	w.check(cmd.Start())
	return &Terminal{w, master, cmd}
}

// Type enters a line.
func (t *Terminal) Type(line string) {
	t.w.T.Helper()
	for _, keys := range []string{line, "\r"} {
		_, err := t.master.WriteString(keys)
		t.w.check(err)
		time.Sleep(300 * time.Millisecond) // or the return key counts as pasted
	}
}

// Await reads until text has been printed, and returns all it read, without control sequences.
func (t *Terminal) Await(text string) string {
	t.w.T.Helper()
	controls := regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|\r`)
	t.w.check(t.master.SetReadDeadline(time.Now().Add(time.Minute)))
	var raw []byte
	for buffer := make([]byte, 1<<16); ; {
		n, err := t.master.Read(buffer)
		raw = append(raw, buffer[:n]...)
		printed := controls.ReplaceAllString(string(raw), "")
		if strings.Contains(printed, text) {
			return printed
		}
		if err != nil {
			t.w.T.Fatalf("waiting for %q: %v, after\n%s", text, err, printed[max(0, len(printed)-4000):])
		}
	}
}

// Close ends the program.
func (t *Terminal) Close() {
	_ = t.cmd.Process.Kill()
	_ = t.cmd.Wait()
	_ = t.master.Close()
}

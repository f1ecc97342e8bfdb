//go:build unix

package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience only ends a test that would otherwise hang. No test measures time.
const patience = time.Minute

// A session is a shell line that runs in a process group of its own, with a
// stand-in for grep that rtk will take for the real one.
type session struct {
	*exec.Cmd
	t   *testing.T
	out *bufio.Reader
}

func shellLine(t *testing.T, line, fakeGrep string) *exec.Cmd {
	t.Helper()
	dir := t.TempDir()
	env, err := isolated(dir)
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "grep.txt"), []byte("#!/bin/sh\n"+fakeGrep+"\n"), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	// The shell makes the script: one that this process wrote could still be open
	// in another test's fork, and fail to start.
	cmd := exec.Command("sh", "-c", "cp grep.txt grep; chmod +x grep; "+line)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = dir, env, &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func startSession(t *testing.T, line, fakeGrep string) *session {
	t.Helper()
	t.Parallel()
	cmd := shellLine(t, line, fakeGrep)
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd.Stdout, cmd.Stderr = w, w
	if err := errors.Join(cmd.Start(), w.Close(), r.SetReadDeadline(time.Now().Add(patience))); err != nil {
		t.Fatal(err)
	}
	kill := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	watchdog := time.AfterFunc(patience, kill)
	t.Cleanup(func() {
		watchdog.Stop()
		kill()
		r.Close()
	})
	return &session{cmd, t, bufio.NewReader(r)}
}

// expect reads up to and including want.
func (s *session) expect(want string) string {
	s.t.Helper()
	var seen []byte
	for !bytes.HasSuffix(seen, []byte(want)) {
		c, err := s.out.ReadByte()
		if err != nil {
			s.t.Fatalf("waiting for %q: %v, after %q", want, err, seen[max(0, len(seen)-300):])
		}
		seen = append(seen, c)
	}
	return string(seen)
}

func (s *session) rest() string {
	s.t.Helper()
	rest, err := io.ReadAll(s.out)
	if err != nil {
		s.t.Fatalf("%v, after %q", err, rest)
	}
	return string(rest)
}

func (s *session) touch(name string) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.Dir, name), nil, 0o600); err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) await(name string) {
	s.t.Helper()
	for start := time.Now(); time.Since(start) < patience; time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(s.Dir, name)); err == nil {
			return
		}
	}
	s.t.Fatalf("%s never appeared", name)
}

func (s *session) status() syscall.WaitStatus {
	_ = s.Wait()
	return s.ProcessState.Sys().(syscall.WaitStatus)
}

const untilGo = "while [ ! -e go ]; do sleep 0.05; done"

func TestOutputAppearsWhileTheCommandRuns(t *testing.T) {
	for name, c := range map[string]struct{ line, script, want string }{
		"a line":   {"rtk ./grep x", "echo READY", "READY\n"},
		"a prompt": {"rtk ./grep x", "printf 'Continue? '", "Continue? "},
		"after a flood": {
			"rtk ./grep x", `awk 'BEGIN { for (i = 0; i < 9000; i++) print "starting", i }'; echo READY`, "READY\n",
		},
		"bypassed":  {"rtk proxy ./grep x", "echo first", "first\n"},
		"in a pipe": {"./grep x | rtk pipe", "echo READY", "READY\n"},
	} {
		t.Run(name, func(t *testing.T) {
			s := startSession(t, c.line, c.script+"; "+untilGo+"; echo end")
			s.expect(c.want)
			s.touch("go")
			if rest := s.rest(); rest != "end\n" || s.status() != 0 {
				t.Errorf("ended with %q", rest)
			}
		})
	}
}

func TestSignalsShowTheOutputAndEndRtkAlike(t *testing.T) {
	for name, c := range map[string]struct {
		sig   syscall.Signal
		group bool
	}{
		"TERM to rtk":       {syscall.SIGTERM, false},
		"HUP to rtk":        {syscall.SIGHUP, false},
		"TERM to the group": {syscall.SIGTERM, true},
		"INT to the group":  {syscall.SIGINT, true},
	} {
		t.Run(name, func(t *testing.T) {
			if signal.Ignored(c.sig) {
				t.Skipf("the tests were started with %v ignored", c.sig)
			}
			s := startSession(t, "exec rtk ./grep x", "printf 'so far\\nand half'; touch printed; exec sleep 100")
			s.await("printed")
			target := s.Process.Pid
			if c.group {
				target = -target
			}
			if err := syscall.Kill(target, c.sig); err != nil {
				t.Fatal(err)
			}
			if got, status := s.rest(), s.status(); got != "so far\nand half" || status.Signal() != c.sig {
				t.Errorf("got %q and status %#x", got, status)
			}
		})
	}
}

func TestCommandThatSurvivesASignalKeepsItsStatus(t *testing.T) {
	s := startSession(t, "exec rtk ./grep x", "trap 'echo cleaning up; exit 5' TERM; touch ready; "+untilGo)
	s.await("ready")
	_ = s.Process.Signal(syscall.SIGTERM)
	if got, status := s.rest(), s.status(); got != "cleaning up\n" || status.ExitStatus() != 5 {
		t.Errorf("got %q and status %#x", got, status)
	}
}

func TestIgnoredSignalStaysIgnored(t *testing.T) {
	s := startSession(t, "trap '' HUP; exec rtk ./grep x", "touch ready; "+untilGo+"; echo alive")
	s.await("ready")
	_ = syscall.Kill(-s.Process.Pid, syscall.SIGHUP)
	s.touch("go")
	if got := s.rest(); got != "alive\n" || s.status() != 0 {
		t.Errorf("got %q", got)
	}
}

func TestKilledCommandIsReportedAsKilled(t *testing.T) {
	s := startSession(t, "exec rtk ./grep x", "echo before; kill -KILL $$")
	if got, status := s.rest(), s.status(); got != "before\n" || status.Signal() != syscall.SIGKILL {
		t.Errorf("got %q and status %#x", got, status)
	}
}

func TestBackgroundChildNeitherBlocksNorDies(t *testing.T) {
	s := startSession(t, "rtk ./grep x; echo returned $?", "("+untilGo+"; echo late) & echo started; exit 3")
	if got := s.expect("returned 3\n"); got != "started\nreturned 3\n" {
		t.Errorf("got %q", got)
	}
	s.touch("go")
	s.expect("late\n")
}

func TestStreamsKeepTheirOrder(t *testing.T) {
	s := startSession(t, "rtk ./grep x", "for i in 1 2 3; do echo out$i; echo err$i >&2; done")
	if got := s.rest(); got != "out1\nerr1\nout2\nerr2\nout3\nerr3\n" {
		t.Errorf("got %q", got)
	}
}

const manyLines = `awk 'BEGIN { for (i = 1; i <= 200000; i++) print i }' >t; `

func TestClosedPipeEndsQuietly(t *testing.T) {
	for name, line := range map[string]string{
		"a file":         manyLines + "rtk grep '' t | head -1",
		"endless output": "rtk ./grep x | head -1 | cut -c1",
	} {
		t.Run(name, func(t *testing.T) {
			s := startSession(t, line, "exec yes 1")
			if got := s.rest(); got != "1\n" {
				t.Errorf("got %.200q", got)
			}
		})
	}
}

func TestNonBlockingPipeGetsEverything(t *testing.T) {
	t.Parallel()
	var fds [2]int
	syscall.ForkLock.RLock()
	err := syscall.Pipe(fds[:])
	syscall.CloseOnExec(fds[0])
	syscall.CloseOnExec(fds[1])
	syscall.ForkLock.RUnlock()
	r, w := os.NewFile(uintptr(fds[0]), "r"), os.NewFile(uintptr(fds[1]), "w")
	defer r.Close()
	cmd := shellLine(t, manyLines+"rtk grep '' t", "")
	cmd.Stdout = w
	if err := errors.Join(err, syscall.SetNonblock(fds[1], true), cmd.Start(), w.Close()); err != nil {
		t.Fatal(err)
	}
	// Small reads keep the pipe full, so that rtk's writes meet EAGAIN.
	lines, buffer := 0, make([]byte, 64)
	for n := 1; n > 0; {
		n, _ = r.Read(buffer)
		lines += bytes.Count(buffer[:n], []byte("\n"))
	}
	if err := cmd.Wait(); err != nil || lines != 200000 {
		t.Errorf("%d lines, %v", lines, err)
	}
}

func TestFullDiskIsAnError(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	s := startSession(t, "echo a >t; rtk grep '' t >/dev/full", "")
	got := s.rest()
	if strings.Count(got, "\n") != 1 || !strings.Contains(got, "no space left") || s.status().ExitStatus() != 1 {
		t.Errorf("got %q", got)
	}
}

func TestHugeOutputEndsWithinTheLimit(t *testing.T) {
	s := startSession(t, "rtk ./grep x", `awk 'BEGIN { for (i = 0; i < 900000; i++) print "match", i }'`)
	got := s.rest()
	if len(got) > 40_000 || !strings.HasSuffix(got, "match 899999\n") || !strings.Contains(got, "rtk recall ") {
		t.Errorf("got %d bytes, ending in %q", len(got), got[max(0, len(got)-200):])
	}
}

//go:build unix

package main

import (
	"fmt"
	"os/signal"
	"syscall"
	"testing"
)

// countsSignals prints a line for each delivery of sig, and ends on VTALRM. It never
// sleeps, since a shell would run its trap only once for all that came meanwhile.
func countsSignals(sig syscall.Signal) string {
	return fmt.Sprintf("trap 'echo got' %d; trap 'exit 7' VTALRM; : >ready; while :; do :; done", sig)
}

func TestTheCommandGetsEachSignalOnce(t *testing.T) {
	for _, sig := range []syscall.Signal{
		syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGUSR1, syscall.SIGSEGV,
	} {
		for target, sign := range map[string]int{"rtk": 1, "the group": -1} {
			t.Run(fmt.Sprintf("%v to %s", sig, target), func(t *testing.T) {
				if signal.Ignored(sig) {
					t.Skipf("the tests were started with %v ignored", sig)
				}
				s := startSession(t, "exec rtk ./grep x", countsSignals(sig))
				s.await("ready")
				_ = syscall.Kill(sign*s.Process.Pid, sig)
				first := s.expect("got\n")
				_ = s.Process.Signal(syscall.SIGVTALRM) // it is passed on after any copy of sig
				if got := first + s.rest(); got != "got\n" || s.status().ExitStatus() != 7 {
					t.Errorf("got %q and %v", got, s.ProcessState)
				}
			})
		}
	}
}

func TestFewDescriptorsCostOnlyTheSaving(t *testing.T) {
	for limit := 6; limit <= 34; limit++ {
		t.Run(fmt.Sprint(limit), func(t *testing.T) {
			limited := fmt.Sprintf("(ulimit -n %d; exec rtk ", limit)
			line := limited + "ls grep); echo $?; " + limited + "bypass ls grep); echo piped | " + limited + "pipe)"
			s := startSession(t, line, "")
			if got := s.rest(); got != "grep\n0\ngrep\npiped\n" {
				t.Errorf("got %.300q", got)
			}
		})
	}
}

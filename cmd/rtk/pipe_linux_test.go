package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func needs(t *testing.T, probe ...string) {
	t.Helper()
	if err := exec.Command(probe[0], probe[1:]...).Run(); err != nil {
		t.Skipf("%s does not run here: %v", probe[0], err)
	}
}

const (
	// Older versions of dash have no pipefail, so the status is checked apart.
	pipeFormLine = `(set -o pipefail) 2>/dev/null && set -o pipefail; ./grep x 2>&1 | rtk pipe --command "./grep x"`
	// longerThanGrace outlasts the time in which rtk would wrongly give up.
	longerThanGrace = "sleep 0.5"
)

func TestPipeEndsWithItsCommand(t *testing.T) {
	const server = "(" + untilGo + "; echo late) & echo started"
	for _, shell := range []string{"bash", "dash", "zsh"} {
		for name, script := range map[string]string{"at once": server, "later": server + "; " + longerThanGrace} {
			t.Run(shell+" "+name, func(t *testing.T) {
				needs(t, shell, "-c", ":")
				s := startSession(t, shell+" -c '"+pipeFormLine+"'; echo returned", script)
				if got := s.expect("returned\n"); got != "started\nreturned\n" {
					t.Errorf("got %q", got)
				}
				s.touch("go")
				s.expect("late\n")
			})
		}
	}
}

func TestPipeEndsWithItsCommandInASandbox(t *testing.T) {
	for name, flags := range map[string]string{"its own /proc": "--proc /proc", "the host's /proc": ""} {
		t.Run(name, func(t *testing.T) {
			sandbox := "bwrap --dev-bind / / --unshare-pid --die-with-parent " + flags + " bash -c "
			needs(t, "sh", "-c", sandbox+":")
			s := startSession(t, sandbox+"'"+pipeFormLine+"; echo returned $?'", "sleep 100 & echo started; exit 3")
			s.expect("started\nreturned 3\n")
		})
	}
}

func TestBackgroundChildOutlivesThePipesReader(t *testing.T) {
	s := startSession(t, pipeFormLine+" | head -1; echo returned",
		"(until [ -e closed ]; do sleep 0.05; done; "+
			"for i in 1 2 3 4 5; do echo late || exit; sleep 0.05; done; touch survived) & echo started")
	s.expect("started\nreturned\n")
	s.touch("closed")
	s.await("survived")
}

func TestPipeWaitsForEveryOtherWriter(t *testing.T) {
	// Had rtk left early, "returned" would come before "last".
	const reader = "rtk pipe; echo returned"
	for name, c := range map[string]struct{ shell, line string }{
		"a shell in between":      {"sh", "./grep x | sh -c \"" + reader + "\""},
		"a group":                 {"sh", "./grep x | { " + reader + "; }"},
		"a named pipe":            {"sh", "mkfifo fifo; (./grep x >fifo &); <fifo " + reader},
		"a process substitution":  {"bash", "< <(./grep x) " + reader},
		"a substitution in zsh":   {"zsh", "< <(./grep x) " + reader},
		"an inherited descriptor": {"bash", "exec 3< <(./grep x &); <&3 " + reader},
	} {
		t.Run(name, func(t *testing.T) {
			needs(t, c.shell, "-c", ":")
			s := startSession(t, c.shell+" -c '"+c.line+"'", "echo first; "+longerThanGrace+"; echo last")
			if got := s.rest(); got != "first\nlast\nreturned\n" {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestPipeWaitsForTheWholeCommand(t *testing.T) {
	// The shell waits for the command anyway, so rtk's own end is what is watched.
	const alive = "echo first; " + longerThanGrace + "; kill -0 $(cat pid) && echo last"
	for name, c := range map[string]struct{ writer, script string }{
		"a subshell":                     {"(./grep x; true)", alive},
		"a command whose child has it":   {"./grep x", "(" + alive + ") & exec >/dev/null 2>&1; wait"},
		"a command with a brackety name": {"cp grep 'a) S 1 (b'; ./a*b", alive},
	} {
		t.Run(name, func(t *testing.T) {
			s := startSession(t, c.writer+" | sh -c 'echo $$ >pid; exec rtk pipe'", c.script)
			if got := s.rest(); got != "first\nlast\n" {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestPipeWaitsForASlowPlugin(t *testing.T) {
	for name, line := range map[string]string{
		"directly": "exec rtk pipe >out", "through a shell": "rtk pipe >out; true",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := shellLine(t, line, "")
			stdin, err := cmd.StdinPipe()
			if err != nil {
				t.Fatal(err)
			}
			plugin := exec.Command("sh", "-c", "echo first; "+longerThanGrace+"; echo last")
			plugin.Stdout = stdin
			go func() {
				_ = plugin.Run()
				stdin.Close()
			}()
			if err := cmd.Run(); err != nil {
				t.Fatal(err)
			}
			if got, err := os.ReadFile(filepath.Join(cmd.Dir, "out")); string(got) != "first\nlast\n" {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

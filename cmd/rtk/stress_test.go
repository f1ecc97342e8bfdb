//go:build stress && unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// start runs rtk on ./grep, and collects what it shows.
func (a account) start(arg string) (*exec.Cmd, *bytes.Buffer) {
	a.t.Helper()
	cmd, out := a.command(filepath.Join(binDir, "rtk"), "-u", "./grep", arg), new(bytes.Buffer)
	cmd.Stdout, cmd.Stderr = out, out
	a.must(cmd.Start())
	return cmd, out
}

func TestStressRunsAtOnceAreAllCountedAndRecallable(t *testing.T) {
	const runs = 200
	a, text := newAccount(t), prose(8000)
	a.write("text", text, 0)
	// Each run waits to open the gate, so all of them end together.
	a.write("grep", "#!/bin/sh\n: >ready.$1; : <gate; echo run $1; cat text; exit 3\n", 0)
	a.must(syscall.Mkfifo(a.path("gate"), 0o600))
	cmds, outs := make([]*exec.Cmd, runs), make([]*bytes.Buffer, runs)
	for i := range runs {
		cmds[i], outs[i] = a.start(fmt.Sprint(i))
	}
	for i, start := 0, time.Now(); i < runs && time.Since(start) < patience; {
		if a.has(fmt.Sprint("ready.", i)) {
			i++
		} else {
			time.Sleep(10 * time.Millisecond)
		}
	}
	gate, err := os.OpenFile(a.path("gate"), os.O_RDWR, 0)
	a.must(err)
	defer gate.Close()
	for i, cmd := range cmds {
		err := cmd.Wait()
		if cmd.ProcessState.ExitCode() != 3 || recallID(outs[i].String()) == "" {
			t.Fatalf("run %d: %v, after %q", i, err, outs[i])
		}
	}
	if m := a.metrics(); m.Executed != runs || m.Skipped.Torn != 0 || m.Estimated != 0 {
		t.Errorf("got %+v", m)
	}
	for i, out := range outs {
		a.checkNothingLost(out.String(), fmt.Sprintf("run %d\n%s", i, text))
	}
}

func TestStressKilledRunsLoseNoFinishedOne(t *testing.T) {
	const kills = 1000
	a, text := newAccount(t), prose(8000)
	a.write("text", text, 0)
	var finished []string
	killed, window := 0, 20*time.Millisecond
	for killed < kills {
		cmd, out := a.start("text")
		time.Sleep(rand.N(window))
		// rtk is not reaped yet, so its ID is still its own. Half the kills take the group.
		_ = syscall.Kill(cmd.Process.Pid*(1-2*rand.N(2)), syscall.SIGKILL)
		// The window follows the machine's speed, so that about a third of the runs finish.
		err := cmd.Wait()
		switch {
		case cmd.ProcessState.ExitCode() == 3:
			finished, window = append(finished, out.String()), window*98/100
		case !cmd.ProcessState.Exited():
			killed, window = killed+1, window*101/100
		default:
			t.Fatalf("%v, after %q", err, out)
		}
	}
	a.checkReports()
	m, journal := a.metrics(), a.sh(0, "cat data/journal/*")
	t.Logf("%d killed, %d finished, %d counted, %d torn lines", killed, len(finished), m.Executed, m.Skipped.Torn)
	if len(finished) == 0 || m.Executed < len(finished) || m.Executed > len(finished)+killed {
		t.Errorf("got %+v", m)
	}
	for _, shown := range finished {
		if id := recallID(shown); !strings.Contains(journal, `"recall":"`+id+`"`) {
			t.Fatalf("run %q is not in the journal", id)
		}
		a.checkNothingLost(shown, text)
	}
}

func TestStressFloodStaysUnderTheCap(t *testing.T) {
	const runs, slack = 600, 10 << 20
	a, text := newAccount(t), prose(1_000_000)
	a.write("text", text, 0)
	var shown string
	for range runs {
		shown = a.sh(3, "rtk ./grep text")
	}
	a.checkNothingLost(shown, text)
	entries, err := os.ReadDir(a.path("data/saved"))
	a.must(err)
	var total int64
	for _, e := range entries {
		if info, err := e.Info(); err == nil {
			total += info.Size()
		}
	}
	t.Logf("%d outputs in %d bytes", len(entries), total)
	if total > savedCap+slack || total < savedCap-slack {
		t.Error("that is not the cap")
	}
}

func TestStressOneHugeLine(t *testing.T) {
	a := newAccount(t)
	const line = "head -c 200000000 /dev/zero | tr '\\0' x"
	a.write("grep", "#!/bin/sh\n"+line+"; exit 3\n", 0)
	cmd, out := a.start("x")
	err := cmd.Wait()
	if cmd.ProcessState.ExitCode() != 3 || out.Len() > 40_000 {
		t.Fatalf("%v, after %d bytes", err, out.Len())
	}
	if got, want := a.sh(0, "rtk recall "+recallID(out.String())+" | cksum"), a.sh(0, line+" | cksum"); got != want {
		t.Errorf("recalled %s, want %s", got, want)
	}
}

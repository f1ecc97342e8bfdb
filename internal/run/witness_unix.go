//go:build unix

package run

import (
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// A witness is an idle shell in rtk's process group. No system tells a process
// whether a signal was sent to it alone or to its whole group, but only in the
// second case does the witness get it too. A nil witness has seen nothing.
type witness struct {
	shell *exec.Cmd
	input io.Closer // the shell ends when this closes, and so also when rtk is killed
	notes strings.Builder
}

// startWitness returns nil if no shell can be started.
func startWitness() *witness {
	var script strings.Builder
	for _, sig := range relayed {
		fmt.Fprintf(&script, "trap 'woken=1; echo %[1]d' %[1]d; ", int(sig))
	}
	// A signal makes read fail, just as the end of the input does.
	script.WriteString(`while woken=; read line || [ "$woken" ]; do :; done`)

	w := &witness{shell: exec.Command("/bin/sh", "-c", script.String(), "signal-witness")}
	w.shell.Dir, w.shell.Env, w.shell.Stdout = "/", []string{}, &w.notes
	var err error
	w.input, err = w.shell.StdinPipe()
	if err != nil || w.shell.Start() != nil {
		return nil
	}
	return w
}

// end ends the witness, and returns a test of whether it got a signal.
func (w *witness) end() (saw func(syscall.Signal) bool) {
	if w == nil {
		return func(syscall.Signal) bool { return false }
	}
	w.input.Close()
	_ = w.shell.Process.Signal(syscall.SIGCONT) // it may have been stopped with the group
	_ = w.shell.Wait()
	seen := strings.Fields(w.notes.String())
	if state := w.shell.ProcessState; state != nil { // a signal that comes before its trap is set kills the shell
		seen = append(seen, strconv.Itoa(int(state.Sys().(syscall.WaitStatus).Signal())))
	}
	return func(sig syscall.Signal) bool { return slices.Contains(seen, strconv.Itoa(int(sig))) }
}

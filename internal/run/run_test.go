package run

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// modeVariable makes the test binary act as rtk does, since this package takes
// over the descriptors, the signals and the exit of its process.
const modeVariable = "RUN_TEST_MODE"

// actAsRTK returns only if no mode is set.
func actAsRTK() {
	CopyIfAsked()
	switch os.Getenv(modeVariable) {
	case "exec":
		Exec(os.Args[1:]).Exit()
	case "child":
		Child(os.Args[1:], false, newUpper).Exit()
	case "outcome":
		Child(os.Args[1:], true, func(dst io.Writer) Filter { return &outcome{upper: upper{dst: dst}} }).Exit()
	case "stdin":
		Stdin(newUpper, false).Exit()
	}
}

// upper holds text until it is flushed or closed, and then writes it in capitals.
type upper struct {
	bytes.Buffer
	dst io.Writer
}

func newUpper(dst io.Writer) Filter { return &upper{dst: dst} }

func (u *upper) Close() error { return u.Flush() }

func (u *upper) Flush() error {
	_, err := u.dst.Write(bytes.ToUpper(u.Next(u.Len())))
	return err
}

// outcome adds a word if the command failed.
type outcome struct {
	upper
	failed func() bool
}

func (o *outcome) WatchOutcome(failed func() bool) { o.failed = failed }

func (o *outcome) Close() error {
	if o.failed() {
		o.WriteString("failed")
	}
	return o.Flush()
}

func command(t *testing.T, mode string, argv ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, argv...)
	cmd.Env = append(os.Environ(), modeVariable+"="+mode)
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A result is what the caller of a process sees.
type result struct {
	Stdout, Stderr string
	Code           int // -1 after a signal
	Signal         syscall.Signal
}

func ending(cmd *exec.Cmd) result {
	status := cmd.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signaled() {
		return result{Code: -1, Signal: status.Signal()}
	}
	return result{Code: status.ExitStatus()}
}

// expect runs cmd, and collects each of its outputs that is not yet connected.
func expect(t *testing.T, cmd *exec.Cmd, want result) {
	t.Helper()
	var stdout, stderr strings.Builder
	if cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &stderr
	}
	must(t, cmd.Start())
	_ = cmd.Wait() // the status is compared below
	got := ending(cmd)
	got.Stdout, got.Stderr = stdout.String(), stderr.String()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%q (-want +got):\n%s", cmd.Args[1:], diff)
	}
}

// started starts cmd with a pipe for its input, and returns that and its output.
func started(t *testing.T, cmd *exec.Cmd) (io.WriteCloser, *bufio.Reader) {
	t.Helper()
	stdin, feed, err := os.Pipe()
	must(t, err)
	output, stdout, err := os.Pipe()
	must(t, err)
	t.Cleanup(func() { feed.Close(); output.Close() })
	cmd.Stdin, cmd.Stdout = stdin, stdout
	must(t, cmd.Start())
	stdin.Close()
	stdout.Close()
	return feed, bufio.NewReader(output)
}

func expectLine(t *testing.T, output *bufio.Reader, want string) {
	t.Helper()
	if got, err := output.ReadString('\n'); got != want+"\n" {
		t.Fatalf("read %q (%v), want the line %q", got, err, want)
	}
}

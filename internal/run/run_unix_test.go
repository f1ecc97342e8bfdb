//go:build unix

package run

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestMain(m *testing.M) {
	actAsRTK()
	os.Exit(m.Run())
}

func script(t *testing.T, text string) *exec.Cmd { return command(t, "child", "sh", "-c", text) }

func TestTheStatusIsTheCommands(t *testing.T) {
	const killedBy = "rtk: the command was killed by signal "
	for text, want := range map[string]result{
		"exit 0":                     {},
		"echo out; exit 3":           {Stdout: "OUT\n", Code: 3},
		"exit 255":                   {Code: 255},
		"echo last; kill -TERM $$":   {Stdout: "LAST\n", Code: -1, Signal: syscall.SIGTERM},
		"kill -KILL $$":              {Code: -1, Signal: syscall.SIGKILL},
		"kill -PIPE $$":              {Code: 128 + int(syscall.SIGPIPE)},
		"kill -ALRM $$":              {Code: 128 + int(syscall.SIGALRM), Stderr: killedBy + "14 (alarm clock)\n"},
		"exec >&- 2>&-; cat; exit 4": {Code: 4},
	} {
		expect(t, script(t, text), want)
	}
}

func TestArgumentsEnvironmentAndInputArriveUnchanged(t *testing.T) {
	for mode, want := range map[string]string{"exec": "[a b][][*][set]typed", "child": "[A B][][*][SET]TYPED"} {
		cmd := command(t, mode, "sh", "-c", `printf '[%s]' "$@" "$WORD"; cat`, "sh", "a b", "", "*")
		cmd.Env = append(cmd.Env, "WORD=set")
		cmd.Stdin = strings.NewReader("typed")
		expect(t, cmd, result{Stdout: want})
	}
}

func TestAProgramIsFoundAsAShellFindsIt(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "data"), nil, 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "headless"), []byte("exit $1\n"), 0o700))
	for program, want := range map[string]result{
		"absent":   {Code: 127, Stderr: "rtk: absent: command not found\n"},
		"./absent": {Code: 127, Stderr: "rtk: ./absent: no such file or directory\n"},
		"data":     {Code: 126, Stderr: "rtk: data: permission denied\n"},
		"./data":   {Code: 126, Stderr: "rtk: ./data: permission denied\n"},
		"headless": {Code: 7}, // a script without #!
	} {
		for _, mode := range []string{"exec", "child"} {
			cmd := command(t, mode, program, "7")
			cmd.Dir, cmd.Env = dir, append(cmd.Env, "PATH="+dir)
			expect(t, cmd, want)
		}
	}
}

func TestEachOutputGoesWhereItWouldHaveGone(t *testing.T) {
	const text = "echo one; echo two >&2; echo three"
	expect(t, script(t, text), result{Stdout: "ONE\nTHREE\n", Stderr: "TWO\n"})

	if got, err := script(t, text).CombinedOutput(); string(got) != "ONE\nTWO\nTHREE\n" {
		t.Errorf("one pipe for both got %q, %v", got, err)
	}

	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer log.Close()
	cmd := script(t, text)
	cmd.Stderr = log
	expect(t, cmd, result{Stdout: "ONE\nTHREE\n"})
	if got, err := os.ReadFile(log.Name()); string(got) != "two\n" {
		t.Errorf("a file for stderr alone got %q, %v; want it unfiltered", got, err)
	}
}

func TestMoreThanAPipeHoldsArrivesWhole(t *testing.T) {
	text := strings.Repeat("a line\n", maxBuffered/2)
	for _, cmd := range []*exec.Cmd{command(t, "child", "cat"), command(t, "stdin")} {
		cmd.Stdin = strings.NewReader(text)
		if got, err := cmd.Output(); err != nil || string(got) != strings.ToUpper(text) {
			t.Errorf("%q: got %d of %d bytes, %v", cmd.Args[1:], len(got), len(text), err)
		}
	}
}

func TestAFilterLearnsThatTheCommandFailed(t *testing.T) {
	if got, _ := command(t, "outcome", "sh", "-c", "exit 1").CombinedOutput(); string(got) != "FAILED" {
		t.Errorf("got %q", got)
	}
}

// The prompt must be flushed while the command runs, or the signal is never sent.
func TestASignalReachesTheCommandAndItsLastWordsComeBack(t *testing.T) {
	t.Parallel()
	cmd := script(t, `trap 'echo stopping; exit 9' TERM; echo ready; while :; do sleep 1; done`)
	_, output := started(t, cmd)
	expectLine(t, output, "READY")
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	expectLine(t, output, "STOPPING")
	_ = cmd.Wait()
	if got := ending(cmd); got.Code != 9 {
		t.Errorf("ended with %+v, want the trap's status", got)
	}
}

func TestATimeoutWhoseSignalCannotBePassedOnIsRecognised(t *testing.T) {
	for line, want := range map[string]bool{
		"timeout -s KILL 5 rtk make":          true,
		"/bin/timeout -vs9 5 rtk make":        true,
		"gtimeout --signal=sigkill 5 rtk ls":  true,
		"timeout --foreground -k 1 -s PIPE 5": true,
		"timeout --signal RTMIN 5 rtk make":   true,
		"timeout -s 15 -- 5 rtk make -s all":  false,
		"timeout 5 rtk make -s 9":             false,
		"timeout -k 9 9 rtk make":             false,
		"timeout -s INT --kill-after 9 5 rtk": false,
		"make -s 9 all":                       false,
		"":                                    false,
	} {
		if got := sendsUnrelayed(strings.Fields(line)); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}

func TestStdinEndsByTheSignalThatStopsIt(t *testing.T) {
	t.Parallel()
	cmd := command(t, "stdin")
	input, output := started(t, cmd)
	_, err := io.WriteString(input, "ready\n")
	must(t, err)
	expectLine(t, output, "READY")
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	_ = cmd.Wait()
	if got := ending(cmd); got.Signal != syscall.SIGTERM {
		t.Errorf("ended with %+v", got)
	}
}

func TestABackgroundProcessIsNeitherAwaitedNorSilenced(t *testing.T) {
	cmd := script(t, `exec 3<&0; (read word <&3; echo "$word") & echo first`)
	input, output := started(t, cmd)
	must(t, cmd.Wait()) // while the background process still waits for its word
	_, err := io.WriteString(input, "late\n")
	must(t, err)
	expectLine(t, output, "FIRST")
	expectLine(t, output, "late")
}

func TestAReaderThatHasGoneLeavesTheStatusAlone(t *testing.T) {
	reader, stdout, err := os.Pipe()
	must(t, err)
	defer stdout.Close()
	reader.Close()
	cmd := script(t, "echo unread; exit 5")
	cmd.Stdout = stdout
	expect(t, cmd, result{Code: 5})
}

func TestOutputThatCannotBeWrittenIsAFailure(t *testing.T) {
	readOnly, err := os.Open(os.DevNull)
	must(t, err)
	defer readOnly.Close()
	cmd := script(t, "echo lost")
	cmd.Stdout = readOnly
	expect(t, cmd, result{Code: 1, Stderr: "rtk: write error: bad file descriptor\n"})
}

//go:build e2e && linux

package e2e

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// The test binary runs three times: outside, to build rtk; as root and first
// process of new namespaces, to arrange the mounts; and as uid, to run the tests.
const (
	stageVariable = "RTK_E2E_STAGE"
	buildVariable = "RTK_E2E_BUILD"
	uid           = 4242
)

// Main runs the tests in isolation and returns their exit status.
func Main(m *testing.M) int {
	flag.Parse()
	var status int
	var err error
	switch os.Getenv(stageVariable) {
	case "tests":
		return m.Run()
	case "init":
		status, err = runInit()
	default:
		status, err = runOutside()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "e2e:", err)
		return 1
	}
	return status
}

func runOutside() (int, error) {
	if os.Getenv("RTK_E2E_AGENTS") == "" {
		return 0, errors.New("RTK_E2E_AGENTS must name the folder with the agents' node_modules; `make e2e` sets it")
	}
	build, err := os.MkdirTemp("", "rtk-e2e")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(build)
	out, err := exec.Command("go", "build", "-o", filepath.Join(build, "rtk"), "../cmd/rtk").CombinedOutput()
	if err != nil {
		return 0, fmt.Errorf("building rtk: %w\n%s", err, out)
	}
	cmd := again(os.Args[0], append(os.Environ(), stageVariable+"=init", buildVariable+"="+build))
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS | syscall.CLONE_NEWPID,
		Pdeathsig:  syscall.SIGKILL,
	}
	if err := cmd.Start(); err != nil {
		return 0, fmt.Errorf("cannot make network, mount and pid namespaces, which takes root: %w", err)
	}
	_ = cmd.Wait() // the status says it all
	return cmd.ProcessState.ExitCode(), nil
}

func runInit() (int, error) {
	if os.Getpid() != 1 {
		return 0, errors.New(stageVariable + " is set outside the namespaces")
	}
	if err := errors.Join(raiseLoopback(), arrangeMounts(os.Getenv(buildVariable))); err != nil {
		return 0, err
	}
	cmd := again(toolsDir+"/e2e.test", []string{stageVariable + "=tests", "PATH=" + systemPath})
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uid, Gid: uid}}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	for { // the first process inherits every orphan
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, 0, nil)
		if pid == cmd.Process.Pid {
			return status.ExitStatus(), nil
		}
		if err != nil && !errors.Is(err, syscall.EINTR) {
			return 0, err
		}
	}
}

// again repeats this run's arguments, but for go test's log file, which is out of reach inside.
func again(binary string, env []string) *exec.Cmd {
	isLogFlag := func(arg string) bool { return strings.HasPrefix(arg, "-test.testlogfile") }
	cmd := exec.Command(binary, slices.DeleteFunc(slices.Clone(os.Args[1:]), isLogFlag)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = env, os.Stdout, os.Stderr
	return cmd
}

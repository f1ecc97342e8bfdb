package run

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Exec runs the command on rtk's own input and outputs, and returns how it ended.
// Windows cannot replace one program with another.
func Exec(argv []string) Status {
	catchSignals() // the command gets Ctrl-C too, and decides what follows
	child, err := launch(argv, ownFiles())
	if err != nil {
		return startFailure(argv[0], err)
	}
	return child.wait()
}

// launch starts the command with files as its stdin, stdout and stderr.
func launch(argv []string, files []uintptr) (*process, error) {
	path, err := find(argv[0])
	if err != nil {
		return nil, err
	}
	program, line, err := invocation(path, argv)
	if err != nil {
		return nil, err
	}
	attributes := &syscall.ProcAttr{Env: os.Environ(), Files: files, Sys: &syscall.SysProcAttr{CmdLine: line}}
	_, handle, err := syscall.StartProcess(program, nil, attributes)
	if err != nil {
		return nil, err
	}
	child := &process{windows.Handle(handle)}
	child.endWithRTK()
	return child, nil
}

// find tries the endings in PATHEXT. Like PowerShell and bash, and unlike exec.LookPath, it looks in the
// current folder only if PATH names it. Otherwise a repository's git.cmd would run in place of git.
func find(name string) (string, error) {
	if strings.ContainsAny(name, `:\/`) {
		path, err := exec.LookPath(name)
		if err == nil {
			return filepath.Abs(path)
		}
		if _, err := os.Stat(name); err == nil {
			return "", errors.New("not a program: its name has none of the endings in PATHEXT")
		}
		return "", fs.ErrNotExist
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if dir == "" {
			continue
		}
		if path, err := exec.LookPath(dir + `\` + name); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", exec.ErrNotFound
}

// invocation returns the program that runs the file at path, and its command line.
func invocation(path string, argv []string) (program, line string, err error) {
	if isBatch(path) {
		line, err = batchLine(path, argv[1:])
		if err != nil {
			return "", "", err
		}
		system, err := windows.GetSystemDirectory()
		return filepath.Join(system, "cmd.exe"), line, err
	}
	if fromGitBash := os.Getenv("MSYSTEM") != ""; fromGitBash && isMSYS(path) {
		return path, msysLine(argv), nil
	}
	ownLine := windows.UTF16PtrToString(windows.GetCommandLine())
	if typed, ok := typedArguments(ownLine, os.Args, argv[1:]); ok {
		return path, syscall.EscapeArg(argv[0]) + typed, nil
	}
	return path, windows.ComposeCommandLine(argv), nil
}

// isMSYS recognises the programs that come with Git Bash, such as ls and grep, by the library beside them.
func isMSYS(path string) bool {
	_, err := os.Stat(filepath.Join(filepath.Dir(path), "msys-2.0.dll"))
	return err == nil
}

// A process is the running child.
type process struct{ handle windows.Handle }

// endWithRTK has Windows end the child when rtk is terminated, which rtk cannot pass on.
// What the child starts is left alone, as it would be if the child itself were terminated.
func (p *process) endWithRTK() {
	job, err := windows.CreateJobObject(nil, nil) // it stays open as long as rtk lives
	if err != nil {
		return
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK | windows.JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		_ = windows.AssignProcessToJobObject(job, p.handle) // the command runs all the same
	}
}

func (p *process) ended() bool {
	event, _ := windows.WaitForSingleObject(p.handle, 0)
	return event != uint32(windows.WAIT_TIMEOUT)
}

func (p *process) wait() Status {
	var code uint32
	_, err := windows.WaitForSingleObject(p.handle, windows.INFINITE)
	if err == nil {
		err = windows.GetExitCodeProcess(p.handle, &code)
	}
	if err != nil {
		return Status{code: 1, message: "the command's exit code is unknown: " + err.Error()}
	}
	return Status{code: int(code)}
}

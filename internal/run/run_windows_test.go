package run

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// actFlag makes the test binary the command that is run, since Windows has no sh.
const actFlag = "-act"

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == actFlag {
		act(os.Args[2], os.Args[3:])
		os.Exit(0)
	}
	actAsRTK()
	os.Exit(m.Run())
}

func act(role string, args []string) {
	switch role {
	case "exit":
		fmt.Println("out")
		code, _ := strconv.Atoi(args[0])
		os.Exit(code)
	case "args":
		fmt.Printf("%+q", argumentsInC()[3:])
	case "line":
		_, typed, _ := strings.Cut(windows.UTF16PtrToString(windows.GetCommandLine()), actFlag+" line")
		fmt.Print(typed)
	case "both":
		fmt.Println("one")
		fmt.Fprintln(os.Stderr, "two")
		fmt.Println("three")
	case "cat":
		_, _ = io.Copy(os.Stdout, os.Stdin)
	case "background":
		cmd := exec.Command(self(), actFlag, "cat")
		cmd.Stdin, cmd.Stdout = os.Stdin, os.Stdout
		_ = cmd.Start() // its output is expected
		fmt.Println("first")
	case "wait":
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt)
		fmt.Println(os.Getpid())
		select {
		case <-interrupts:
			fmt.Println("stopping")
			os.Exit(9)
		case <-time.After(time.Minute):
		}
	case "interrupt":
		interruptOnConsole(args[0])
	}
}

func self() string {
	path, _ := os.Executable()
	return path
}

// argumentsInC splits the command line as the C runtime does for Node.js, Python and most other programs.
func argumentsInC() (args []string) {
	runtime := windows.NewLazySystemDLL("ucrtbase.dll")
	const unexpanded = 1
	_, _, _ = runtime.NewProc("_configure_wide_argv").Call(unexpanded)
	count, _, _ := runtime.NewProc("__p___argc").Call()
	argv, _, _ := runtime.NewProc("__p___wargv").Call()
	// Each of the two is the address of one of the runtime's variables.
	for _, arg := range unsafe.Slice(**(****uint16)(unsafe.Pointer(&argv)), **(**int32)(unsafe.Pointer(&count))) {
		args = append(args, windows.UTF16PtrToString(arg))
	}
	return args
}

func acting(t *testing.T, mode string, role ...string) *exec.Cmd {
	t.Helper()
	return command(t, mode, append([]string{self(), actFlag}, role...)...)
}

func TestTheExitCodeIsTheCommands(t *testing.T) {
	for _, code := range []int{0, 3, 256, 9009, int(windows.STATUS_ACCESS_VIOLATION)} {
		expect(t, acting(t, "child", "exit", strconv.Itoa(code)), result{Stdout: "OUT\n", Code: code})
		expect(t, acting(t, "exec", "exit", strconv.Itoa(code)), result{Stdout: "out\n", Code: code})
	}
}

func TestArgumentsReachAProgramAsTheyWereTyped(t *testing.T) {
	const typed = ` /c:"a b"  "x" '*' %PATH% a^b "say ""hi""" C:\dir\ ünï`
	cmd := command(t, "exec")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: fmt.Sprintf(`"%s" "%[1]s" %s line%s`, self(), actFlag, typed)}
	expect(t, cmd, result{Stdout: typed})
}

func TestOnlyTheEndOfRTKsOwnLineCountsAsTyped(t *testing.T) {
	own := []string{`C:\a b\rtk`, "--as", `x "y`, "git", "log"}
	const line = `"C:\a b\rtk" --as "x \"y" git log`
	for _, args := range [][]string{{"log"}, {"status"}, own} {
		if typed, ok := typedArguments(line, own, args); ok {
			t.Errorf("%q: got %q", args, typed)
		}
	}
}

// onPath returns rtk running argv, with just a folder of these files on its PATH.
func onPath(t *testing.T, files map[string]string, argv ...string) *exec.Cmd {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "tools & (more)")
	must(t, os.Mkdir(dir, 0o700))
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700))
	}
	cmd := command(t, "exec", argv...)
	cmd.Dir, cmd.Env = t.TempDir(), append(cmd.Env, "PATH="+dir, "PATHEXT=.EXE;.BAT;.CMD", "WORD=expanded")
	return cmd
}

// shim hands its arguments to a program, as npm's do.
func shim() map[string]string {
	return map[string]string{"tool.cmd": fmt.Sprintf("@\"%s\" %s args %%*\r\n", self(), actFlag)}
}

func TestArgumentsStayTextBehindAScript(t *testing.T) {
	for _, args := range [][]string{
		{"plain", "", "a b", "a=b,c;d", "tab\there"},
		{"a&echo ran", "a|b", "a>file", "<a", "(a)", "a^b", "^"},
		{`say "hi"`, `"`, `"&echo ran&"`, `a\"b`},
		{`C:\dir\`, `C:\a dir\`, `a b\\`},
		{"!WORD!", "ünï 日本"},
	} {
		expectBehindShim(t, args...)
	}
}

func expectBehindShim(t *testing.T, args ...string) {
	t.Helper()
	expect(t, onPath(t, shim(), append([]string{"tool"}, args...)...), result{Stdout: fmt.Sprintf("%+q", args)})
}

func TestPercentSignsStayTextBehindAScript(t *testing.T) {
	const want = `cmd.exe /d /v:off /e:on /s /c ""C:\5%%cd:~,%.cmd" "%%cd:~,%WORD%%cd:~,%""`
	if line, err := batchLine(`C:\5%.cmd`, []string{"%WORD%"}); line != want {
		t.Errorf("got %s (%v), want %s", line, err, want)
	}
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil {
		t.Skip("Wine's cmd.exe expands percent signs by other rules than that of Windows")
	}
	expectBehindShim(t, "%WORD%", "100%", "%", "%%", "%WORD:e=&%", "%1")
}

func TestWhatAScriptCannotTakeIsRefused(t *testing.T) {
	const lineBreak = "argument 2 has a line break, which cannot be passed to a .cmd or .bat file"
	const tooLong = "the arguments are too long for a .cmd or .bat file, whose line has 8191 characters"
	for arg, want := range map[string]string{"a\nb": lineBreak, "a\rb": lineBreak, strings.Repeat("a", 8191): tooLong} {
		expect(t, onPath(t, shim(), "tool", "fine", arg), result{Code: 126, Stderr: "rtk: tool: " + want + "\n"})
	}
}

func TestAProgramIsFoundByPathAndPathext(t *testing.T) {
	files := map[string]string{"tool": "#!/bin/sh\n", "tool.bat": "@exit /b 300\r\n", "tool.cmd": "@exit /b 4\r\n"}
	const notAProgram = "not a program: its name has none of the endings in PATHEXT"
	for program, want := range map[string]result{
		"tool":     {Code: 300},
		"TOOL.CMD": {Code: 4},
		`.\here`:   {Code: 5},
		"./here":   {Code: 5},
		"here":     {Code: 127, Stderr: "rtk: here: command not found\n"},
		`.\absent`: {Code: 127, Stderr: "rtk: .\\absent: file does not exist\n"},
		`.\data`:   {Code: 126, Stderr: "rtk: .\\data: " + notAProgram + "\n"},
	} {
		cmd := onPath(t, files, program)
		for _, name := range []string{"here.cmd", "tool.bat", "data"} {
			must(t, os.WriteFile(filepath.Join(cmd.Dir, name), []byte("@exit /b 5\r\n"), 0o700))
		}
		expect(t, cmd, want)
	}
}

func TestAProgramOfGitBashGetsNothingToExpand(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "msys-2.0.dll"), nil, 0o600))
	t.Setenv("MSYSTEM", "MINGW64")
	argv := []string{"find", "*.go", `it's "a\b"`, `C:\dir\`}
	const want = `"find" "*.go" "it's \"a\\b\"" "C:\dir"\`
	if _, line, err := invocation(filepath.Join(dir, "find.exe"), argv); line != want {
		t.Errorf("got %s (%v), want %s", line, err, want)
	}
}

func TestEachOutputGoesWhereItWouldHaveGone(t *testing.T) {
	expect(t, acting(t, "child", "both"), result{Stdout: "ONE\nTHREE\n", Stderr: "TWO\n"})

	if got, err := acting(t, "child", "both").CombinedOutput(); string(got) != "ONE\nTWO\nTHREE\n" {
		t.Errorf("one pipe for both got %q, %v", got, err)
	}

	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer log.Close()
	cmd := acting(t, "child", "both")
	cmd.Stderr = log
	expect(t, cmd, result{Stdout: "ONE\nTHREE\n"})
	if got, err := os.ReadFile(log.Name()); string(got) != "two\n" {
		t.Errorf("a file for stderr alone got %q, %v; want it unfiltered", got, err)
	}
}

func TestMoreThanAPipeHoldsArrivesWhole(t *testing.T) {
	text := strings.Repeat("a line\r\n", maxBuffered/2)
	for _, cmd := range []*exec.Cmd{acting(t, "child", "cat"), command(t, "stdin")} {
		cmd.Stdin = strings.NewReader(text)
		if got, err := cmd.Output(); err != nil || string(got) != strings.ToUpper(text) {
			t.Errorf("%q: got %d of %d bytes, %v", cmd.Args[1:], len(got), len(text), err)
		}
	}
}

func TestAFilterLearnsThatTheCommandFailed(t *testing.T) {
	if got, _ := acting(t, "outcome", "exit", "256").CombinedOutput(); string(got) != "OUT\nFAILED" {
		t.Errorf("got %q", got)
	}
}

func TestABackgroundProcessIsNeitherAwaitedNorSilenced(t *testing.T) {
	cmd := acting(t, "child", "background")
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
	cmd := acting(t, "child", "exit", "5")
	cmd.Stdout = stdout
	expect(t, cmd, result{Code: 5})
}

func TestTheCommandEndsWhenRTKIsTerminated(t *testing.T) {
	cmd := acting(t, "child", "wait")
	_, output := started(t, cmd)
	var pid int
	_, err := fmt.Fscanln(output, &pid)
	must(t, err)
	child, err := os.FindProcess(pid)
	must(t, err)
	must(t, cmd.Process.Kill())
	_ = cmd.Wait()
	tooLate := time.AfterFunc(20*time.Second, func() { _ = child.Kill() })
	_, _ = child.Wait()
	if !tooLate.Stop() {
		t.Error("the command ran on")
	}
}

// Ctrl-C goes to all on a console, so the test gets one of its own.
func TestCtrlCReachesTheCommandAndItsLastWordsComeBack(t *testing.T) {
	for mode, words := range map[string]string{"child": "STOPPING\n", "exec": "stopping\n"} {
		cmd := exec.CommandContext(t.Context(), self(), actFlag, "interrupt", mode)
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
		expect(t, cmd, result{Stdout: words, Code: 9})
	}
}

// interruptOnConsole runs rtk, presses Ctrl-C once its command is ready, and ends as rtk does.
func interruptOnConsole(mode string) {
	// A test runner may have turned Ctrl-C off for all that it starts.
	_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetConsoleCtrlHandler").Call(0, 0)
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd := exec.Command(self(), self(), actFlag, "wait")
	cmd.Env = append(os.Environ(), modeVariable+"="+mode)
	pipe, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		os.Exit(1)
	}
	output := bufio.NewReader(pipe)
	_, _ = output.ReadString('\n')
	if err := windows.GenerateConsoleCtrlEvent(windows.CTRL_C_EVENT, 0); err != nil {
		fmt.Println(err)
	}
	_, _ = io.Copy(os.Stdout, output)
	_ = cmd.Wait()
	os.Exit(cmd.ProcessState.ExitCode())
}

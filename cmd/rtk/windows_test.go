//go:build windows

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/system/systemtest"
)

// A profile is a Windows user who has just unpacked rtk.exe.
type profile struct {
	t         *testing.T
	home, rtk string
}

func newProfile(t *testing.T) profile {
	t.Helper()
	home := filepath.Join(systemtest.TempDir(t), "Dev Ünal")
	p := profile{t, home, filepath.Join(home, `bin\rtk.exe`)}
	for _, dir := range []string{"bin", "Temp", "project"} {
		p.must(os.MkdirAll(p.path(dir), 0o700))
	}
	p.must(copyProgram(filepath.Join(binDir, "rtk.exe"), p.rtk))
	return p
}

func (p profile) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p profile) path(name string) string { return filepath.Join(p.home, name) }

func (p profile) write(name, text string) {
	p.t.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o700))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o700))
}

func (p profile) read(name string) string {
	p.t.Helper()
	text, err := os.ReadFile(p.path(name))
	p.must(err)
	return string(text)
}

// tool puts a script on PATH that prints output and exits with code.
func (p profile) tool(name, output string, code int) {
	p.write(`bin\`+name+".txt", output)
	p.write(`bin\`+name+".cmd", fmt.Sprintf("@type \"%%~dp0%s.txt\"\r\n@exit /b %d\r\n", name, code))
}

func (p profile) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(p.t.Context(), p.rtk, args...)
	cmd.Dir = p.path("project")
	cmd.Env = []string{
		"USERPROFILE=" + p.home, "APPDATA=" + p.path("Roaming"), "LOCALAPPDATA=" + p.path("Local"),
		"TMP=" + p.path("Temp"), "PATH=" + p.path("bin"), "PATHEXT=.COM;.EXE;.BAT;.CMD",
	}
	return cmd
}

// feed runs rtk with input, wants it to exit with code, and returns all that it printed.
func (p profile) feed(input string, code int, args ...string) string {
	p.t.Helper()
	cmd := p.command(args...)
	cmd.Stdin = strings.NewReader(input)
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		p.t.Errorf("rtk %q: %v, want exit code %d. It printed:\n%s", args, err, code, printed)
	}
	return string(printed)
}

func (p profile) run(code int, args ...string) string {
	p.t.Helper()
	return p.feed("", code, args...)
}

// failedTests is the output of `go test -v`, with Windows' line ends.
func failedTests() string {
	var b strings.Builder
	for i := range 30 {
		fmt.Fprintf(&b, "=== RUN   TestItem%d\n--- PASS: TestItem%[1]d (0.00s)\n", i)
	}
	b.WriteString("=== RUN   TestTotal\n    cart_test.go:9: got 3, want 4\n--- FAIL: TestTotal (0.00s)\n")
	b.WriteString("FAIL\nFAIL\tshop\t0.003s\nFAIL\n")
	return strings.ReplaceAll(b.String(), "\n", "\r\n")
}

func (p profile) checkOnlyTheFailure(shown string) {
	p.t.Helper()
	if !strings.Contains(shown, "cart_test.go:9: got 3, want 4") || strings.Contains(shown, "=== RUN   TestItem") {
		p.t.Errorf("got %q, want the failure without the passes", shown)
	}
}

func TestAFailingCommandIsCompressedAndKeepsItsExitCode(t *testing.T) {
	p := newProfile(t)
	p.tool("go", failedTests(), 300)
	p.checkOnlyTheFailure(p.run(300, "go", "test", "-v"))
	p.checkOnlyTheFailure(p.run(300, "go.cmd", "test", "-v"))
	p.checkOnlyTheFailure(p.feed(failedTests(), 0, "pipe", "--command", "go test -v", "--exit", "1"))
	if got := p.run(300, "bypass", "go", "test", "-v"); got != failedTests() {
		t.Errorf("bypass printed %q", got)
	}
	if got := p.run(127, "absent"); got != "rtk: absent: command not found\n" {
		t.Errorf("got %q", got)
	}
}

func TestARedirectGetsTheOutputAsItIs(t *testing.T) {
	p := newProfile(t)
	p.tool("go", failedTests(), 0)
	file, err := os.Create(p.path("log"))
	p.must(err)
	defer file.Close()
	cmd := p.command("go", "test", "-v")
	cmd.Stdout = file
	p.must(cmd.Run())
	if got := p.read("log"); got != failedTests() {
		t.Errorf("the file got %q", got)
	}
}

func TestAFileIsReadInPlaceOfStdin(t *testing.T) {
	p := newProfile(t)
	p.write(`project\a.json`, "[\r\n"+strings.Repeat("        1,\r\n", 99)+"        2\r\n]\r\n")
	if got := p.run(0, "json", `.\a.json`); !strings.Contains(got, "1,1,2]") {
		t.Errorf("got %q", got)
	}
}

func TestALongOutputIsCutAndRecalled(t *testing.T) {
	p := newProfile(t)
	var log strings.Builder
	for i := range 4000 {
		fmt.Fprintf(&log, "step %c%c%c of the build\r\n", 'g'+i%20, 'g'+i/20%20, 'g'+i/400)
	}
	p.tool("make", log.String(), 2)
	shown := p.run(2, "-u", "make")
	notice := regexp.MustCompile(`rtk recall ([a-z]{6})\b`).FindStringSubmatch(shown)
	if notice == nil || len(shown) > log.Len()/2 {
		t.Fatalf("%d of %d bytes were shown, with the notice %q", len(shown), log.Len(), notice)
	}
	if got := p.run(0, "recall", notice[1]); got != log.String() {
		t.Errorf("recalled %d of %d bytes", len(got), log.Len())
	}
}

func TestClaudeCodesHookIsAnswered(t *testing.T) {
	p := newProfile(t)
	for _, tool := range []string{"Bash", "PowerShell"} {
		payload, err := json.Marshal(map[string]any{
			"session_id": "s", "tool_use_id": tool, "cwd": p.path("project"), "hook_event_name": "PostToolUse",
			"tool_name": tool, "tool_input": map[string]any{"command": "go test -v"},
			"tool_response": map[string]any{"stdout": failedTests(), "stderr": "", "interrupted": false},
		})
		p.must(err)
		reply := p.feed(string(payload), 0, "hook", "claude")
		p.checkOnlyTheFailure(gjson.Get(reply, "hookSpecificOutput.updatedToolOutput.stdout").Str)
	}
}

func TestInitInstallsAndUninstalls(t *testing.T) {
	p := newProfile(t)
	const settings, own = `.claude\settings.json`, "{\r\n  \"model\": \"opus\"\r\n}\r\n"
	p.write(settings, own)
	p.run(0, "init", "-g", "--agent", "claude")
	installed := p.read(settings)
	if hooks := gjson.Get(installed, "hooks.PostToolUse").Raw; !strings.Contains(hooks, "rtk.exe") {
		t.Errorf("no hook starts rtk.exe in:\n%s", installed)
	}
	p.run(0, "init", "-g", "--agent", "claude")
	if got := p.read(settings); got != installed {
		t.Errorf("a second init left:\n%s", got)
	}
	p.run(0, "init", "-g", "--agent", "claude", "--uninstall")
	if got := p.read(settings); got != own {
		t.Errorf("uninstalling left %q", got)
	}
}

func TestTwentyRunsAtOnceAreAllCounted(t *testing.T) {
	const runs = 20
	p := newProfile(t)
	p.tool("go", failedTests(), 1)
	var all sync.WaitGroup
	for range runs {
		all.Go(func() { p.checkOnlyTheFailure(p.run(1, "go", "test", "-v")) })
	}
	all.Wait()
	metrics := p.run(0, "metrics", "--json")
	if gjson.Get(metrics, "executed").Int() != runs || gjson.Get(metrics, "skipped.torn").Int() != 0 {
		t.Errorf("want %d whole records, got %s", runs, metrics)
	}
	if got := p.run(0, "gain", "--history"); !strings.Contains(got, "go test") {
		t.Errorf("gain printed:\n%s", got)
	}
	if _, err := os.Stat(p.path(`Local\rtk`)); err != nil {
		t.Errorf("the data is not in LOCALAPPDATA: %v", err)
	}
}

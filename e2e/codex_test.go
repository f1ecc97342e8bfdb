//go:build e2e && linux

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

const (
	codexHooks  = "~/.codex/hooks.json"
	codexConfig = "~/.codex/config.toml"
)

// trustCodexHooks does what a user does with /hooks. The hashes are Codex's own.
func trustCodexHooks(w *World) {
	w.T.Helper()
	cmd := exec.CommandContext(w.T.Context(), w.CodexBinary(), "app-server", "-c", "features.plugins=false")
	cmd.Dir, cmd.Env = w.Project, w.Env
	in, err := cmd.StdinPipe()
	w.check(err)
	out, err := cmd.StdoutPipe()
	w.check(err)
	w.check(cmd.Start())
	defer func() { _ = cmd.Process.Kill(); _ = cmd.Wait() }()
	fmt.Fprintf(in, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}
{"method":"initialized"}
{"id":2,"method":"hooks/list","params":{"cwds":[%q]}}
`, w.Project)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		var reply struct {
			ID     int
			Result struct {
				Data []struct {
					Hooks []struct{ Key, CurrentHash string }
				}
			}
		}
		if json.Unmarshal(lines.Bytes(), &reply) == nil && reply.ID == 2 && len(reply.Result.Data) == 1 {
			config := ""
			for _, hook := range reply.Result.Data[0].Hooks {
				config += fmt.Sprintf("[hooks.state.%q]\ntrusted_hash = %q\n", hook.Key, hook.CurrentHash)
			}
			w.Write(codexConfig, config)
			return
		}
	}
	w.T.Fatal("Codex did not list its hooks")
}

func installInCodex(w *World) {
	w.T.Helper()
	w.Rtk("init", "-g", "--agent", "codex")
	trustCodexHooks(w)
}

type launcher func(*World, []model.Step, ...string) Run

func TestCodexCompresses(t *testing.T) {
	for _, c := range []struct {
		name, home, sandbox string
		launch              launcher
	}{
		{"no sandbox", "o'neil home", "danger-full-access", (*World).Codex},
		{"workspace-write", "home", "workspace-write", (*World).Codex},
		{"code mode", "home", "workspace-write", (*World).CodexCodeMode},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := NewNamed(t, c.home)
			w.Sample()
			installInCodex(w)
			shown := c.launch(w, model.Shell("ls -la", "git status", "go test -v ./..."), "-s", c.sandbox).Results
			showsWithout(t, shown[0], "-rw-r--r-- 1 u u", "item11.txt", "exited with code 0")
			showsWithout(t, shown[1], `(use "git`, "item1.txt", "notes.txt", "exited with code 0")
			showsWithout(t, shown[2], "TestItem", GoTestFailure, "exited with code 1")
			m := w.Metrics("--agent", "codex")
			if m.Attempted != 3 || m.Rewritten != 3 || m.Executed != 3 || m.TokensAfter >= m.TokensBefore ||
				m.Verdict != "working" {
				t.Errorf("metrics: %+v", m)
			}
			w.Rtk("doctor", "--agent", "codex")
		})
	}
}

func TestCodexReadOnlyCutsNothing(t *testing.T) {
	w := New(t)
	w.Sample()
	installInCodex(w)
	// More rewrites in a row than it takes to call them dropped.
	lines := append(slices.Repeat([]string{"git status"}, 11), "make")
	shown := w.Codex(model.Shell(lines...), "-s", "read-only").Results
	showsWithout(t, shown[0], `(use "git`, "notes.txt")
	showsWithout(t, shown[11], "rtk recall", "Total output lines: 400", "exited with code 2")
	if m := w.Metrics(); m.Attempted != 12 || m.Rewritten != 12 || m.Executed != 0 || m.Verdict != "working" {
		t.Errorf("metrics: %+v", m)
	}
	w.Rtk("doctor", "--agent", "codex")
}

func TestCodexRecalls(t *testing.T) {
	for name, launch := range map[string]launcher{"direct": (*World).Codex, "code mode": (*World).CodexCodeMode} {
		t.Run(name, func(t *testing.T) {
			w := New(t)
			w.Sample()
			installInCodex(w)
			short := model.Do(model.Call{Command: "make", Input: object{"max_output_tokens": 1000}})
			steps := append(model.Shell("make"), Recall(" | cksum"), short, Recall(""))
			shown := launch(w, append(steps, model.Shell("command -v rtk")...), "-s", "workspace-write").Results
			showsWithout(t, shown[0], "truncated", LastMakeError, "exited with code 2")
			showsWithout(t, shown[1], "not found", w.Sh("make 2>&1 | cksum"))
			showsWithout(t, shown[2], "truncated", LastMakeError, "rtk recall")
			showsWithout(t, shown[3], "not found", "_1.c is ready", "exited with code 0")
			showsWithout(t, shown[4], "/rtk", "exited with code 1")
		})
	}
}

// Codex itself ends some servers, so each is held against a run without rtk.
func TestCodexLeavesServerRunning(t *testing.T) {
	serve := func(target, prefix, each string) string {
		return target + ":\n\t@" + prefix + "sh -c 'for i in $$(seq 100); do sleep 0.1; " + each +
			"; echo >>$@.log; done' & sleep 0.1; echo started\n"
	}
	lives := map[string]bool{}
	for _, hooks := range []string{"false", "true"} {
		w := New(t)
		w.Need("make", "setsid")
		w.Write("Makefile", serve("quiet", "", "true")+serve("detached", "setsid ", "true")+
			serve("printing", "setsid ", "echo tick"))
		installInCodex(w)
		steps := model.Shell("make quiet", "make detached", "make printing",
			"sleep 0.5; rm *.log; sleep 0.5; echo *.log")
		shown := w.Codex(steps, "-s", "danger-full-access", "-c", "features.hooks="+hooks).Results
		for i, name := range []string{"quiet", "detached", "printing"} {
			showsWithout(t, shown[i], "Process running", "started", "exited with code 0")
			alive := strings.Contains(shown[3].Text, name+".log")
			if hooks == "true" && alive != lives[name] {
				t.Errorf("the %s server lives on: %v with rtk, %v without", name, alive, lives[name])
			}
			lives[name] = alive
		}
		if m := w.Metrics(); hooks == "true" && m.Executed != 3 {
			t.Errorf("metrics: %+v", m)
		}
	}
	t.Log(lives)
	if !lives["detached"] {
		t.Error("the detached server has stopped")
	}
}

func TestCodexArchivedSessionIsFound(t *testing.T) {
	w := New(t)
	w.Sample()
	w.Codex(model.Shell("ls -la", "git status"), "-s", "workspace-write")
	before := w.Rtk("discover", "--agent", "codex")
	id := w.Sh(`ls ~/.codex/sessions/*/*/*/*.jsonl | sed 's/.*\(.\{36\}\)\.jsonl$/\1/'`)
	archive := w.Exec(nil, w.CodexBinary(), "archive", "-c", "features.plugins=false", strings.TrimSpace(id))
	w.succeed("codex archive", archive)
	w.Sh(`ls ~/.codex/archived_sessions/*.jsonl && test -z "$(find ~/.codex/sessions -type f)"`)
	if after := w.Rtk("discover", "--agent", "codex"); after != before || !strings.Contains(after, "git status") {
		t.Errorf("before the session was archived:\n%s\nafter:\n%s", before, after)
	}
}

func TestCodexLimitOfTheProject(t *testing.T) {
	w := New(t)
	w.Sample()
	installInCodex(w)
	w.Write(codexConfig, w.Read(codexConfig)+fmt.Sprintf("[projects.%q]\ntrust_level = 'trusted'\n", w.Project))
	w.Write(".codex/config.toml", "tool_output_token_limit = 1000\n")
	shown := w.Codex(model.Shell("make"), "-s", "workspace-write").Results[0]
	showsWithout(t, shown, "truncated", LastMakeError, "rtk recall")
	if len(shown.Text) > 4400 {
		t.Errorf("the model was shown %d bytes", len(shown.Text))
	}
}

func TestCodexMovedTemporaryFolder(t *testing.T) {
	w := New(t)
	w.Sample()
	installInCodex(w)
	temp := w.Path("temp")
	w.Write("temp/.gitignore", "*\n")
	w.Write(codexConfig, w.Read(codexConfig)+fmt.Sprintf("[shell_environment_policy.set]\nTMPDIR = %q\n", temp))
	w.Codex(model.Shell("git status"), "-s", "workspace-write")
	w.Sh("ls temp/rtk-*")
	if m := w.Metrics(); m.Executed != 1 {
		t.Errorf("metrics: %+v", m)
	}
}

//go:build e2e && linux

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
	"github.com/rtk/rtk/internal/tokens"
)

func trustInCopilot(w *World) {
	w.Write("~/.copilot/config.json", asJSON(object{"trustedFolders": []string{w.Project}}))
}

func TestCopilotSeesCompressedOutput(t *testing.T) {
	w := NewNamed(t, "Jo's home")
	w.Sample()
	trustInCopilot(w)
	w.Rtk("init", "--agent", "claude") // Copilot runs these hooks too
	w.Sh("cp .claude/settings.local.json .claude/settings.json")
	w.Rtk("init", "-g", "--agent", "copilot")
	rules := []string{"--allow-tool", "shell(make)", "--allow-tool", "shell(go:*)", "--deny-tool", "shell(git log)"}
	steps := append(model.Shell("ls -la", "go test -v ./...", "git log", "touch unasked", "make"),
		Recall(" --from 2000 --lines 50"), model.Run("make"), Recall(""))
	with := w.Copilot(steps, rules...).Results
	shows(t, with[0], "item11.txt", "exit code 0>")
	shows(t, with[1], GoTestFailure, "exit code 1>")
	shows(t, with[2], "denied due to the following rules")
	shows(t, with[3], "no interactive user response")
	shows(t, with[4], LastMakeError, "exit code 2>")
	original := strings.SplitAfter(w.Exec(nil, "make").Stdout, "\n")
	shows(t, with[5], strings.Join(original[1999:2049], ""))
	shows(t, with[7], strings.Join(original[:5], ""))
	if strings.Contains(with[0].Text, "-rw-r--r--") || strings.Contains(with[1].Text, "TestItem3") {
		t.Errorf("not compressed: %+v", with[:2])
	}
	if m := w.Metrics(); m.Attempted != 6 || m.Rewritten != 4 || m.Missing != 0 || m.Verdict != "working" {
		t.Errorf("metrics: %+v", m)
	}
	funnel := jsonOf(w, "doctor", "--agent", "copilot").Get("agents.0.funnel")
	if funnel.Get("shell_calls").Int() != 6 || funnel.Get("delivered").Int() != 4 {
		t.Errorf("funnel: %s", funnel)
	}

	w.Sh("rm -r .claude")
	w.check(os.Rename(w.Binary, w.Binary+".gone"))
	without := w.Copilot(steps[:4], rules...).Results
	w.check(os.Rename(w.Binary+".gone", w.Binary))
	shows(t, without[0], "-rw-r--r--")
	shows(t, without[1], "TestItem3")
	shows(t, without[2], with[2].Text)
	shows(t, without[3], with[3].Text)
	if m := w.Metrics(); m.Missing != 2 {
		t.Errorf("metrics: %+v", m)
	}
}

func TestCopilotWithOnlyClaudeCodesHooks(t *testing.T) {
	w := New(t)
	w.Sample()
	trustInCopilot(w)
	w.Rtk("init", "--agent", "claude")
	others := []model.Call{{Command: "git status"}, {Command: "echo " + strings.Repeat("long ", 600)}}
	together := model.Do(model.Call{Command: "ls -la", With: others})
	steps := []model.Step{together, model.Run("make"), Recall(" --from 2000 --lines 1")}
	with := w.Copilot(steps, "--allow-tool", "shell(make)").Results
	shows(t, with[1], LastMakeError)
	shows(t, with[2], "_2000.c")
	if m := w.Metrics("--agent", "copilot"); m.Attempted != 5 || m.Rewritten != 3 || m.Verdict != "working" ||
		w.Metrics().Attempted != 5 {
		t.Errorf("metrics: %+v", m)
	}
	if already := jsonOf(w, "discover").Get("already_rtk").Int(); already != 5 {
		t.Errorf("%d of the history's calls were found in the journal", already)
	}
}

func TestCopilotWithUpstreamsHook(t *testing.T) {
	w := New(t)
	w.Sample()
	trustInCopilot(w)
	w.Env = append(w.Env, "PATH="+w.Path("~/opt")+":"+systemPath)
	w.Write(".github/hooks/rtk-rewrite.json",
		`{"hooks":{"PreToolUse":[{"type":"command","command":"rtk hook copilot"}]}}`)
	w.Write("~/.copilot/permissions-config.json", asJSON(object{"locations": object{w.Project: object{
		"tool_approvals": []object{{"kind": "commands", "commandIdentifiers": []string{"git status"}}},
	}}}))
	for _, want := range []Metrics{{Attempted: 2, Executed: 1}, {Attempted: 3, Executed: 1}} {
		with := w.Copilot(model.Shell("git status", "make")).Results
		shows(t, with[0], "notes.txt")
		shows(t, with[1], "no interactive user response")
		if m := w.Metrics(); m.Attempted != want.Attempted || m.Executed != want.Executed ||
			strings.Contains(with[0].Text, `(use "git`) {
			t.Errorf("metrics: %+v\n%s", m, with[0].Text)
		}
		w.Rtk("init", "-g", "--agent", "copilot")
	}
}

func TestCopilotsHistory(t *testing.T) {
	w := New(t)
	want := map[string]int64{}
	predicts(w, "copilot", func(steps []model.Step) Run {
		run := w.Copilot(steps, "--allow-all-tools")
		for _, r := range run.Requests {
			body := gjson.ParseBytes(r.Body)
			for _, tool := range body.Get("tools").Array() {
				want["schemas"] += tokens.Count(tool.Raw)
			}
			for _, message := range body.Get("messages").Array() {
				layer := map[string]string{"system": "prompt", "tool": "terminal"}[message.Get("role").Str]
				if layer != "" {
					want[layer] += tokens.Count(wireText(message.Get("content")))
				}
			}
		}
		return run
	})
	report := budgetOf(w, "copilot")
	for layer, sent := range want {
		got := report.Get(`layers.#(name=="` + layer + `").tokens`).Int()
		near(t, layer, got, sent, 0.05)
	}
}

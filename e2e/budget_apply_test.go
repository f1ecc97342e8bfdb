//go:build e2e && linux

package e2e

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
)

// applyAfter sets aside what one conversation did not use, and returns the predicted saving of a request.
func applyAfter(t *testing.T, w *World, agent string) int64 {
	t.Helper()
	said := w.Rtk("budget", "--apply", "--yes", "--agent", agent, "--min-conversations", "1")
	t.Log(said)
	figure := regexp.MustCompile(`about ([\d,]+) tokens smaller`).FindStringSubmatch(said)
	if figure == nil {
		t.Fatal("there is no prediction")
	}
	predicted, _ := strconv.ParseInt(strings.ReplaceAll(figure[1], ",", ""), 10, 64)
	return predicted
}

func undoRestores(t *testing.T, w *World, file, want string) {
	t.Helper()
	w.Rtk("budget", "--undo")
	if got := w.Read(file); got != want {
		t.Errorf("after --undo the settings are\n%s\nand they were\n%s", got, want)
	}
}

func TestBudgetApplyInClaude(t *testing.T) {
	w := New(t)
	w.Write(claudeSettings, "{\n\t\"permissions\": { \"deny\": [\"Bash(rm:*)\"] }\n}")
	w.Rtk("init", "-g", "--agent", "claude")
	settings := w.Read(claudeSettings)
	work := func(file string) Run {
		return claudeBypassing(w, []model.Step{
			useTool("Write", object{"file_path": w.Path(file), "content": "draft"}),
			useTool("Edit", object{"file_path": w.Path(file), "old_string": "draft", "new_string": "final"}),
			useTool("Read", object{"file_path": w.Path(file)}),
			model.Run("git status"),
		})
	}
	before := work("first.txt")
	predicted := applyAfter(t, w, "claude")
	after := work("second.txt")

	whole := before.Requests[0].Tokens
	saved := whole - after.Requests[0].Tokens
	t.Logf("saved %d of %d tokens", saved, whole)
	if saved*100 < whole*30 {
		t.Error("that is under 30%")
	}
	near(t, "the prediction", predicted, saved, 0.1)
	shows(t, after.Results[2], "final")
	const hint = `(use "git`
	showsWithout(t, after.Results[3], hint, "second.txt") // rtk's hook still works
	if !strings.Contains(gjson.GetBytes(after.Requests[0].Body, "messages").Raw, "TaskStop") {
		t.Error("the agent can no longer stop a command")
	}
	undoRestores(t, w, claudeSettings, settings)
}

func TestBudgetApplyInCodex(t *testing.T) {
	const settings = "# mine\r\n[features] # as I like them\r\nhooks = true"
	for name, run := range map[string]launcher{"code mode": (*World).CodexCodeMode, "direct": (*World).Codex} {
		t.Run(name, func(t *testing.T) {
			w := furnished(t)
			w.Write(codexConfig, settings)
			before := run(w, model.Shell("head -1 cart/notes.txt"))
			predicted := applyAfter(t, w, "codex")
			after := run(w, model.Shell("head -1 cart/notes.txt"))

			saved := before.Requests[0].Tokens - after.Requests[0].Tokens
			t.Logf("saved %d of %d tokens", saved, before.Requests[0].Tokens)
			near(t, "the prediction", predicted, saved, 0.1)
			shows(t, after.Results[0], "Note 0")
			undoRestores(t, w, codexConfig, settings)
		})
	}
}

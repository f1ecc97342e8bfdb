//go:build e2e && linux

package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
	"github.com/rtk/rtk/internal/tokens"
)

func TestOpenCodePlugin(t *testing.T) {
	w := NewNamed(t, "Jo's home")
	checkPluginAndRules(w, "opencode", w.OpenCode)
}

// checkPluginAndRules is checkPlugin for an agent with OpenCode's permission rules.
func checkPluginAndRules(w *World, agent string, play func([]model.Step) Run) {
	t := w.T
	w.Write("~/.config/"+agent+"/"+agent+".json",
		`{"permission":{"bash":{"*":"allow","git tag *":"deny","git branch *":"ask"}}}`)
	refused := checkPlugin(w, agent, play, "git tag denied", "git branch asked")
	shows(t, refused[0], "rule")
	shows(t, refused[1], "rejected")
	if refs := w.Sh("git for-each-ref"); strings.Contains(refs, "denied") || strings.Contains(refs, "asked") {
		t.Errorf("a refused command ran:\n%s", refs)
	}
}

func TestPiPlugin(t *testing.T) {
	w := NewNamed(t, "Jo's home")
	checkPlugin(w, "pi", w.Pi)
	layers := budgetOf(w, "pi").Get("layers")
	if layers.Get(`#(basis=="inferred")`).Exists() || layers.Get(`#(name%"*schemas*").tokens`).Int() == 0 {
		t.Errorf("Pi records its prompt and schemas, yet the budget has %s", layers)
	}
}

func TestOldPiPlugin(t *testing.T) {
	w := NewNamed(t, "Jo's home")
	checkPlugin(w, "pi", func(steps []model.Step) Run { return w.OldPi(steps) })
}

func TestPiCodemodeScriptReadsTheRealResult(t *testing.T) {
	const extension = "~/.pi/agent/extensions/rtk.ts"
	const script = `const r = await tools.bash({command: "ls -la"}); return "exit " + r.exit_code + "\n" + r.output`
	steps := []model.Step{
		model.Do(model.Call{Tool: "codemode", Input: map[string]any{"code": script}}), model.Run("ls -la"),
	}
	for name, earlier := range map[string]bool{"today's extension": false, "that of 4e862d1": true} {
		t.Run(name, func(t *testing.T) {
			w := New(t)
			w.Sample()
			w.Rtk("init", "-g", "--agent", "pi")
			w.Write("~/.pi/agent/settings.json", `{"defaultTools":["+codemode"]}`)
			if earlier {
				w.Write(extension, releasedFile(w, "home/.pi/agent/extensions/rtk.ts"))
			}
			run := w.Pi(steps)
			shows(t, run.Results[0], "Script completed", "exit 0\ntotal ", "-rw-r--r--")
			if direct := run.Results[1].Text; strings.Contains(direct, "total ") {
				t.Errorf("the model's own call was not compressed:\n%s", direct)
			}
			doctor := w.Rtk("doctor", "--agent", "pi")
			if strings.Contains(doctor, "codemode") != earlier {
				t.Errorf("doctor: %s", doctor)
			}
		})
	}
}

// releasedFile returns a file as the `rtk init` of 4e862d1 wrote it.
func releasedFile(w *World, name string) string {
	archive := txtar.Parse([]byte(w.Read(toolsDir + "/installs/4e862d1.txtar")))
	i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name })
	return strings.ReplaceAll(string(archive.Files[i].Data), "@RTK@", w.Binary)
}

// checkPlugin plays one conversation with the binary away and one with it back.
// It returns what the second was shown for the commands that rules refuse.
func checkPlugin(w *World, agent string, play func([]model.Step) Run, refused ...string) []model.Result {
	t := w.T
	w.Sample()
	w.Rtk("init", "-g", "--agent", agent)
	// OpenCode can lose parts of a long output if the shell exits before it has read
	// them, and past 100 KiB the size of the end that it shows varies.
	w.Write("report", "#!/bin/sh\nseq 1001 4000\necho \""+LastMakeError+"\"\nsleep 2\nexit 1\n")
	steps := model.Shell("ls -la", "go test -v ./...", "git status", "cat shop_test.go", "./report")

	w.check(os.Rename(w.Binary, w.Binary+".away"))
	without := play(steps)
	w.check(os.Rename(w.Binary+".away", w.Binary))
	shows(t, without.Results[0], "-rw-r--r--")
	if m := w.Metrics(); m.Missing != len(steps) || m.Verdict != "binary-missing" {
		t.Errorf("with the binary away: %+v", m)
	}
	predicted := jsonOf(w, "discover")

	with := play(append(append(steps, Recall(" --lines 1")), model.Shell(refused...)...))
	for _, i := range []int{0, 1, 2, 4} {
		if before, after := without.Results[i].Text, with.Results[i].Text; len(after) > len(before)-60 {
			t.Errorf("without rtk:\n%.2000s\nwith:\n%.2000s", before, after)
		}
	}
	shows(t, with.Results[0], "item11.txt", "Makefile")
	shows(t, with.Results[1], GoTestFailure)
	shows(t, with.Results[3], w.Read("shop_test.go"))
	shows(t, with.Results[4], LastMakeError, "1001\n") // the agent itself had dropped the start
	shows(t, with.Results[5], "1001\n")
	if agent == "pi" {
		shows(t, with.Results[1], "Command exited with code 1")
	}
	checkAccounts(w, agent, len(steps), predicted, without, with)
	return with.Results[len(steps)+1:]
}

// checkAccounts holds rtk's reports to two conversations of the same commands: one without rtk, for
// which discover made its prediction, and one in which rtk shortened four and the model then recalled.
func checkAccounts(w *World, agent string, commands int, predicted gjson.Result, without, with Run) {
	t, steps := w.T, len(without.Results)
	m := w.Metrics()
	if m.Attempted != commands+1 || m.Rewritten != 4 || m.Missing != commands {
		t.Errorf("metrics: %+v", m)
	}
	doctor := w.Exec(nil, w.Binary, "doctor", "--json", "--agent", agent).Stdout
	if gjson.Get(doctor, "agents.0.funnel.delivered").Int() != 4 {
		t.Errorf("doctor: %s", doctor)
	}

	near(t, "discover's calls", predicted.Get("total_commands").Int(), int64(commands), 0)
	near(t, "discover's saving", predicted.Get("tokens_saved").Int(), int64(m.TokensBefore-m.TokensAfter), 0.05)
	near(t, "the metered saving", int64(m.TokensBefore-m.TokensAfter),
		without.Requests[steps].Tokens-with.Requests[steps].Tokens, 0.05)
	requests := slices.Concat(without.Requests, with.Requests)
	var input, terminal int64
	for _, r := range requests {
		input += r.Tokens
		for _, result := range r.Results {
			terminal += tokens.Count(result.Text)
		}
	}
	budget := budgetOf(w, agent)
	near(t, "requests", budget.Get("requests").Int(), int64(len(requests)), 0)
	near(t, "input", budget.Get("input").Int(), input, 0.01)
	near(t, "terminal", budget.Get(`layers.#(name=="terminal").tokens`).Int(), terminal, 0.02)
	near(t, "explained", input-budget.Get("unexplained").Int(), input, 0.05)
}

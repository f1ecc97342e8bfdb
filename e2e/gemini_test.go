//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
	"github.com/rtk/rtk/internal/tokens"
)

const geminiNotice = "modified by a hook"

func geminiRule(prefix, decision string, priority int) string {
	return fmt.Sprintf("[[rule]]\ntoolName = 'run_shell_command'\ncommandPrefix = '%s'\ndecision = '%s'\n"+
		"priority = %d\n", prefix, decision, priority)
}

func TestGeminiCompresses(t *testing.T) {
	w := NewNamed(t, "my $USER")
	w.Sample()
	w.Write("sub/inner.txt", "x\n")
	w.Write("flag.toml", geminiRule("git log", "deny", 100))
	w.Rtk("init", "-g", "--agent", "gemini")
	steps := append(model.Shell("ls -la", "go test -v ./...", "make"), Recall(" --from 2000 --lines 1"),
		model.Do(model.Call{Command: "ls -la", Input: object{"dir_path": "sub"}}))
	run := w.Gemini(append(steps, model.Shell("git log", "rtk git log")...), "--yolo", "--policy", "flag.toml")
	showsWithout(t, run.Results[0], "drwx", "item1.txt", geminiNotice)
	showsWithout(t, run.Results[1], "TestItem3", GoTestFailure, "Exit Code: 1")
	showsWithout(t, run.Results[2], "Output too large", LastMakeError, "rtk recall")
	showsWithout(t, run.Results[3], "not found", "_2000.c")
	showsWithout(t, run.Results[4], "item1.txt", "inner.txt")
	showsWithout(t, run.Results[5], "Open the shop", "denied")
	showsWithout(t, run.Results[6], "Open the shop", "denied")
	if m := w.Metrics(); m.Attempted != 7 || m.Rewritten != 4 || m.Executed != 4 || m.Verdict != "working" {
		t.Errorf("metrics: %+v", m)
	}
	t.Log(w.Rtk("doctor", "--agent", "gemini"))

	w.check(os.Remove(w.Binary))
	showsWithout(t, w.Gemini(model.Shell("ls -la"), "--yolo").Results[0], geminiNotice, "drwx")
	w.check(copyProgram(toolsDir+"/rtk", w.Binary))
	if m := w.Metrics(); m.Missing != 1 {
		t.Errorf("without the binary: %+v", m)
	}
}

func TestGeminiKeepsPermissions(t *testing.T) {
	w := New(t)
	w.Sample()
	w.Write("~/.gemini/policies/mine.toml", geminiRule("git", "allow", 100)+geminiRule("make", "allow", 100)+
		geminiRule("git log", "deny", 200)+geminiRule("git diff", "ask_user", 200))
	steps := model.Shell("git status", "git log", "git diff", "ls -la", "git status && git log", "git status 2>&1",
		"timeout 9 git log", "make")
	bare := w.Gemini(steps)
	w.Rtk("init", "-g", "--agent", "gemini")
	with := w.Gemini(append(steps, Recall(" --from 2000 --lines 1"), model.Run(w.Binary+" git log")))
	for i, want := range bare.Results {
		got := with.Results[i]
		if got.IsError != want.IsError || !got.IsError && !strings.Contains(got.Text, geminiNotice) {
			t.Errorf("%s gave %.200q, and without rtk %.200q", want.Call.Command, got.Text, want.Text)
		}
	}
	showsWithout(t, with.Results[0], `(use "git`, "notes.txt")
	showsWithout(t, with.Results[8], "denied", "_2000.c")
	showsWithout(t, with.Results[9], "Open the shop", "denied")
}

func TestGeminiKeepsPermissionsInPipelinesAndScripts(t *testing.T) {
	lines := []string{"./test.sh", "docker compose exec app make"}
	for _, last := range []string{"tee log", "cat", "sort", "uniq", "xargs grep -n item"} {
		lines = append(lines, "git ls-files | "+last)
	}
	rules := func(decision string, prefixes ...string) (text string) {
		for _, prefix := range prefixes {
			text += geminiRule(prefix, decision, 100)
		}
		return text
	}
	programs := []string{"./test.sh", "docker", "tee", "cat", "sort", "uniq", "xargs"}
	for _, c := range []struct {
		name, policy, mode string
		wrapped            int
	}{
		{"no rules", "", "default", 0},
		{"allowed", rules("allow", programs...) + rules("allow", "git"), "default", 2}, // the first two have twins
		{"yolo", "", "yolo", len(lines)},
		{"asked", rules("ask_user", programs...), "yolo", 0},
		{"denied", rules("deny", programs...), "yolo", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := New(t)
			w.Need("make")
			w.StandInDocker()
			w.Write("Makefile", "all:\n\t@echo item\n")
			w.Write("test.sh", makeScript)
			w.Sh("git add .")
			w.Write("~/.gemini/policies/mine.toml", c.policy)
			bare := w.Gemini(model.Shell(lines...), "--approval-mode", c.mode)
			w.Rtk("init", "-g", "--agent", "gemini")
			with := w.Gemini(model.Shell(lines...), "--approval-mode", c.mode)
			wrapped := 0
			for i, want := range bare.Results {
				got := with.Results[i]
				if got.IsError != want.IsError || c.wrapped > 0 && got.IsError {
					t.Errorf("%s gave %.200q, and without rtk %.200q", lines[i], got.Text, want.Text)
				}
				if strings.Contains(got.Text, geminiNotice) {
					wrapped++
				}
			}
			if wrapped != c.wrapped {
				t.Errorf("%d lines were wrapped, want %d", wrapped, c.wrapped)
			}
		})
	}
}

// The second run has only the entry that upstream's init writes.
func TestGeminiHistory(t *testing.T) {
	w := New(t)
	w.Sample()
	w.Sh(`mkdir -p src/cart && for i in $(seq 40); do seq -f "the price of item $i.%g" 3 >src/cart/c$i.txt; done`)
	steps := model.Shell("ls -la src/cart", "git status", "go test -v ./...", "cat shop_test.go", "grep -rn price src")
	without := w.Gemini(steps, "--yolo")
	predicted := jsonOf(w, "discover")
	var input, terminal int64
	for _, r := range without.Requests {
		input += r.Tokens
		for _, result := range r.Results {
			terminal += tokens.Count(result.Text)
		}
	}
	b := budgetOf(w, "gemini")
	if b.Get("input").Int() != input || b.Get(`layers.#(name=="terminal").tokens`).Int() != terminal {
		t.Errorf("the requests held %d tokens, %d of them from the shell, but the report is %s", input, terminal, b.Raw)
	}

	w.Write("~/.gemini/settings.json", `{"hooks":{"BeforeTool":[{"matcher":"run_shell_command",`+
		`"hooks":[{"type":"command","command":"`+w.Binary+` hook gemini"}]}]}}`)
	with := w.Gemini(steps, "--yolo")
	m := w.Metrics()
	if predicted.Get("total_commands").Int() != int64(len(steps)) || m.Executed != 4 {
		t.Errorf("predicted %s, but the meter has %+v", predicted, m)
	}
	saved := int64(m.TokensBefore - m.TokensAfter)
	near(t, "predicted of metered", predicted.Get("tokens_saved").Int(), saved, 0.1)
	near(t, "metered of sent", saved, lastMainRequest(without)-lastMainRequest(with), 0.1)
	if doctor := w.Rtk("doctor", "--agent", "gemini"); !strings.Contains(doctor, "upstream-hook") {
		t.Errorf("doctor does not warn of upstream's hook:\n%s", doctor)
	}
}

func TestGeminiRulesOfALinkedExtension(t *testing.T) {
	w := New(t)
	w.Sample()
	w.Write("~/guard/gemini-extension.json", `{"name":"guard","version":"1.0.0"}`)
	w.Write("~/guard/policies/rules.toml", geminiRule("git log", "deny", 100))
	w.Write("~/.gemini/extensions/guard/.gemini-extension-install.json",
		fmt.Sprintf(`{"type":"link","source":%q}`, w.Path("~/guard")))
	w.Rtk("init", "-g", "--agent", "gemini")
	shown := w.Gemini(model.Shell("git log", "ls -la"), "--yolo").Results
	showsWithout(t, shown[0], "Open the shop", "denied")
	showsWithout(t, shown[1], "drwx", "item1.txt", geminiNotice)
}

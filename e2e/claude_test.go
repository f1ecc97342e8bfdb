//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

const claudeSettings = "~/.claude/settings.json"

// eachClaudeSetting runs test in the sample project, in manual mode, with rtk off PATH and not yet installed.
func eachClaudeSetting(t *testing.T, test func(t *testing.T, w *World)) {
	for _, setting := range []struct {
		name, home string
		sandbox    bool
	}{{"plain", "home", false}, {"sandbox", "home", true}, {"path with spaces and a quote", "Jo's home", false}} {
		t.Run(setting.name, func(t *testing.T) {
			w := NewNamed(t, setting.home)
			if setting.sandbox {
				w.Need("bwrap", "socat")
			}
			w.Sample()
			w.Write(claudeSettings, asJSON(object{
				"permissions": object{"allow": []string{"Bash(make:*)", "Bash(go test:*)"}},
				"sandbox":     object{"enabled": setting.sandbox},
			}))
			test(t, w)
		})
	}
}

func TestClaudeSeesCompressedOutput(t *testing.T) {
	eachClaudeSetting(t, func(t *testing.T, w *World) {
		steps := model.Shell("ls -la", "git status", "go test -v ./...")
		without := w.Claude(steps).Results
		w.Rtk("init", "-g", "--agent", "claude")
		with := w.Claude(steps).Results
		for i := range with {
			if len(with[i].Text) >= len(without[i].Text)-60 || with[i].IsError != without[i].IsError {
				t.Errorf("without rtk: %+v\nwith: %+v", without[i], with[i])
			}
		}
		shows(t, with[0], "item11.txt", "Makefile")
		shows(t, with[1], "item1.txt", "notes.txt")
		shows(t, with[2], "Exit code 1", GoTestFailure)
		m := w.Metrics()
		if m.Attempted != 3 || m.Rewritten != 3 || m.Executed != 1 || m.Missing != 0 || m.Verdict != "working" ||
			m.TokensAfter >= m.TokensBefore {
			t.Errorf("metrics: %+v", m)
		}
		w.Rtk("doctor", "--agent", "claude")
	})
}

func TestClaudeSeesTheEndOfALongFailure(t *testing.T) {
	eachClaudeSetting(t, func(t *testing.T, w *World) {
		if strings.Contains(w.Claude(model.Shell("make")).Results[0].Text, LastMakeError) {
			t.Error("Claude Code now shows the last error without rtk")
		}
		w.Rtk("init", "-g", "--agent", "claude")
		makeAll := model.Run("make")
		with := w.Claude([]model.Step{makeAll, Recall(""), makeAll, Recall(" --from 2000 --lines 50")}).Results
		shows(t, with[0], "Exit code 2", LastMakeError)
		original := strings.SplitAfter(w.Exec(nil, "make").Stdout, "\n")
		shows(t, with[1], strings.Join(original[:20], ""))
		shows(t, with[3], strings.TrimSpace(strings.Join(original[1999:2049], "")))
	})
}

func TestClaudeLeavesABackgroundServerRunning(t *testing.T) {
	eachClaudeSetting(t, func(t *testing.T, w *World) {
		w.Write("Makefile", w.Read("Makefile")+"probe:\n\t@sleep 0.5; rm -f server.log; sleep 0.5; "+
			"test -f server.log && echo alive && kill `cat server.pid` || echo gone\n")
		// The server never ends by itself, so a call that waited for it would time out.
		steps := []model.Step{
			model.Do(model.Call{Command: "make fixtures", Input: object{"timeout": 20000}}), model.Run("make probe"),
		}
		without := w.Claude(steps).Results
		w.Rtk("init", "-g", "--agent", "claude")
		with := w.Claude(steps).Results
		if with[0].Text != "started" || with[1].Text != without[1].Text {
			t.Errorf("without rtk: %+v\nwith: %+v", without, with)
		}
		if !strings.Contains(t.Name(), "sandbox") { // which ends a call's processes with the call
			shows(t, with[1], "alive")
		}
		if m := w.Metrics(); m.Executed != 2 {
			t.Errorf("the calls did not take the pipe form: %+v", m)
		}
	})
}

func TestClaudeSeesMoreThanAPreviewOfALargeSuccess(t *testing.T) {
	w := New(t)
	w.Sh(`seq -f 'the price of item %g is still unknown' 3000 >prices`)
	w.Rtk("init", "-g", "--agent", "claude")
	with := w.Claude([]model.Step{model.Run("grep -rn price prices"), Recall(" --grep 'item 1500 '")}).Results
	shows(t, with[0], "item 150 ", "rtk recall") // the preview ends near item 45
	shows(t, with[1], "1500:the price of item 1500 is still unknown")
	if strings.Contains(with[0].Text, "persisted-output") {
		t.Errorf("the result is inside Claude Code's wrapper:\n%.300s", with[0].Text)
	}
	if m := w.Metrics(); m.Attempted != 2 {
		t.Errorf("metrics: %+v", m)
	}
}

// A project's allow rules count only once it is trusted, and without rtk's two the pipe form would prompt.
func TestClaudeWithAProjectInstall(t *testing.T) {
	for trusted, executed := range map[bool]int{true: 1, false: 0} {
		w := New(t)
		w.Write("Makefile", "all:\n\t@echo built\n")
		w.Write(claudeSettings, `{"permissions":{"allow":["Bash(make:*)"]}}`)
		w.Write("~/.claude.json",
			asJSON(object{"projects": object{w.Project: object{"hasTrustDialogAccepted": trusted}}}))
		w.Rtk("init", "--agent", "claude")
		shows(t, w.Claude(model.Shell("make")).Results[0], "built")
		if m := w.Metrics(); m.Attempted != 1 || m.Executed != executed {
			t.Errorf("trusted %v: %+v", trusted, m)
		}
	}
}

func TestClaudeWithOnlyUpstreamsHook(t *testing.T) {
	w := New(t)
	w.Sample()
	w.Env = append(w.Env, "PATH="+w.Path("~/opt")+":"+systemPath)
	w.Write(claudeSettings, asJSON(object{
		"permissions": object{"allow": []string{"Bash(git status:*)"}, "deny": []string{"Bash(git log:*)"}},
		"hooks": object{
			"PreToolUse": []object{
				{"matcher": "Bash", "hooks": []object{{"type": "command", "command": "rtk hook claude"}}},
			},
		},
	}))
	w.Write("~/.profile", "") // the login shell must keep rtk on PATH
	results := w.Claude(model.Shell("git status", "git log")).Results
	shows(t, results[0], "## main")
	if results[0].IsError || strings.Contains(results[0].Text, `(use "git`) || !results[1].IsError {
		t.Errorf("want a compressed status and a denied log, got %+v", results)
	}
	if m := w.Metrics(); m.Rewritten != 1 || m.Executed != 1 || m.Verdict != "working" {
		t.Errorf("metrics: %+v", m)
	}
}

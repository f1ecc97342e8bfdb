//go:build e2e && linux

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
)

// OpenClaw is slow to start, so one conversation shows all, and takes the binary away itself.
func TestOpenClawPlugin(t *testing.T) {
	w := NewNamed(t, "Jo's home")
	w.Sample()
	w.SetUpOpenClaw(`tools: { exec: { mode: 'allowlist', backgroundMs: 120000 } },`)
	w.Write("report", "#!/bin/sh\nseq 1001 $1\necho \""+LastMakeError+"\"\nexit 1\n")
	w.Write("delete-rtk", "#!/bin/sh\nmv ~/opt/rtk ~/opt/away\n")
	allowInOpenClaw(w, object{"pattern": "ls"}, object{"pattern": "go"},
		object{"pattern": "cat"}, object{"pattern": "**/shop/*"}, object{"pattern": "**/rtk", "argPattern": "^recall "})
	w.Write("~/.config/go/env", strings.Join(w.Env, "\n")+"\n") // OpenClaw keeps some of Go's variables from commands
	w.Rtk("init", "-g", "--agent", "openclaw")

	served := append(model.Shell("ls -la", "go test -v ./...", "cat shop_test.go", "./report 16000"),
		Recall(" --grep 8000"), model.Run("./report 30000"))
	refused := model.Shell("git tag denied", "rtk git tag denied")
	unserved := model.Shell("./delete-rtk", "ls -la", "go test -v ./...")
	run := w.OpenClaw(append(append(served, refused...), unserved...))
	w.check(os.Rename(w.Path("~/opt/away"), w.Binary))

	results := run.Results
	showsWithout(t, results[0], "-rw-r--r--", "item11.txt", "Makefile")
	showsWithout(t, results[1], "=== RUN", GoTestFailure, "\n\n(Command exited with code 1)")
	shows(t, results[2], strings.TrimSpace(w.Read("shop_test.go")))
	showsWithout(t, results[3], "truncated", "1001\n", LastMakeError, "(Command exited with code 1)")
	showsWithout(t, results[3], "\n8000\n", "rtk recall")
	showsWithout(t, results[4], "exited with code", "8000")
	shows(t, results[5], "1001\n", "OpenClaw dropped the rest")
	shows(t, results[6], "denied")
	shows(t, results[7], "denied")
	if tags := w.Sh("git tag"); tags != "" {
		t.Errorf("a refused command made the tag %s", tags)
	}
	shows(t, results[9], "-rw-r--r--")
	shows(t, results[10], "=== RUN", GoTestFailure)

	if m := w.Metrics(); m.Attempted != len(served) || m.Rewritten != 3 || m.Missing != len(unserved) {
		t.Errorf("metrics: %+v", m)
	}
	if journal := w.Sh("cat ~/.local/share/rtk/journal/*.jsonl"); !strings.Contains(journal, `"limit":64000`) {
		t.Errorf("rtk was not told the model's limit:\n%s", journal)
	}
	doctor := w.Exec(nil, w.Binary, "doctor", "--json", "--agent", "openclaw").Stdout
	if gjson.Get(doctor, "agents.0.funnel.delivered").Int() != 3 {
		t.Errorf("doctor: %s", doctor)
	}
	near(t, "discover's calls", jsonOf(w, "discover").Get("total_commands").Int(), int64(len(served)+len(unserved)), 0)
	var input int64
	for _, r := range run.Requests {
		input += r.Tokens
	}
	budget := budgetOf(w, "openclaw")
	near(t, "requests", budget.Get("requests").Int(), int64(len(run.Requests)), 0)
	near(t, "input", budget.Get("input").Int(), input, 0.01)
	near(t, "explained", input-budget.Get("unexplained").Int(), input, 0.05)
}

// Doctor and the manual say that rtk saves nothing in these two. If one fails, OpenClaw has changed, and so must they.
func TestOpenClawPluginIsOutOfReach(t *testing.T) {
	const script = `return (await exec({command: "ls -la", yieldMs: 60000})).aggregated`
	fromScript := useTool("exec", object{"code": script, "title": "List"})
	for name, c := range map[string]struct {
		settings string
		play     func(*World, []model.Step) Run
		step     model.Step
	}{
		"agent exec": {"", (*World).OpenClawExec, model.Run("ls -la")},
		"Code Mode":  {"tools: { codeMode: true },", (*World).OpenClaw, fromScript},
	} {
		t.Run(name, func(t *testing.T) {
			w := New(t)
			w.SetUpOpenClaw(c.settings)
			w.Rtk("init", "-g", "--agent", "openclaw")
			shows(t, c.play(w, []model.Step{c.step}).Results[0], "drwxr-xr-x")
			if m := w.Metrics(); m.Attempted+m.Missing != 0 {
				t.Errorf("metrics: %+v", m)
			}
			if _, doctor := diagnose(w, "--agent", "openclaw"); !strings.Contains(doctor.Stdout, name) {
				t.Errorf("doctor: %s", doctor.Stdout)
			}
		})
	}
}

func allowInOpenClaw(w *World, entries ...object) {
	w.T.Helper()
	w.Write("~/approvals.json", asJSON(object{"version": 1, "agents": object{"main": object{"allowlist": entries}}}))
	set := w.OpenClawCommand("http://127.0.0.1", "approvals", "set", "--file", w.Path("~/approvals.json"))
	w.succeed("openclaw approvals set", set)
}

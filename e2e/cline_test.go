//go:build e2e && linux

package e2e

import (
	"os"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
)

func runCommands(lines ...string) model.Step {
	return useTool("run_commands", object{"commands": lines})
}

// nthCommand returns what the model was shown for one of a call's commands.
func nthCommand(call model.Result, n int) model.Result {
	entry := gjson.Get(call.Text, asJSON(n))
	return model.Result{Call: model.Call{Command: entry.Get("query").Str}, Text: entry.Get("result").Str}
}

func TestClinePlugin(t *testing.T) {
	w := NewNamed(t, "Jo's home")
	w.Sample()
	w.Rtk("init", "-g", "--agent", "cline")
	w.Write("report", "#!/bin/sh\nseq 1001 4000\necho \""+LastMakeError+"\" >&2\nexit 1\n")
	const commands = 7
	steps := []model.Step{
		runCommands("ls -la", "go test -v ./...", "cat shop_test.go", "RTK_DISABLED=1 ls -la", "make"),
		useTool("run_commands", object{"command": "git status"}), // not in the schema, but Cline takes it
		model.Run("./report"),
	}

	w.check(os.Rename(w.Binary, w.Binary+".away"))
	without := w.Cline(steps, "--act")
	w.check(os.Rename(w.Binary+".away", w.Binary))
	shows(t, nthCommand(without.Results[0], 0), "-rw-r--r--")
	if m := w.Metrics(); m.Missing != commands || m.Verdict != "binary-missing" {
		t.Errorf("with the binary away: %+v", m)
	}
	predicted := jsonOf(w, "discover")

	with := w.Cline(append(steps, Recall(" --from 1500 --lines 1")), "--act")
	several := with.Results[0]
	showsWithout(t, nthCommand(several, 0), "-rw-r--r--", "item11.txt", "Makefile")
	showsWithout(t, nthCommand(several, 1), "=== RUN", "[Command exited with code 1]\n", GoTestFailure)
	shows(t, nthCommand(several, 2), w.Read("shop_test.go"))
	shows(t, nthCommand(several, 3), "-rw-r--r--")
	showsWithout(t, nthCommand(several, 4), "rtk recall", LastMakeError) // Cline had dropped its middle
	shows(t, nthCommand(with.Results[1], 0), "## main\n")
	showsWithout(t, nthCommand(with.Results[2], 0), "[truncated", "1001\n", "[stderr]\n"+LastMakeError)
	shows(t, nthCommand(with.Results[3], 0), "2500\n")
	if got := gjson.Get(several.Text, "#.success").Raw; got != "[true,false,true,true,false]" {
		t.Errorf("the commands succeeded: %s", got)
	}
	checkAccounts(w, "cline", commands, predicted, without, with)
}

func TestClineKeepsItsRefusals(t *testing.T) {
	w := New(t)
	w.Sample()
	w.Rtk("init", "-g", "--agent", "cline")

	unapproved := w.Cline(model.Shell("touch made", "rtk touch made"), "--auto-approve", "false")
	shows(t, unapproved.Results[0], "requires approval")
	shows(t, unapproved.Results[1], "requires approval")

	// The line that rtk corrects must not hide its neighbour from plan mode's guard.
	planning := w.Cline([]model.Step{runCommands("rtk --version", "touch made"), model.Run("ls -la")}, "--plan")
	shows(t, planning.Results[0], "blocked in plan mode")
	showsWithout(t, planning.Results[1], "-rw-r--r--", "item11.txt")

	if _, err := os.Stat(w.Path("made")); err == nil {
		t.Error("a refused command ran")
	}
	if m := w.Metrics(); m.Attempted != 1 {
		t.Errorf("metrics: %+v", m)
	}
	if fault, out := diagnose(w, "--agent", "cline"); fault.Code != "" || out.Status != 0 {
		t.Errorf("doctor: %+v", out)
	}
}

// The hub is a process of Cline's that stays in the background, and runs its later sessions.
func TestClineSubagentInTheHubIsServed(t *testing.T) {
	w := New(t)
	w.Sample()
	w.Rtk("init", "-g", "--agent", "cline")
	w.Env = append(w.Env, "CLINE_SESSION_BACKEND_MODE=hub")
	binary := w.installed(clineProgram)
	w.succeed("cline hub start", w.Exec(nil, binary, "hub", "start"))
	defer w.Exec(nil, binary, "hub", "stop")

	run := w.Cline([]model.Step{model.Run("tr '\\0' ' ' </proc/$PPID/cmdline"), model.Do(model.Call{
		Tool: "spawn_agent", Input: object{"systemPrompt": "Help.", "task": model.SubagentTask},
		Subagent: []model.Step{runCommands("ls -la")},
	})}, "--act")
	shows(t, run.Results[0], "--cline-hub-daemon")
	showsWithout(t, run.Subagents[0][0], "-rw-r--r--", "item11.txt")
	funnel := jsonOf(w, "doctor", "--agent", "cline").Get("agents.0.funnel")
	if m := w.Metrics(); m.Attempted != 2 || funnel.Get("delivered").Int() != 1 {
		t.Errorf("metrics: %+v; doctor: %s", m, funnel)
	}
}

func TestClineTurnedOff(t *testing.T) {
	w := New(t)
	w.Sample()
	w.Rtk("init", "-g", "--agent", "cline")
	const settings = "~/.cline/data/settings/global-settings.json"
	w.Write(settings, asJSON(object{"disabledPlugins": []string{w.Path("~/.cline/plugins/rtk.ts")}}))
	shows(t, w.Cline(model.Shell("ls -la"), "--act").Results[0], "-rw-r--r--")
	if fault, out := diagnose(w, "--agent", "cline"); fault.Code != "plugin-disabled" {
		t.Errorf("doctor: %+v", out)
	}

	w.Write(settings, "{}")
	w.Env = append(w.Env, "RTK_DISABLED=1")
	shows(t, w.Cline(model.Shell("ls -la"), "--act").Results[0], "-rw-r--r--")
}

//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
	"github.com/rtk/rtk/internal/tokens"
)

func TestClaudeWithARaisedOutputLimit(t *testing.T) {
	w := New(t)
	w.Write("Makefile", "all:\n\t@cat prose\n")
	w.Sh(`seq 9000 | tr 0-9 a-j | paste -d' ' - - - - - - >prose`)
	w.Sh(`mkdir many; cd many; seq -f 'item%g' 1200 | xargs touch`)
	w.Write(claudeSettings, `{"bashOutputMaxChars":100000,"permissions":{"allow":["Bash(make:*)"]}}`)
	steps := model.Shell("make", "ls -la many")
	without := w.Claude(steps).Results
	w.Rtk("init", "-g", "--agent", "claude")
	with := w.Claude(steps).Results
	if len(without[0].Text) < 40_000 || with[0].Text != without[0].Text {
		t.Errorf("%d characters without rtk, %d with", len(without[0].Text), len(with[0].Text))
	}
	showsWithout(t, with[1], "rtk recall", "item1200", "item600")
	m := w.Metrics()
	saved := tokens.Count(without[1].Text) - tokens.Count(with[1].Text)
	near(t, "tokens saved", int64(m.TokensBefore-m.TokensAfter), saved, 0.02)
}

func TestClaudeWithALoweredOutputLimit(t *testing.T) {
	for _, settings := range []string{`{"bashOutputMaxChars":5000}`, `{"env":{"BASH_MAX_OUTPUT_LENGTH":"5000"}}`} {
		w := New(t)
		w.Sample()
		w.Sh(`seq -f 'the price of item %g is still unknown' 500 >prices`)
		w.Write(claudeSettings, settings)
		w.Rtk("init", "-g", "--agent", "claude")
		steps := model.Shell("make", "grep -rn price prices")
		with := w.Claude(steps, "--allowedTools", "Bash(make:*)").Results
		shows(t, with[0], LastMakeError, "rtk recall")
		showsWithout(t, with[1], "persisted-output", "rtk recall")
	}
}

func TestClaudeWithAMovedTemporaryFolder(t *testing.T) {
	w := New(t)
	w.Need("bwrap", "socat")
	w.Sample()
	w.Write(claudeSettings, `{"sandbox":{"enabled":true},"permissions":{"allow":["Bash(make:*)","Bash(printenv:*)"]}}`)
	w.Rtk("init", "-g", "--agent", "claude")
	w.Sh("mkdir /tmp/moved")
	terminal := w.Env
	w.Env = append(w.Env, "CLAUDE_CODE_TMPDIR=/tmp/moved")
	with := w.Claude([]model.Step{model.Run("make"), Recall(" --from 2000 --lines 1"), model.Run("printenv TMPDIR")})
	shows(t, with.Results[1], strings.Split(w.Exec(nil, "make").Stdout, "\n")[1999])
	shows(t, with.Results[2], "/tmp/moved/")
	w.Env = terminal
	if m := w.Metrics(); m.Executed != 1 || m.Missing != 0 {
		t.Errorf("metrics: %+v", m)
	}
}

func TestClaudeBehindLinks(t *testing.T) {
	w := New(t)
	w.Sample()
	w.Sh("ln -s shop ~/link")
	w.Project = w.Path("~/link")
	w.Env = append(w.Env, "PWD="+w.Project)
	w.Rtk("init", "--agent", "claude")
	w.Claude(model.Shell("ls -la"))
	w.Sh(`mkdir ~/disk; cd ~/.claude/projects; mv ./* ~/disk; ln -s ~/disk/* .`)
	funnel := jsonOf(w, "doctor", "--agent", "claude").Get("agents.0.funnel")
	if funnel.Get("shell_calls").Int() != 1 || funnel.Get("delivered").Int() != 1 {
		t.Errorf("funnel: %s", funnel)
	}
}

func TestCopilotWithARaisedOutputLimit(t *testing.T) {
	w := New(t)
	w.Write("Makefile", "all:\n\t@cat prose\n")
	w.Sh(`seq 9000 | tr 0-9 a-j | paste -d' ' - - - - - - >prose`)
	w.Env = append(w.Env, "COPILOT_LARGE_OUTPUT_THRESHOLD_BYTES=100000")
	w.Rtk("init", "-g", "--agent", "copilot")
	shows(t, w.Copilot(model.Shell("make"), "--allow-all-tools").Results[0], w.Read("prose"))
	if m := w.Metrics(); m.Attempted != 1 {
		t.Errorf("metrics: %+v", m)
	}
}

package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/decide"
	clauderules "github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/verbs"
	"github.com/rtk/rtk/rewrite"
)

// The statuses of `rtk rewrite`, which existing hooks and plugins depend on.
const (
	rewriteAllowed exitStatus = 0 // rewritten, and allow rules cover the line
	rewriteNone    exitStatus = 1
	rewriteDenied  exitStatus = 2
	rewriteAsk     exitStatus = 3 // rewritten, and the caller must judge it
)

type rewriteCmd struct {
	Line []string `arg:"" help:"The line. Several words are joined with spaces."`
}

func (c rewriteCmd) Run() error {
	line := strings.TrimPrefix(strings.Join(c.Line, " "), "-- ") // upstream's Pi extension sends it
	p := planRewrite(line)
	commands := p.Wrapped
	if len(commands) == 0 {
		commands = rewrite.Printers(line)
	}
	e := hook.Call{}.Offer(meter.Wrap, commands)
	e.Rewritten, e.Observable, e.Reason = p.rewritten(), len(p.Wrapped) > 0, p.reason.Offered(line)
	meter.Record(decide.Announced(e, p.Wrapped))
	if p.unreadable != nil {
		printError(p.unreadable)
	}
	if p.rewritten() {
		fmt.Print(p.Line)
	}
	if run.OnTerminal() { // a hook reads the line as it is, and the status
		p.tellPerson()
	}
	return p.status
}

// tellPerson ends the new line, or says why there is none.
func (p rewritePlan) tellPerson() {
	if p.rewritten() {
		fmt.Println()
		return
	}
	warnf("rtk: the line stays as it is: %s", p.reason.Words())
}

// A rewritePlan is what `rtk rewrite` does with a line, and why.
type rewritePlan struct {
	rewrite.Result
	status     exitStatus
	reason     decide.Reason
	decision   clauderules.Decision
	unreadable error // the permission rules could not be read
}

func (p rewritePlan) rewritten() bool { return p.status == rewriteAllowed || p.status == rewriteAsk }

// callerJudges reports a caller that says it is OpenClaw, which takes status 0 as
// leave to rewrite and not as approval. Under another agent the variable was only
// inherited, and there a hook would take 0 as approval.
func callerJudges() bool {
	saysSo := os.Getenv("RTK_REWRITE_HOST") == "openclaw"
	underAnother := cmp.Or(agents.Calling().Agent, "openclaw") != "openclaw"
	return saysSo && !underAnother && os.Getenv("CLAUDE_PROJECT_DIR") == ""
}

// planRewrite goes by Claude Code's rules whoever the caller is, since it cannot
// know, and since hooks written for rtk-ai/rtk expect that.
func planRewrite(line string) rewritePlan {
	rules, err := clauderules.Load(clauderules.Locate("."))
	if err != nil {
		return rewritePlan{status: rewriteNone, reason: decide.RulesUnreadable, unreadable: err}
	}
	p := rewritePlan{status: rewriteNone, decision: rules.Judge(line)}
	opts := rewrite.Options{Missing: func(name string) bool { return !verbs.OnPath(name) }}
	d := decide.On(decide.Call{Form: decide.Wrap, Line: line, Options: opts})
	because := func(why string) []rewrite.Skipped { return []rewrite.Skipped{{Text: line, Reason: why}} }
	switch verdict, fault := p.decision.Verdict, config.Current().Fault; {
	case verdict == clauderules.Deny:
		p.status, p.reason = rewriteDenied, decide.Denied
	case fault != nil:
		p.reason, p.Skipped = d.Reason, because(fault.Error())
	case d.Reason == decide.Disabled:
		p.reason, p.Skipped = d.Reason, because("RTK_DISABLED=1 is set")
	case rules.Unsandboxed(line):
		p.reason, p.Skipped = decide.Sandbox, because("behind rtk it would lose its exemption from the sandbox")
	case d.Line == line:
		p.reason, p.Result = d.Reason, d.Result
	case verdict == clauderules.Allow, verdict == clauderules.Unlisted && callerJudges():
		p.status, p.Result = rewriteAllowed, d.Result
	default:
		p.status, p.Result = rewriteAsk, d.Result
	}
	return p
}

package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/host"
	clauderules "github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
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
	meter.Record(meter.Event{
		Kind: meter.Offer, Route: meter.Wrap, Command: shrink.Main(commands).Name,
		Rewritten: p.rewritten(), Observable: len(p.Wrapped) > 0, Reason: p.reason,
	})
	if p.unreadable != nil {
		fmt.Fprintln(os.Stderr, "rtk:", p.unreadable)
	}
	if p.rewritten() {
		fmt.Print(p.Line)
	}
	return p.status
}

// A rewritePlan is what `rtk rewrite` does with a line, and why.
type rewritePlan struct {
	rewrite.Result
	status     exitStatus
	reason     string // for the journal
	decision   clauderules.Decision
	unreadable error // the permission rules could not be read
}

func (p rewritePlan) rewritten() bool { return p.status == rewriteAllowed || p.status == rewriteAsk }

// callerJudges reports a caller that says it is OpenClaw, which takes status 0 as
// leave to rewrite and not as approval. Under another agent the variable was only
// inherited, and there a hook would take 0 as approval.
func callerJudges() bool {
	return os.Getenv("RTK_REWRITE_HOST") == "openclaw" && host.Calling().Agent == "" && os.Getenv("CLAUDE_PROJECT_DIR") == ""
}

// planRewrite goes by Claude Code's rules whoever the caller is, since it cannot
// know, and since hooks written for rtk-ai/rtk expect that.
func planRewrite(line string) rewritePlan {
	rules, err := clauderules.Load(clauderules.Locate("."))
	if err != nil {
		return rewritePlan{status: rewriteNone, reason: "rules-unreadable", unreadable: err}
	}
	p := rewritePlan{status: rewriteNone, decision: rules.Judge(line)}
	switch {
	case p.decision.Verdict == clauderules.Deny:
		p.status, p.reason = rewriteDenied, "denied"
	case config.Current().Fault != nil:
		p.reason, p.Skipped = "disabled", []rewrite.Skipped{{Text: line, Reason: config.Current().Fault.Error()}}
	case host.Disabled():
		p.reason, p.Skipped = "disabled", []rewrite.Skipped{{Text: line, Reason: "RTK_DISABLED=1 is set"}}
	case rules.Unsandboxed(line):
		p.reason, p.Skipped = "sandbox", []rewrite.Skipped{{Text: line, Reason: "behind rtk it would lose its exemption from the sandbox"}}
	default:
		opts := filters.Rewrite("", "")
		opts.Missing = func(name string) bool { return !verbs.OnPath(name) }
		switch p.Result = rewrite.Wrap(line, opts); {
		case p.Line == line:
			p.reason = "not-in-table"
		case p.decision.Verdict == clauderules.Allow, p.decision.Verdict == clauderules.Unlisted && callerJudges():
			p.status = rewriteAllowed
		default:
			p.status = rewriteAsk
		}
	}
	return p
}

package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/agents"
	clauderules "github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/host/opencode"
	"github.com/rtk/rtk/internal/host/setup"
)

type hookCmd struct {
	Check  hookCheckCmd  `cmd:"" help:"Say whether rtk would change a command, and why. Nothing is run or counted."`
	Answer hookAnswerCmd `cmd:"" default:"withargs" hidden:""`
}

type hookAnswerCmd struct {
	Agent string   `arg:"" help:"The agent whose call is on stdin."`
	Rest  []string `arg:"" optional:"" passthrough:""`
}

// Run never fails: an agent takes a failing hook for a refusal.
func (c hookAnswerCmd) Run() error {
	if c.Agent == "opencode" && !slices.Equal(c.Rest, []string{setup.InstalledFlag}) {
		fmt.Println(opencode.Rewrite(c.Rest))
		return nil
	}
	if h, err := agents.Named(c.Agent); err == nil {
		hook.Serve(h, slices.Contains(c.Rest, setup.InstalledFlag), os.Stdin, os.Stdout)
	} else {
		agents.LetThrough(c.Agent, os.Stdout)
	}
	return nil
}

type hookCheckCmd struct {
	Agent string   `placeholder:"NAME" help:"Accepted for rtk-ai/rtk. The answer is the same for every agent."`
	Line  []string `arg:"" passthrough:"partial" help:"The command. Several words are joined with spaces."`
}

// Run prints only the rewritten line on stdout, where scripts look for it.
func (c hookCheckCmd) Run() error {
	if _, known := agents.NotSupported(c.Agent); c.Agent != "" && !known {
		if _, err := agents.Named(c.Agent); err != nil {
			return usageError{err}
		}
	}
	line := strings.Join(c.Line, " ")
	p := planRewrite(line)
	if p.rewritten() {
		fmt.Println(p.Line)
	} else {
		warnf("No rewrite for: %s", line)
	}
	for _, reason := range p.explain() {
		warnf("  %s", reason)
	}
	if !p.rewritten() {
		return rewriteNone
	}
	return nil
}

func (p rewritePlan) explain() (reasons []string) {
	for _, c := range p.Wrapped {
		reasons = append(reasons, fmt.Sprintf("%s: compressed as %s", c.Name, c.Tool))
	}
	for _, s := range p.Skipped {
		reasons = append(reasons, fmt.Sprintf("%s: left as it is, because %s", s.Text, s.Reason))
	}
	why := "nothing changes"
	switch d := p.decision; {
	case p.unreadable != nil:
		why = p.unreadable.Error()
	case d.Verdict == clauderules.Deny || d.Verdict == clauderules.Ask && p.rewritten():
		why = fmt.Sprintf("the %s rule %s in %s matches", d.Verdict, d.Rule, d.File)
	case p.status == rewriteAllowed:
		why = "allow rules cover every command"
	case p.status == rewriteAsk:
		why = "no rule allows the line, so the caller must judge it"
	}
	return append(reasons, fmt.Sprintf("rtk rewrite exits %d: %s", int(p.status), why))
}

package main

import (
	"fmt"
	"strings"

	"github.com/rtk/rtk/internal/aside"
	"github.com/rtk/rtk/internal/budget"
	"github.com/rtk/rtk/internal/discover"
	"github.com/rtk/rtk/internal/doctor"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/screen"
	"github.com/rtk/rtk/internal/tokens"
)

type budgetCmd struct {
	Agent   string `placeholder:"A" help:"Only this agent. By default, each that has a history."`
	Since   since  `placeholder:"D" help:"Only the last 7d, 12h or 30m, or from a date such as 2026-01-31."`
	Session string `placeholder:"ID" help:"Only this conversation and its subagents. The start of an ID is enough."`
	JSON    bool   `xor:"mode" help:"Print JSON."`

	Apply  bool     `xor:"mode" help:"Stop sending the tools and skills that are never used. It asks first."`
	Undo   bool     `xor:"mode" help:"Undo what --apply changed."`
	Yes    bool     `short:"y" help:"With --apply, do not ask."`
	Keep   []string `placeholder:"NAME" help:"With --apply, spare this tool, toolset or skill."`
	DryRun bool     `help:"With --apply or --undo, show the changes, and make none."`

	MinConversations *int `placeholder:"N" help:"With --apply, skip an agent with fewer. By default, 10."`
}

// budgets is the JSON form. Scripts read it, so keys may be added but not changed.
type budgets struct {
	Encoding string          `json:"encoding"`
	Agents   []budget.Report `json:"agents"`
	LookedIn []string        `json:"looked_in"`
	Skipped  int             `json:"skipped"`
}

func (c budgetCmd) Run() error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	hosts, err := namedOrAll(c.Agent)
	switch {
	case err != nil:
		return err
	case !c.Apply && !c.Undo:
		return c.report(hosts)
	case len(trimmers(hosts)) == 0:
		return cannotTrim(hosts[0])
	case c.Undo:
		return c.undo(trimmers(hosts))
	}
	return c.apply(trimmers(hosts))
}

func (c budgetCmd) checkFlags() error {
	changes := c.Apply || c.Undo
	switch {
	case !c.Apply && (len(c.Keep) > 0 || c.MinConversations != nil):
		return usagef("--keep and --min-conversations need --apply")
	case !changes && (c.Yes || c.DryRun):
		return usagef("--yes and --dry-run need --apply or --undo")
	case changes && c.Session != "":
		return usagef("--session is only for the report: settings hold for every conversation")
	case c.rule().MinConversations < 1:
		return usagef("--min-conversations must be 1 or more")
	}
	return nil
}

// readHistory is the part of a report that needs no replay of the agent's commands.
func (c budgetCmd) readHistory(h host.Host) budget.Report {
	log := h.History()
	progress := screen.NewProgress("Reading "+h.Title()+"'s history", sizeOf(log))
	defer progress.Done()
	return budget.Read(log, budget.Filter{Since: c.Since.start}, progress.Add)
}

func (c budgetCmd) report(hosts []host.Host) error {
	all := budgets{Encoding: tokens.Encoding, Agents: []budget.Report{}}
	for _, h := range hosts {
		r := c.read(h)
		all.LookedIn = append(all.LookedIn, r.History)
		all.Skipped += r.Skipped
		if r.Requests > 0 {
			all.Agents = append(all.Agents, r)
		}
	}
	filtered := c.Session != "" || !c.Since.start.IsZero()
	return printReport(c.JSON, all, all.text(hosts, filtered))
}

func (c budgetCmd) read(h host.Host) budget.Report {
	log := h.History()
	progress := screen.NewProgress("Reading "+h.Title()+"'s history", 2*sizeOf(log)) // it is read twice
	defer progress.Done()
	r := budget.Read(log, budget.Filter{Since: c.Since.start, Session: c.Session}, progress.Add)
	r.Agent, r.Title = h.Name(), h.Title()
	if r.Requests == 0 {
		return r
	}
	missed := discover.Read([]host.Host{h}, discover.Filter{Since: c.Since.start, Session: c.Session}, progress.Add)
	savings := budget.Savings{Saved: c.saved(h), Missed: missed.Saved}
	for _, m := range missed.Missed {
		savings.MissedCommands = append(savings.MissedCommands, m.Command)
	}
	t, canTrim := h.(trimmer)
	if canTrim {
		r.SetAside = setAside(t, r)
	}
	r.Complete(savings, log.Advice)
	if canTrim {
		adviseApply(r)
	}
	return r
}

// setAside returns what is set aside in the agent. A bad record is no reason to withhold the rest of the report.
func setAside(h trimmer, r budget.Report) *budget.Aside {
	record, err := aside.Load(h.Name(), r.History)
	if err != nil {
		printError(err)
	}
	if record.Blank() {
		return nil
	}
	return record.InForce(h, everywhere(h)).Status(r)
}

// adviseApply points to --apply in the levers that it pulls.
func adviseApply(r budget.Report) {
	advice := fmt.Sprintf("Run `rtk budget --apply --agent %s`. It shows what it would leave out of "+
		"the requests, and asks first.", r.Agent)
	if r.Sessions < defaultMinConversations {
		advice += fmt.Sprintf(" It waits for %d conversations; to go by fewer, add `--min-conversations %d`.",
			defaultMinConversations, r.Sessions)
	}
	for i, l := range r.Levers {
		if l.Kind == string(host.Tools) || l.Kind == string(host.Skills) {
			r.Levers[i].Advice, r.Levers[i].ByHand = advice, l.Advice
		}
	}
}

// saved returns what rtk saved. The journal is summed by day and not by session,
// so a session gets its share by the bytes that were saved in it.
func (c budgetCmd) saved(h host.Host) int64 {
	journal := meter.Read(doctor.Filter(h.Name(), workingDir(), c.Since.start))
	saved := journal.Saved() + journal.TokensOverhead
	if c.Session == "" {
		return saved
	}
	var part, whole float64
	meter.Events(c.Since.start, 0, func(e meter.Event) {
		if e.Agent == h.Name() {
			bytes := float64(min(e.BytesBefore, max(int64(e.Limit), e.BytesAfter)) - e.BytesAfter)
			whole += bytes
			if strings.HasPrefix(e.Session, c.Session) {
				part += bytes
			}
		}
	})
	return int64(float64(saved) * part / max(whole, 1))
}

package main

import (
	"strings"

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
	JSON    bool   `help:"Print JSON."`
}

// budgets is the JSON form. Scripts read it, so keys may be added but not changed.
type budgets struct {
	Encoding string          `json:"encoding"`
	Agents   []budget.Report `json:"agents"`
	LookedIn []string        `json:"looked_in"`
	Skipped  int             `json:"skipped"`
}

func (c budgetCmd) Run() error {
	hosts, err := namedOrAll(c.Agent)
	if err != nil {
		return err
	}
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
	return printReport(c.JSON, all, all.text(filtered))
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
	r.Complete(savings, log.Advice)
	return r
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

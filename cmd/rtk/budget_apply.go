package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/aside"
	"github.com/rtk/rtk/internal/budget"
	"github.com/rtk/rtk/internal/host"
)

// defaultMinConversations is the least history from which rtk concludes that something is not needed.
const defaultMinConversations = 10

// A trimmer is an agent in which tools and skills can be set aside.
type trimmer interface {
	host.Host
	host.Trimmer
}

func trimmers(hosts []host.Host) (all []trimmer) {
	for _, h := range hosts {
		if t, ok := h.(trimmer); ok {
			all = append(all, t)
		}
	}
	return all
}

// everywhere is the setup of the settings that hold in all of the user's projects.
func everywhere(h host.Host) host.Setup { return initCmd{Global: true, Agent: h.Name()}.where() }

func cannotTrim(h host.Host) error {
	var titles []string
	for _, t := range trimmers(agents.All()) {
		titles = append(titles, t.Title())
	}
	return fmt.Errorf("--apply and --undo do not work for %s, only for %s",
		h.Title(), english.WordSeries(titles, "and"))
}

// A candidate is an agent with what its history says.
type candidate struct {
	trimmer
	report   budget.Report
	findings []budget.Finding
}

func (c budgetCmd) rule() aside.Rule {
	rule := aside.Rule{MinConversations: defaultMinConversations, Keep: c.Keep}
	if c.MinConversations != nil {
		rule.MinConversations = *c.MinConversations
	}
	return rule
}

// apply works on each agent that has enough of a history, and fails if none has.
func (c budgetCmd) apply(hosts []trimmer) error {
	var enough []candidate
	var refusals []error
	for _, h := range hosts {
		r := c.readHistory(h)
		switch least := c.rule().MinConversations; {
		case r.Sessions >= least:
			enough = append(enough, candidate{h, r, r.Findings()})
		case r.Sessions > 0 || len(hosts) == 1:
			refusals = append(refusals, tooFewConversations(h, r.Sessions, least))
		}
	}
	if len(enough) == 0 && len(refusals) == 0 {
		return errors.New("nothing was changed: rtk needs past conversations to tell what is unused, " +
			"and found none. Use your agent for a while, then run this again")
	}
	if len(enough) == 0 {
		return errors.Join(refusals...)
	}
	if err := checkKept(c.Keep, enough); err != nil {
		return err
	}
	for _, refusal := range refusals {
		say(paragraph(refusal.Error() + "."))
	}
	var errs []error
	for _, agent := range enough {
		if err := c.applyTo(agent); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", agent.Title(), err))
		}
	}
	return errors.Join(errs...)
}

func tooFewConversations(h host.Host, found, least int) error {
	next := "Use it for a while, then run this again"
	if found > 0 {
		next += fmt.Sprintf(", or add `--min-conversations %d`", found)
	}
	return fmt.Errorf("%s: nothing was changed. Its history has %s, and rtk needs %d to tell what is never used. %s",
		h.Title(), counted(found, "conversation"), least, next)
}

// checkKept refuses a name that matches nothing, since a typing error would take away what was meant to stay.
func checkKept(names []string, candidates []candidate) error {
	var known []host.Group
	for _, agent := range candidates {
		for _, f := range agent.findings {
			known = append(known, f.Group)
		}
		record, _ := aside.Load(agent.Name(), agent.report.History) // applyTo reports a bad one
		for _, o := range record.InForce(agent, everywhere(agent)).Groups {
			if i := slices.IndexFunc(names, func(name string) bool { return aside.Names(o.Group, name) }); i >= 0 {
				return fmt.Errorf("--keep %s: %s has it set aside already; run `rtk budget --undo` first",
					names[i], agent.Title())
			}
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(known, func(g host.Group) bool { return aside.Names(g, name) }) {
			return usagef("--keep %s: no tool or skill has that name; `rtk budget --apply --dry-run` lists them", name)
		}
	}
	return nil
}

func (c budgetCmd) applyTo(agent candidate) error {
	record, err := aside.Load(agent.Name(), agent.report.History)
	if err != nil {
		return err
	}
	where := everywhere(agent)
	offers, err := agent.Offers(where, c.rule().Divide(agent.findings))
	if err != nil {
		return err
	}
	var trim host.Trim
	if len(offers) > 0 {
		trim, err = agent.SetAside(where, offers)
	}
	if err != nil {
		return err
	}
	if len(trim.Changes) == 0 || aside.Saving(offers, trim.Overhead) <= 0 {
		say(nothingToSetAside(agent, record, c.rule()))
		return nil
	}
	say(proposalText(agent, offers, trim.Overhead, c.rule()))
	if c.DryRun {
		return preview(agent, trim.Plan)
	}
	if err := trim.Check(); err != nil {
		return err
	}
	if agreed, err := c.agreed(agent); !agreed {
		return err
	}
	if trim.Receipt != nil {
		trim.Receipt.Launcher = where.Launcher
	}
	if record.Blank() {
		record.Before = agent.report.Opening(time.Time{}, time.Time{})
	}
	warning, err := record.Apply(agent, trim, offers)
	if err != nil {
		return err
	}
	say(appliedText(agent, trim, warning))
	return nil
}

func (c budgetCmd) agreed(h host.Host) (bool, error) {
	if c.Yes {
		return true, nil
	}
	if !canAsk() {
		return false, errors.New("nothing was changed, since there is no terminal to ask on; add --yes to agree")
	}
	say("Set these aside in " + h.Title() + "? [y/N] ")
	if !answeredYes(false) {
		sayf("Nothing was changed.")
		return false, nil
	}
	return true, nil
}

package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/doctor"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/setup"
)

type initCmd struct {
	Global    bool   `short:"g" help:"For all your projects. Without it, only for this one."`
	Agent     string `placeholder:"NAME" help:"Only this agent. By default, each that is found on this machine."`
	Show      bool   `xor:"show-dry,show-undo" help:"Say where rtk is set up, and change nothing."`
	DryRun    bool   `xor:"show-dry" help:"Show the changes, and make none."`
	Uninstall bool   `xor:"show-undo" help:"Remove rtk from the agents, and restore what it replaced."`
	AutoPatch bool   `xor:"patch" help:"Do not ask before setting up several agents."`
	NoPatch   bool   `xor:"patch" help:"The same as --dry-run."`

	// Upstream's other flags.
	Codex          bool `hidden:""`
	Copilot        bool `hidden:""`
	Gemini         bool `hidden:""`
	Opencode       bool `hidden:""`
	HookOnly       bool `hidden:"" xor:"text"`
	ClaudeMd       bool `hidden:"" xor:"text"`
	TrustFilters   bool `hidden:"" xor:"trust"`
	NoTrustFilters bool `hidden:"" xor:"trust"`

	summary *initSummary
}

// Run sets up each agent that a flag names, or else those that are found.
func (c initCmd) Run() error {
	if c.ClaudeMd {
		return usagef("--claude-md is not offered: instructions in CLAUDE.md cost tokens, and the model may " +
			"ignore them. Run `rtk init` without it")
	}
	if u, ok := agents.NotSupported(c.Agent); ok {
		if c.Uninstall {
			nameLeftovers(c.Agent)
			return fmt.Errorf("%s is not supported, so nothing was removed", u.Title)
		}
		return fmt.Errorf("%s is not supported, so nothing was written: %s "+
			"(see `rtk init --help` for the supported agents)", u.Title, u.Why)
	}
	if c.TrustFilters {
		sayf("--trust-filters does nothing here. Read .rtk/filters.toml, then run `rtk trust`.")
	}
	c.summary = new(initSummary)
	var errs []error
	for _, agent := range c.named() {
		one := c
		one.Agent = agent
		errs = append(errs, one.run())
	}
	say(c.summaryText())
	return errors.Join(errs...)
}

// named returns the agents that the flags name, or one empty name if they name none.
func (c initCmd) named() []string {
	flags := map[string]bool{"codex": c.Codex, "copilot": c.Copilot, "gemini": c.Gemini, "opencode": c.Opencode}
	maps.DeleteFunc(flags, func(_ string, given bool) bool { return !given })
	if c.Agent != "" || len(flags) == 0 {
		flags[c.Agent] = true
	}
	return slices.Sorted(maps.Keys(flags))
}

func (c initCmd) run() error {
	hosts, err := c.hosts()
	if err != nil {
		return err
	}
	change := c.change
	if c.Uninstall {
		change = c.uninstall
	}
	where := c.where()
	var errs []error
	for _, h := range hosts {
		if c.Show {
			show(h)
			continue
		}
		switch err := change(h, where); {
		case err == nil:
		case errors.Is(err, host.ErrNoLocal) && c.Uninstall:
			c.summary.unchanged = append(c.summary.unchanged, h.Title())
		case errors.Is(err, host.ErrNoLocal) && len(hosts) > 1:
			c.summary.onlyGlobal = append(c.summary.onlyGlobal, h.Title())
		case errors.Is(err, host.ErrNoLocal):
			errs = append(errs, errors.New(onlyGlobalText(h.Title(), c.Agent)))
		case errors.Is(err, host.ErrNotOnWindows) && len(hosts) > 1:
			c.summary.notOnWindows = append(c.summary.notOnWindows, h.Title())
		case c.Uninstall:
			errs = append(errs, fmt.Errorf("could not be removed from %s: %w", h.Title(), err))
		default:
			errs = append(errs, fmt.Errorf("could not be set up in %s: %w", h.Title(), err))
		}
	}
	if c.Uninstall {
		nameLeftovers(c.Agent)
		c.summary.noteWhatStays(hosts, c.previews())
	}
	return errors.Join(errs...)
}

func (c initCmd) previews() bool { return c.DryRun || c.NoPatch }

func (c initCmd) where() host.Setup {
	s := host.Setup{Global: c.Global, Named: c.Agent != "", Dir: workingDir()}
	var isLauncher bool
	s.Binary, isLauncher = setup.LastingPath(host.Binary(), versionLine())
	if isLauncher {
		s.Launcher = s.Binary
	}
	return s
}

// nameLeftovers says what goes on starting rtk after an uninstall. It is not removed,
// since an uninstall gives back what was there before the install.
func nameLeftovers(agent string) {
	for _, l := range agents.Leftovers(agent, workingDir()) {
		sayf("%s: a hook or plugin that this rtk did not install still starts rtk:", l.Title)
		sayf("  %s", l.File)
		if l.Call == "" {
			sayf("  To stop it, remove rtk's entry there.")
		} else {
			sayf("  To stop it, remove the entry with `%s`, or the file if it holds nothing else.", l.Call)
		}
	}
}

// hosts returns the agents to work on, and asks before setting up several.
func (c initCmd) hosts() ([]host.Host, error) {
	hosts, err := chosenHosts(c.Agent)
	if c.Agent != "" || c.Show || c.Uninstall {
		return hosts, err
	}
	if !hosts[0].Detected() {
		say(paragraph("Found no coding agent on this machine, so assuming " + hosts[0].Title() + ". " +
			"For another, use --agent; `rtk init --help` lists them."))
		return hosts, nil
	}
	var titles []string
	for _, h := range hosts {
		titles = append(titles, h.Title())
	}
	say(paragraph("Found " + series(titles) + "."))
	if len(hosts) == 1 || c.AutoPatch || c.previews() || !canAsk() {
		return hosts, nil
	}
	where := c.where()
	return slices.DeleteFunc(hosts, func(h host.Host) bool { return declined(h, where) }), nil
}

// declined asks whether to set up an agent, unless that cannot be done anyway.
func declined(h host.Host, where host.Setup) bool {
	if _, err := h.Install(where); errors.Is(err, host.ErrNoLocal) || h.Unserved() != nil {
		return false
	}
	fmt.Printf("Set up %s? [Y/n] ", h.Title())
	return !answeredYes(true)
}

func (c initCmd) plan(h host.Host, where host.Setup) (host.Plan, error) {
	if c.Uninstall {
		return h.Uninstall(where)
	}
	if err := h.Unserved(); err != nil {
		return host.Plan{}, fmt.Errorf("nothing was written, since %w", err)
	}
	if strings.Contains(filepath.ToSlash(where.Binary), "/go-build") {
		return host.Plan{}, errors.New("a hook cannot use the temporary binary of `go run`; " +
			"install rtk first, as with `make install`")
	}
	return h.Install(where)
}

func (c initCmd) change(h host.Host, where host.Setup) error {
	plan, err := c.plan(h, where)
	if err != nil {
		return err
	}
	if c.previews() {
		c.summary.add(h, plan, where)
		return preview(h, plan)
	}
	plan.Receipt.Launcher = where.Launcher
	warning, err := plan.Apply()
	if err != nil {
		return err
	}
	c.summary.add(h, plan, where)
	if len(plan.Changes) > 0 {
		describe(h, host.Plan{Changes: plan.Changes, Notes: plan.Notes}) // the summary has the next steps
	}
	if warning != nil {
		say(hanging("  ", warning.Error()))
	}
	if !c.Uninstall {
		c.summary.addFaults(h, doctor.Faults(h, where.Dir))
	}
	return nil
}

package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/doctor"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/setup"
)

type initCmd struct {
	Global    bool   `short:"g" help:"For all your projects. Otherwise for this one, in a file of your own."`
	Agent     string `placeholder:"A" help:"Only this agent. By default, each that is found."`
	Show      bool   `xor:"show-dry,show-undo" help:"Say what is installed, and whether it can fire."`
	DryRun    bool   `xor:"show-dry" help:"Show the changes, and make none."`
	Uninstall bool   `xor:"show-undo" help:"Remove rtk's entries, and restore what they replaced."`
	AutoPatch bool   `xor:"patch" help:"Never ask."`
	NoPatch   bool   `xor:"patch" help:"Show the changes for you to make, as --dry-run does."`

	// Upstream's other flags.
	Codex          bool `hidden:""`
	Copilot        bool `hidden:""`
	Gemini         bool `hidden:""`
	Opencode       bool `hidden:""`
	HookOnly       bool `hidden:"" xor:"text"`
	ClaudeMd       bool `hidden:"" xor:"text"`
	TrustFilters   bool `hidden:"" xor:"trust"`
	NoTrustFilters bool `hidden:"" xor:"trust"`
}

// Run sets up each agent that a flag names, or else those that are found.
func (c initCmd) Run() error {
	if c.ClaudeMd {
		return usagef("--claude-md is not offered, since prompt text costs tokens and cannot be proved to fire: " +
			"run `rtk init` without it")
	}
	if u, ok := agents.NotSupported(c.Agent); ok {
		if c.Uninstall {
			nameLeftovers(c.Agent)
			return fmt.Errorf("%s is not supported, so nothing was removed", u.Title)
		}
		return fmt.Errorf("%s is not supported, so nothing was written: %s", u.Title, u.Why)
	}
	if c.TrustFilters {
		sayf("init trusts no filters: read .rtk/filters.toml, then run `rtk trust`.")
	}
	var errs []error
	named := map[string]bool{"codex": c.Codex, "copilot": c.Copilot, "gemini": c.Gemini, "opencode": c.Opencode}
	named[c.Agent] = c.Agent != ""
	for _, agent := range slices.Sorted(maps.Keys(named)) {
		if named[agent] {
			c.Agent = agent
			errs = append(errs, c.run())
		}
	}
	if len(errs) == 0 {
		return c.run()
	}
	return errors.Join(errs...)
}

func (c initCmd) run() error {
	hosts, err := c.hosts()
	if err != nil {
		return err
	}
	where := c.where()
	var errs []error
	for _, h := range hosts {
		if c.Show {
			show(h)
			continue
		}
		change := c.change
		if c.Uninstall {
			change = c.uninstall
		}
		switch err := change(h, where); {
		case errors.Is(err, host.ErrNoLocal) && (len(hosts) > 1 || c.Uninstall):
			sayf("%s: left alone, since %v", h.Title(), err)
		case errors.Is(err, host.ErrNotOnWindows) && len(hosts) > 1:
			say(paragraph(fmt.Sprintf("%s: %v.", h.Title(), err)))
		case err != nil:
			errs = append(errs, fmt.Errorf("%s: %w", h.Title(), err))
		}
	}
	if c.Uninstall {
		nameLeftovers(c.Agent)
	} else if !c.Show && host.VersionFolder(where.Binary) != "" {
		say(paragraph("This rtk is in the folder of one version, and no link or launcher starts it from " +
			"everywhere. Run `rtk init` again after each upgrade."))
	}
	return errors.Join(errs...)
}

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
	var titles []string
	for _, h := range hosts {
		titles = append(titles, h.Title())
	}
	if !hosts[0].Detected() {
		sayf("Found no agent, so taking %s.", titles[0])
		return hosts, nil
	}
	sayf("Found %s.", strings.Join(titles, ", "))
	if len(hosts) == 1 || c.AutoPatch || c.NoPatch || c.DryRun || !canAsk() {
		return hosts, nil
	}
	var chosen []host.Host
	for _, h := range hosts {
		if h.Unserved() != nil { // there is nothing to ask, only something to say
			chosen = append(chosen, h)
			continue
		}
		fmt.Printf("Set up %s? [Y/n] ", h.Title())
		if answeredYes(true) {
			chosen = append(chosen, h)
		}
	}
	return chosen, nil
}

func (c initCmd) change(h host.Host, where host.Setup) error {
	planner, nothing := h.Install, "already set up"
	if c.Uninstall {
		planner, nothing = h.Uninstall, "nothing of rtk's to remove"
		if !c.Global {
			nothing += " here; a global install may need -g"
		}
	}
	if err := h.Unserved(); err != nil && !c.Uninstall {
		return fmt.Errorf("nothing was written, since %w", err)
	}
	if !c.Uninstall && strings.Contains(filepath.ToSlash(where.Binary), "/go-build") {
		return errors.New("a hook cannot use the temporary binary of `go run`; " +
			"install rtk first, as with `make install`")
	}
	plan, err := planner(where)
	if err != nil {
		return err
	}
	if len(plan.Changes) == 0 {
		sayf("%s: %s.", h.Title(), nothing)
	}
	if c.DryRun || c.NoPatch {
		return preview(h, plan)
	}
	plan.Receipt.Launcher = where.Launcher
	warning, err := plan.Apply()
	if err != nil {
		return err
	}
	if len(plan.Changes) > 0 {
		describe(h, plan)
	}
	if warning != nil {
		say(hanging("  ", warning.Error()))
	}
	if !c.Uninstall {
		said := func(f hookcheck.Fault) bool { return strings.Contains(strings.Join(plan.Next, " "), f.Remedy) }
		say(faultsText("It cannot fire yet", slices.DeleteFunc(doctor.Faults(h, where.Dir), said)))
	}
	return nil
}

func preview(h host.Host, plan host.Plan) error {
	for _, change := range plan.Changes {
		sayf("%s: would change %s", h.Title(), change.Path)
		say(change.Diff())
	}
	return plan.Check()
}

func describe(h host.Host, plan host.Plan) {
	sayf("%s:", h.Title())
	for _, c := range plan.Changes {
		sayf("%s", changeText(c))
	}
	for _, note := range plan.Notes {
		say(hanging("  ", note))
	}
	if len(plan.Next) > 0 {
		const then = " After its next shell command, `rtk doctor` shows whether rtk fired."
		say(hanging("  Next: ", strings.Join(plan.Next, " ")+then))
	}
}

func changeText(c edit.Change) string {
	switch {
	case c.Before == nil:
		return "  Wrote " + c.Path
	case c.After == nil:
		return "  Removed " + c.Path
	case c.Backup:
		return "  Changed " + c.Path + ", with a backup beside it"
	}
	return "  Changed " + c.Path
}

func show(h host.Host) {
	hooks := h.Inspect(workingDir()).Hooks
	if len(hooks) == 0 {
		sayf("%s: no hook of rtk's is in force", h.Title())
	}
	for _, hook := range hooks {
		if hook.Binary == "" {
			sayf("%s: upstream rtk's hook in %s", h.Title(), hook.File)
		} else {
			sayf("%s: installed in %s, starting %s", h.Title(), hook.File, hook.Binary)
		}
	}
	say(faultsText("The hook cannot fire", doctor.Faults(h, workingDir())))
}

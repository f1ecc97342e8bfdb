package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/doctor"
	"github.com/rtk/rtk/internal/host"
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
		return fmt.Errorf("%s is not supported, so nothing was written: %s", u.Title, u.Why)
	}
	if c.TrustFilters {
		fmt.Println("init trusts no filters: read .rtk/filters.toml, then run `rtk trust`.")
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
	var errs []error
	for _, h := range hosts {
		if c.Show {
			show(h)
			continue
		}
		switch err := c.change(h); {
		case errors.Is(err, host.ErrNoLocal) && (len(hosts) > 1 || c.Uninstall):
			fmt.Printf("%s: left alone, since %v\n", h.Title(), err)
		case err != nil:
			errs = append(errs, fmt.Errorf("%s: %w", h.Title(), err))
		}
	}
	return errors.Join(errs...)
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
		fmt.Printf("Found no agent, so taking %s.\n", titles[0])
		return hosts, nil
	}
	fmt.Printf("Found %s.\n", strings.Join(titles, ", "))
	if len(hosts) == 1 || c.AutoPatch || c.NoPatch || c.DryRun || !canAsk() {
		return hosts, nil
	}
	var chosen []host.Host
	for _, h := range hosts {
		fmt.Printf("Set up %s? [Y/n] ", h.Title())
		if answeredYes(true) {
			chosen = append(chosen, h)
		}
	}
	return chosen, nil
}

func (c initCmd) change(h host.Host) error {
	setup := host.Setup{Global: c.Global, Named: c.Agent != "", Dir: workingDir(), Binary: host.Binary()}
	planner, nothing := h.Install, "already set up"
	if c.Uninstall {
		planner, nothing = h.Uninstall, "nothing of rtk's to remove"
		if !c.Global {
			nothing += " here; a global install may need -g"
		}
	}
	if !c.Uninstall && strings.Contains(setup.Binary, "/go-build") {
		return errors.New("a hook cannot use the temporary binary of `go run`; " +
			"install rtk first, as with `make install`")
	}
	plan, err := planner(setup)
	if err != nil {
		return err
	}
	if len(plan.Changes) == 0 {
		fmt.Printf("%s: %s.\n", h.Title(), nothing)
	}
	if c.DryRun || c.NoPatch {
		return preview(h, plan)
	}
	warning, err := plan.Apply()
	if err != nil {
		return err
	}
	if len(plan.Changes) > 0 {
		describe(h, plan)
	}
	if warning != nil {
		fmt.Print(hanging("  ", warning.Error()))
	}
	if !c.Uninstall {
		said := func(f hookcheck.Fault) bool { return strings.Contains(strings.Join(plan.Next, " "), f.Remedy) }
		fmt.Print(faultsText("It cannot fire yet", slices.DeleteFunc(doctor.Faults(h, setup.Dir), said)))
	}
	return nil
}

func preview(h host.Host, plan host.Plan) error {
	for _, change := range plan.Changes {
		fmt.Printf("%s: would change %s\n%s", h.Title(), change.Path, change.Diff())
	}
	return plan.Check()
}

func describe(h host.Host, plan host.Plan) {
	fmt.Printf("%s:\n", h.Title())
	for _, c := range plan.Changes {
		switch {
		case c.Before == nil:
			fmt.Printf("  Wrote %s\n", c.Path)
		case c.After == nil:
			fmt.Printf("  Removed %s\n", c.Path)
		case c.Backup:
			fmt.Printf("  Changed %s, with a backup beside it\n", c.Path)
		default:
			fmt.Printf("  Changed %s\n", c.Path)
		}
	}
	for _, note := range plan.Notes {
		fmt.Print(hanging("  ", note))
	}
	if len(plan.Next) > 0 {
		const then = " After its next shell command, `rtk doctor` shows whether rtk fired."
		fmt.Print(hanging("  Next: ", strings.Join(plan.Next, " ")+then))
	}
}

func show(h host.Host) {
	hooks := h.Inspect(workingDir()).Hooks
	if len(hooks) == 0 {
		fmt.Printf("%s: no hook of rtk's is in force\n", h.Title())
	}
	for _, hook := range hooks {
		if hook.Binary == "" {
			fmt.Printf("%s: upstream rtk's hook in %s\n", h.Title(), hook.File)
		} else {
			fmt.Printf("%s: installed in %s, starting %s\n", h.Title(), hook.File, hook.Binary)
		}
	}
	fmt.Print(faultsText("The hook cannot fire", doctor.Faults(h, workingDir())))
}

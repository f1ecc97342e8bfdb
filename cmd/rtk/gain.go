package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/doctor"
	"github.com/rtk/rtk/internal/gain"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/screen"
	"github.com/rtk/rtk/internal/state"
)

type gainCmd struct {
	Project  bool   `short:"p" help:"Only the current project."`
	Agent    string `placeholder:"A" help:"Only this agent's calls."`
	Since    since  `placeholder:"D" help:"Only the last 7d, 12h or 30m, or from a date such as 2026-01-31."`
	Graph    bool   `short:"g" help:"Add a graph of 30 days."`
	History  bool   `short:"H" help:"Add the last ten commands."`
	Daily    bool   `short:"d" help:"Show each day."`
	Weekly   bool   `short:"w" help:"Show each week."`
	Monthly  bool   `short:"m" help:"Show each month."`
	All      bool   `short:"a" help:"Show days, weeks and months."`
	Recalls  bool   `help:"Show how often cut output was fetched back, by tool."`
	Failures bool   `short:"F" help:"Show the calls that rtk missed or passed through."`
	Trial    bool   `help:"Compare shortened calls with those that the 'trial' setting left whole."`
	Format   string `short:"f" enum:"text,json,csv" default:"text" help:"text, json or csv."`
	JSON     bool   `help:"The same as --format json."`
	Reset    bool   `help:"Delete all counts, after asking."`
	Yes      bool   `help:"With --reset, do not ask."`

	refusedGainFlags
}

// refusedGainFlags are upstream's. They are known, so that a script that uses one is told why it fails.
type refusedGainFlags struct {
	Quota      bool   `short:"q" hidden:""`
	Tier       string `short:"t" hidden:""`
	Watch      bool   `hidden:""`
	Text       bool   `hidden:""`
	ByMethod   bool   `hidden:""`
	ByRule     bool   `hidden:""`
	ByLayer    bool   `hidden:""`
	ByPipeline bool   `hidden:""`
	Pipeline   string `hidden:""`
	Shadow     bool   `hidden:""`
}

// refuseHidden fails if one of the refusedGainFlags was given. They are the only hidden ones.
func refuseHidden(flags []*kong.Flag) error {
	const plans = "rtk measures context, not a plan's quota"
	why := map[string]string{
		"quota": plans, "tier": plans, "watch": "use `watch rtk gain`", "text": "text is the default",
	}
	for _, flag := range flags {
		if flag.Hidden && flag.Set {
			return usagef("gain --%s is not offered: %s", flag.Name, cmp.Or(why[flag.Name], "see `rtk gain --help`"))
		}
	}
	return nil
}

func (c *gainCmd) Run(ctx *kong.Context) error {
	if err := refuseHidden(ctx.Selected().Flags); err != nil {
		return err
	}
	filter := doctor.Filter(c.Agent, workingDir(), c.Since.start)
	if c.Project {
		filter.Project = state.Project("")
	}
	switch {
	case c.Trial:
		return c.trial(filter)
	case c.Reset && filter != meter.Filter{}:
		return usagef("--reset deletes all counts, so it takes no --project, --agent or --since")
	case c.Reset:
		return c.reset()
	case c.Yes:
		return usagef("--yes goes with --reset")
	}
	counts := meter.Read(filter)
	report := gain.New(counts, gain.Views{
		Graph: c.Graph, History: c.History, Failures: c.Failures, Recalls: c.Recalls,
		Daily: c.Daily || c.All, Weekly: c.Weekly || c.All, Monthly: c.Monthly || c.All,
	})
	switch {
	case c.JSON || c.Format == "json":
		return printJSON(report)
	case c.Format == "csv":
		fmt.Fprint(os.Stderr, countingCaveats(counts.Estimated, counts.Skipped))
		return printText(report.CSV())
	case report.Empty():
		return printText("No tracking data yet.\n" + selectionText(filter) +
			paragraph(cmp.Or(whyNotCounting(), whyNoData(filter))) + countingCaveats(0, counts.Skipped))
	}
	notes := allowances(counts.TokensRecalled, counts.TokensOverhead) + countingMethod() +
		countingCaveats(counts.Estimated, counts.Skipped)
	if why := whyNotCounting(); why != "" {
		notes += paragraph(why)
	}
	return printText(selectionText(filter) + report.Text() + "\n" + notes)
}

// whyNotCounting is empty unless the settings keep rtk from counting calls.
func whyNotCounting() string {
	switch settings := config.Current(); {
	case settings.Fault != nil:
		return "rtk is doing nothing now, since its config file has a mistake. `rtk config` shows it."
	case !settings.Tracking:
		return "rtk counts nothing now. To count, set `enabled = true` under [tracking] in " + settings.Path + "."
	}
	return ""
}

func whyNoData(f meter.Filter) string {
	if f != (meter.Filter{}) {
		return cmp.Or(unknownAgentNote(f.Agent), "No call matches. `rtk gain` alone shows them all.")
	}
	return "Savings appear once your agent has run a command through rtk. To set that up, run `rtk init -g` " +
		"and restart the agent. If you already have, `rtk doctor` finds what is wrong."
}

func selectionText(f meter.Filter) (text string) {
	if f.Project != "" {
		text += "Project: " + screen.Plain(f.Project) + "\n"
	}
	if f.Agent != "" {
		text += "Agent: " + screen.Plain(f.Agent) + "\n"
	}
	if !f.Since.IsZero() {
		text += "Since: " + localTime(f.Since) + "\n"
	}
	if text != "" {
		text += "\n"
	}
	return text
}

func (c *gainCmd) reset() error {
	if !c.Yes {
		if !canAsk() {
			return usagef("--reset deletes all counts, and there is no terminal to ask on: add --yes")
		}
		fmt.Fprint(os.Stderr, "Delete all that rtk gain and rtk metrics have counted? [y/N] ")
		if !answeredYes(false) {
			return errors.New("nothing was deleted")
		}
	}
	if err := meter.Reset(); err != nil {
		return fmt.Errorf("cannot delete all counts: %w", err)
	}
	return printText("All counts are deleted.\n")
}

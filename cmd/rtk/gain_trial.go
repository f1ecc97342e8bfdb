package main

import (
	"cmp"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/screen"
	"github.com/rtk/rtk/internal/trial"
)

func (c *gainCmd) trial(filter meter.Filter) error {
	tables := c.Daily || c.Weekly || c.Monthly || c.All
	extras := c.Graph || c.History || c.Recalls || c.Failures
	if tables || extras || c.Reset || c.Yes || c.Format == "csv" {
		return usagef("--trial goes only with --project, --agent, --since and --json")
	}
	hosts, err := namedOrAll(c.Agent)
	if err != nil {
		return err
	}
	logs := map[string]history.Log{}
	for _, h := range hosts {
		logs[h.Name()] = h.History()
	}
	report := trial.Read(meter.Trials(filter), meter.Recalled(filter.Since), logs)
	if c.JSON || c.Format == "json" {
		return printJSON(report)
	}
	return printText(selectionText(filter) + trialText(report))
}

func trialText(r trial.Report) string {
	if r.Drawn == 0 {
		return paragraph("No trial has counted a call yet. In a trial, rtk leaves some calls untouched, chosen at "+
			"random, and compares how often the agent has to ask again.") + "\n" + paragraph(trialNext())
	}
	text := paragraph(r.Answer) + "\n" +
		paragraph("A repeat is a call after which the agent asked for the same output again, within three calls.") +
		"\n" + screen.Bold(trialRow("Repeats", "With rtk", "Untouched", "Difference, in points", "Verdict")) + "\n" +
		comparisonRow("All", r.Overall)
	for _, c := range r.ByCompressor {
		text += comparisonRow(cmp.Or(c.Compressor, "(other)"), c)
	}
	text += "\n" + paragraph("The difference is in percentage points, with its 95% confidence interval in brackets. "+
		"Each row below the first is a compressor: rtk's rules for one kind of output. Their intervals are wider, "+
		"since many are tested at once.")
	if all := r.Overall; all.Verdict != trial.TooFew {
		whole := func(tokens float64) string { return humanize.Comma(int64(math.Round(tokens))) }
		text += paragraph(fmt.Sprintf("rtk saves %s tokens a call. A repeat takes %s, so the extra repeats take "+
			"%s a call (%s to %s). A token counts each time that it is sent, but only a tenth when it is cached.",
			whole(all.Saved), whole(all.RepeatCost), whole(all.Difference*all.RepeatCost),
			whole(all.Low*all.RepeatCost), whole(all.High*all.RepeatCost)))
	}
	if r.Repeats+r.NotFound > 0 {
		text += paragraph(fmt.Sprintf("Of the trial's %d calls, %d were left out as repeats themselves, and %d "+
			"because no agent's history holds them.", r.Drawn, r.Repeats, r.NotFound))
	}
	for _, problem := range r.Errors {
		text += hanging("Could not read all of ", problem)
	}
	if r.Setting != "" {
		text += "\n" + paragraph("To turn off the compressors that lose tokens, put this at the top of "+
			"the file that `rtk config` names:") +
			hanging("    ", r.Setting)
	}
	return text
}

func trialNext() string {
	if config.Current().Trial > 0 {
		return "The trial is on. Use your agent, then run this again."
	}
	return cmp.Or(whyNotCounting(), "To start one on a fifth of the calls, put `trial = 0.2` at the top of "+
		config.Path()+", which `rtk config --create` writes. Or set RTK_TRIAL=0.2 where the agent is started.")
}

func comparisonRow(name string, c trial.Comparison) string {
	repeats := func(g trial.Group) string { return fmt.Sprintf("%d of %d", g.Repeats, g.Calls) }
	difference := fmt.Sprintf("%+.1f (%+.1f to %+.1f)", 100*c.Difference, 100*c.Low, 100*c.High)
	verdict := string(c.Verdict)
	if c.Verdict == trial.TooFew {
		difference, verdict = "", "too few"
	}
	return trialRow(name, repeats(c.Served), repeats(c.Untouched), difference, verdict) + "\n"
}

func trialRow(name, served, untouched, difference, verdict string) string {
	name = screen.Fit(screen.Plain(name), 13)
	return fmt.Sprintf("%s %14s %13s %25s  %s", name, served, untouched, difference, verdict)
}

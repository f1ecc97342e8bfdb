package main

import (
	"cmp"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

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
		return paragraph("No call has been drawn for the trial. To start one, put `trial = 0.2` at the top of " +
			"config.toml, or set RTK_TRIAL=0.2: rtk then leaves a fifth of its calls untouched, to compare with.")
	}
	text := paragraph(r.Answer) + "\n" +
		paragraph("A repeat is a call after which the agent asked for the same output again, within three calls.") +
		"\n" + screen.Bold(trialRow("Repeats", "With rtk", "Untouched", "Difference, in points", "Verdict")) + "\n" +
		comparisonRow("All", r.Overall)
	for _, c := range r.ByCompressor {
		text += comparisonRow(cmp.Or(c.Compressor, "(other)"), c)
	}
	text += "\n" + paragraph("In brackets is the 95% interval. A compressor's is wider, since many are tested.")
	if all := r.Overall; all.Verdict != trial.TooFew {
		whole := func(tokens float64) string { return humanize.Comma(int64(math.Round(tokens))) }
		text += paragraph(fmt.Sprintf("rtk saves %s tokens a call. A repeat takes %s, so the extra repeats take "+
			"%s a call (%s to %s). Tokens count each time that they are sent, and a tenth when cached.",
			whole(all.Saved), whole(all.RepeatCost), whole(all.Difference*all.RepeatCost),
			whole(all.Low*all.RepeatCost), whole(all.High*all.RepeatCost)))
	}
	if r.Repeats+r.NotFound > 0 {
		text += paragraph(fmt.Sprintf("Left out of %d drawn calls: %d that were themselves repeats, and %d that "+
			"no agent's history holds.", r.Drawn, r.Repeats, r.NotFound))
	}
	for _, problem := range r.Errors {
		text += hanging("Not read to its end: ", problem)
	}
	if r.Setting != "" {
		text += "\n" + paragraph("To turn off what costs, put this at the top of config.toml:") +
			hanging("    ", r.Setting)
	}
	return text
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

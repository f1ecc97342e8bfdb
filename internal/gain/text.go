package gain

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/internal/screen"
)

const (
	topRows   = 10
	graphDays = 30
)

// What the two totals of tokens mean.
const (
	WithoutRTK = "what the model would have read without rtk"
	WithRTK    = "what it read with rtk"
)

type sections []string

func (s *sections) add(wanted bool, text string) {
	if wanted {
		*s = append(*s, text)
	}
}

// Text returns the report for a terminal of 80 columns.
func (r Report) Text() string {
	all := sections{r.Summary.text()}
	v := r.views
	all.add(r.Summary.Saved < 0, r.Summary.lossText())
	savers := slices.DeleteFunc(slices.Clone(r.Commands), lost)
	all.add(v.overview() && len(savers) > 0, ranking("Command", savers))
	all.add(v.overview() && len(savers) < len(r.Commands), losses(r.Commands))
	all.add(v.overview(), ranking("Project", r.Projects))
	hidden := func(c compressor) bool { return !v.Recalls && c.Cuts+c.Recalls == 0 }
	cutters := slices.DeleteFunc(slices.Clone(r.Compressors), hidden)
	all.add(v.Recalls || v.overview() && len(cutters) > 0, recalls(cutters))
	all.add(v.Graph, graph(r.Daily))
	all.add(v.Daily, periods("Day (UTC)", r.Daily))
	all.add(v.Weekly, periods("Week from", r.Weekly))
	all.add(v.Monthly, periods("Month", r.Monthly))
	all.add(v.History, history(r.History))
	all.add(v.Failures, failuresText(r.Failures))
	all.add(len(r.LeftAlone) > 0, leftAloneText(r.LeftAlone))
	return strings.Join(all, "\n")
}

func (s summary) text() string {
	row := func(label string, n int64, meaning string) string {
		return strings.TrimSpace(fmt.Sprintf("%-15s %15s  %s", label+":", humanize.Comma(n), meaning)) + "\n"
	}
	return row("Total commands", s.Commands, "") +
		row("Input tokens", s.Input, WithoutRTK) +
		row("Output tokens", s.Output, WithRTK) +
		row("Tokens saved", s.Saved, screen.Accent("("+percent(s.SavedPercent)+")"))
}

func percent(p float64) string { return fmt.Sprintf("%.1f%%", p) }

func ranking(title string, list []group) string {
	t := table{header: []string{title, "Count", "Saved", "Saved %"}, names: 1, more: len(list) - topRows}
	for _, g := range list[:min(topRows, len(list))] {
		t.add(g.key, g.Commands, g.Saved, percent(g.SavedPercent))
		t.bars = append(t.bars, g.Saved)
	}
	return t.String()
}

func periods(title string, list []group) string {
	t := table{header: []string{title, "Count", "Input", "Output", "Saved", "Saved %"}, names: 1}
	for _, g := range list {
		t.add(g.key, g.Commands, g.Input, g.Output, g.Saved, percent(g.SavedPercent))
	}
	return t.String()
}

// graph draws the days up to the last one with a command, idle ones included.
func graph(days []group) string {
	t := table{header: []string{"Day (UTC)", "Saved"}, names: 1}
	saved := map[string]int64{}
	for _, g := range days {
		saved[g.key] = g.Saved
	}
	for back := graphDays - 1; back >= 0 && len(days) > 0; back-- {
		if date := parseDate(days[len(days)-1].key).AddDate(0, 0, -back).Format(time.DateOnly); date >= days[0].key {
			t.add(date, saved[date])
			t.bars = append(t.bars, saved[date])
		}
	}
	return t.String()
}

func recalls(list []compressor) string {
	t := table{header: []string{"Compressor", "Count", "Cuts", "Recalls", "Rate", "Fetched", "Saved"}, names: 1}
	for _, c := range list {
		t.add(c.Name, c.Commands, c.Cuts, c.Recalls, percent(c.RecallPercent), c.Recalled, c.Saved)
	}
	return t.String() + recallsLegend
}

const recallsLegend = "A compressor is rtk's rules for one kind of output. A cut leaves a part out,\n" +
	"and a recall asks for it back. Fetched is the tokens that came back. Rate is\n" +
	"recalls per cut: a high one means that the compressor cuts too much.\n"

func history(list []output) string {
	t := table{header: []string{"Recent", "Command", "Project", "Input", "Saved", "Saved %"}, names: 3}
	for _, o := range list {
		_, folder := filepath.Split(o.Project)
		t.add(o.Time.Local().Format("01-02 15:04"), o.Command, folder, o.Input, o.Saved, percent(o.SavedPercent))
	}
	return t.String()
}

func failuresText(list []failure) string {
	if len(list) == 0 {
		return "rtk never failed to start, and had rules for every output that it was given.\n"
	}
	t := table{header: []string{"Not compressed", "Command or agent", "Count"}, names: 2}
	for _, f := range list {
		t.add(f.Cause, f.Name, f.Count)
	}
	text := t.String()
	for _, cause := range []struct{ code, meaning string }{
		{binaryMissing, "the agent could not start rtk. Run `rtk doctor`."},
		{passedThrough, "rtk left the output as it was."},
	} {
		if slices.ContainsFunc(list, func(f failure) bool { return f.Cause == cause.code }) {
			text += cause.code + " means that " + cause.meaning + "\n"
		}
	}
	return text
}

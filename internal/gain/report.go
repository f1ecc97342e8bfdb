// Package gain breaks the meter's counts down by period, command, project and
// compressor, and writes them as text or CSV. See docs/gain.md.
package gain

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/tokens"
)

const recentOutputs = 10

// Views are the parts of a report that appear only when asked for.
type Views struct{ Graph, History, Daily, Weekly, Monthly, Failures, Recalls bool }

// overview reports whether the summary's own tables are wanted: a graph or the
// history adds to them, and any other view replaces them.
func (v Views) overview() bool { return v == Views{Graph: v.Graph, History: v.History} }

// A Report is the JSON form. Scripts read it, so keys may be added but not changed.
type Report struct {
	Summary     summary       `json:"summary"`
	Daily       []group       `json:"daily,omitzero"`
	Weekly      []group       `json:"weekly,omitzero"`
	Monthly     []group       `json:"monthly,omitzero"`
	Commands    []group       `json:"by_command"`
	Projects    []group       `json:"by_project"`
	Compressors []compressor  `json:"by_compressor"`
	History     []output      `json:"history,omitzero"`
	Failures    []failure     `json:"failures,omitzero"`
	LeftAlone   []leftAlone   `json:"left_alone,omitzero"`
	Skipped     meter.Skipped `json:"skipped"`

	views Views
}

type summary struct {
	Commands     int64   `json:"total_commands"`
	Input        int64   `json:"total_input"`
	Output       int64   `json:"total_output"`
	Saved        int64   `json:"total_saved"`
	SavedPercent float64 `json:"avg_savings_pct"`
	TotalTime    int64   `json:"total_time_ms"`
	AverageTime  int64   `json:"avg_time_ms"`
	Recalled     int64   `json:"total_recalled"`
	Overhead     int64   `json:"total_overhead"`
	Estimated    int64   `json:"estimated"`
	Encoding     string  `json:"encoding"`
}

// A name says what a group's events have in common.
type name struct {
	Date      string  `json:"date,omitempty"`
	WeekStart string  `json:"week_start,omitempty"`
	WeekEnd   string  `json:"week_end,omitempty"`
	Month     string  `json:"month,omitempty"`
	Command   *string `json:"command,omitempty"` // a pointer, since an empty name keeps its key
	Project   *string `json:"project,omitempty"`
}

type saving struct {
	Input        int64   `json:"input_tokens"`
	Output       int64   `json:"output_tokens"`
	Saved        int64   `json:"saved_tokens"`
	SavedPercent float64 `json:"savings_pct"`
}

type group struct {
	name
	Commands int64 `json:"commands"`
	saving
	TotalTime   int64 `json:"total_time_ms"`
	AverageTime int64 `json:"avg_time_ms"`

	key                string
	recalled, overhead int64
}

type compressor struct {
	Name          string  `json:"compressor"`
	Commands      int64   `json:"commands"`
	Cuts          int64   `json:"cuts"`
	Recalls       int64   `json:"recalls"`
	RecallPercent float64 `json:"recall_pct"`
	Recalled      int64   `json:"recalled_tokens"`
	Saved         int64   `json:"saved_tokens"`
}

type output struct {
	Time    time.Time `json:"time"`
	Agent   string    `json:"agent"`
	Project string    `json:"project"`
	Command string    `json:"command"`
	saving
}

// The causes of a failure.
const (
	binaryMissing = "binary-missing"
	passedThrough = "passed-through"
)

type failure struct {
	Cause string `json:"cause"`
	Name  string `json:"name"` // of the agent or the command
	Count int64  `json:"count"`
}

// New breaks m down.
func New(m meter.Report, v Views) Report {
	all := groupOf("", name{}, m.Counts)
	r := Report{
		Summary: summary{
			Commands: all.Commands, Input: all.Input, Output: all.Output, Saved: all.Saved,
			SavedPercent: all.SavedPercent, TotalTime: all.TotalTime, AverageTime: all.AverageTime,
			Recalled: m.TokensRecalled, Overhead: m.TokensOverhead, Estimated: m.Estimated, Encoding: tokens.Encoding,
		},
		Commands:    mostSavedFirst(groups(m.Rows, commandOf, func(s string) name { return name{Command: &s} })),
		Projects:    mostSavedFirst(groups(m.Rows, projectOf, func(s string) name { return name{Project: &s} })),
		Compressors: compressors(m.Rows),
		Skipped:     m.Skipped,
		views:       v,
	}
	if v.Daily || v.Graph {
		r.Daily = groups(m.Rows, dateOf, func(s string) name { return name{Date: s} })
	}
	if v.Weekly {
		r.Weekly = groups(m.Rows, mondayOf, func(s string) name {
			return name{WeekStart: s, WeekEnd: parseDate(s).AddDate(0, 0, 6).Format(time.DateOnly)}
		})
	}
	if v.Monthly {
		r.Monthly = groups(m.Rows, monthOf, func(s string) name { return name{Month: s} })
	}
	if v.History {
		r.History = []output{}
		for _, o := range m.Recent(recentOutputs) {
			r.History = append(r.History, output{o.Time, o.Agent, o.Project, o.Command, savingOf(o.Counts)})
		}
	}
	if v.Failures {
		r.Failures = failures(m.Rows)
		r.LeftAlone = leftAloneByCommand(m)
	}
	return r
}

// Empty reports whether there is nothing to show.
func (r Report) Empty() bool { return len(r.Commands)+len(r.Failures)+len(r.LeftAlone) == 0 }

func commandOf(row *meter.Row) string { return row.Command }
func projectOf(row *meter.Row) string { return row.Project }
func dateOf(row *meter.Row) string    { return row.Date }
func monthOf(row *meter.Row) string   { return row.Date[:len("2006-01")] }

func mondayOf(row *meter.Row) string {
	t := parseDate(row.Date)
	return t.AddDate(0, 0, -(int(t.Weekday())+6)%7).Format(time.DateOnly)
}

func parseDate(date string) time.Time {
	t, _ := time.Parse(time.DateOnly, date) // the meter reads only files with such a date
	return t
}

func sum(rows []meter.Row, keyOf func(*meter.Row) string) map[string]meter.Counts {
	sums := map[string]meter.Counts{}
	for i := range rows {
		key := keyOf(&rows[i])
		c := sums[key]
		c.Add(rows[i].Counts)
		sums[key] = c
	}
	return sums
}

// groups sums rows by key, in the keys' order. It leaves out those that had only offers.
func groups(rows []meter.Row, keyOf func(*meter.Row) string, named func(key string) name) []group {
	sums := sum(rows, keyOf)
	list := []group{}
	for _, key := range slices.Sorted(maps.Keys(sums)) {
		if c := sums[key]; c.Outputs+c.TokensBefore+c.TokensAfter > 0 {
			list = append(list, groupOf(key, named(key), c))
		}
	}
	return list
}

func groupOf(key string, n name, c meter.Counts) group {
	ms := c.Duration.Milliseconds()
	return group{n, c.Outputs, savingOf(c), ms, ms / max(1, c.Outputs), key, c.TokensRecalled, c.TokensOverhead}
}

func savingOf(c meter.Counts) saving {
	return saving{c.TokensBefore, c.TokensAfter, c.Saved(), c.SavedPercent()}
}

func mostSavedFirst(list []group) []group {
	slices.SortStableFunc(list, func(a, b group) int { return cmp.Compare(b.Saved, a.Saved) })
	return list
}

// compressors lists the most often recalled first.
func compressors(rows []meter.Row) []compressor {
	list := []compressor{}
	for key, c := range sum(rows, func(row *meter.Row) string { return row.Compressor }) {
		if c.Cuts+c.Recalls > 0 || key != "" && c.Outputs > 0 {
			rate := math.Round(1000*float64(c.Recalls)/float64(max(1, c.Cuts))) / 10
			list = append(list, compressor{key, c.Outputs, c.Cuts, c.Recalls, rate, c.TokensRecalled, c.Saved()})
		}
	}
	slices.SortFunc(list, func(a, b compressor) int {
		byRate := cmp.Compare(b.RecallPercent, a.RecallPercent)
		return cmp.Or(byRate, cmp.Compare(b.Cuts, a.Cuts), cmp.Compare(a.Name, b.Name))
	})
	return list
}

// failures lists the calls whose output no compressor saw.
func failures(rows []meter.Row) []failure {
	counts := map[failure]int64{}
	for _, row := range rows {
		counts[failure{Cause: binaryMissing, Name: row.Agent}] += row.Missing
		if row.Compressor == "" && row.Saved() <= 0 {
			counts[failure{Cause: passedThrough, Name: row.Command}] += row.Outputs
		}
	}
	list := []failure{}
	for f, n := range counts {
		if n > 0 {
			list = append(list, failure{f.Cause, f.Name, n})
		}
	}
	slices.SortFunc(list, func(a, b failure) int {
		return cmp.Or(cmp.Compare(a.Cause, b.Cause), cmp.Compare(b.Count, a.Count), cmp.Compare(a.Name, b.Name))
	})
	return list
}

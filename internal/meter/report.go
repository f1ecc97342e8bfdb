package meter

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/state"
)

const (
	cacheDir  = "summaries"
	totalsDir = "totals"
	day       = 24 * time.Hour
)

// A Filter selects events. The zero value selects all.
type Filter struct {
	Agent string
	// Unnamed adds the events that name no agent, where Agent's plugin calls `rtk rewrite`.
	Unnamed bool
	Since   time.Time
}

func (f Filter) selects(agent string) bool {
	return f.Agent == "" || agent == f.Agent || f.Unnamed && agent == ""
}

// A Report is the sum of the selected events.
type Report struct {
	Counts
	Rows    []Row // oldest day first; a day may have several rows for a key
	Skipped Skipped

	// Evidence is about the hook as it is now, so Filter.Since does not narrow it.
	Evidence hookcheck.Evidence

	days []summary // all of them, oldest first
}

// Read counts the tokens that are waiting, and sums the journal. It needs to
// write nothing, and what it cannot read is in Report.Skipped.
func Read(f Filter) Report {
	unstored := countPending(time.Now())
	r := read(f, unstored, time.Now())
	if r.Skipped.Files > 0 {
		r = read(f, unstored, time.Now()) // a tidying may have been moving them
	}
	return r
}

func read(f Filter, unstored map[string]map[string]tokenPair, now time.Time) Report {
	var r Report
	// Journals are listed first because their totals are written before they are removed.
	dirs := state.Dirs()
	parts := listParts(dirs...)
	totals := readTotals(dirs, &r.Skipped)
	dates := slices.AppendSeq(slices.Collect(maps.Keys(parts)), maps.Keys(totals))
	slices.Sort(dates)

	var past, future []summary
	for _, date := range slices.Compact(dates) {
		_, start, _ := dateOf(date)
		whole := totals[date]
		selected := whole
		if live := uncovered(parts[date], whole); len(live) > 0 {
			before := parts[start.Add(-day).Format(time.DateOnly)]
			whole = append(slices.Clip(whole), cached(dirs, date, live, before, unstored[date]))
			if f.Since.After(start) && f.Since.Before(start.Add(day)) {
				selected = append(selected, summarize(live, before, f.Since, unstored[date]))
			} else {
				selected = whole
			}
		}
		if f.Since.Before(start.Add(day)) {
			r.add(date, selected, f)
		}
		if start.After(now) {
			future = append(future, whole...)
		} else {
			past = append(past, whole...)
		}
	}
	// Days that have not come yet were written before the clock was put right.
	r.days = slices.Concat(future, past)
	r.Evidence = r.EvidenceOf(f.selects)
	return r
}

func (r *Report) add(date string, summaries []summary, f Filter) {
	for _, s := range summaries {
		r.Skipped.add(s.Skipped)
	}
	for _, row := range rowsOf(summaries, f) {
		row.Date = date
		r.Rows = append(r.Rows, row)
		r.Add(row.Counts)
	}
}

func rowsOf(summaries []summary, f Filter) []Row {
	var rows []Row
	for _, s := range summaries {
		for _, row := range s.Rows {
			if f.selects(row.Agent) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// EvidenceOf describes the hooks of the selected agents that were called on the
// last day that any of them was: one that is no longer used is not at fault.
func (r Report) EvidenceOf(selected func(agent string) bool) hookcheck.Evidence {
	var all, active hooks
	var ever Counts
	for _, d := range r.days {
		all.follow(d)
		if slices.ContainsFunc(d.Hooks, func(h hook) bool { return selected(h.Agent) }) {
			active = d.Hooks
		}
		for i := range d.Rows {
			if selected(d.Rows[i].Agent) {
				ever.Add(d.Rows[i].Counts)
			}
		}
	}
	e := hookcheck.Evidence{Offers: ever.Attempted, Executed: ever.Executed, Saved: ever.Saved()}
	for _, h := range all {
		if selected(h.Agent) && slices.ContainsFunc(active, func(a hook) bool { return a.Agent == h.Agent }) {
			e.Missing, e.MissingReason = h.Missing, h.Reason
			e.Unexecuted = max(e.Unexecuted, h.Unexecuted)
		}
	}
	return e
}

// cached returns the summary of a day's parts, from the cache if they have not changed.
func cached(dirs []string, date string, parts, dayBefore []part, unstored map[string]tokenPair) summary {
	for _, dir := range dirs {
		s, ok := readSummary(filepath.Join(dir, cacheDir, date+".json"))
		if ok && slices.Equal(s.Parts, parts) && len(unstored) == 0 {
			return s
		}
	}
	s := summarize(parts, dayBefore, time.Time{}, unstored)
	if s.Skipped.Files == 0 {
		_ = state.Write(func(dir string) error { return writeSummary(filepath.Join(dir, cacheDir, date+".json"), s) })
	}
	return s
}

// readTotals returns, by date, what is kept of the journals that were removed.
func readTotals(dirs []string, skipped *Skipped) map[string][]summary {
	totals := map[string][]summary{}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(filepath.Join(dir, totalsDir))
		for _, e := range entries {
			date, _, ok := dateOf(e.Name())
			if !ok || filepath.Ext(e.Name()) != ".json" {
				continue
			}
			if s, ok := readSummary(filepath.Join(dir, totalsDir, e.Name())); ok {
				totals[date] = append(totals[date], s)
			} else {
				skipped.Files++
			}
		}
	}
	return totals
}

// uncovered returns the parts that are in none of the totals.
func uncovered(parts []part, totals []summary) []part {
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool {
		return slices.ContainsFunc(totals, func(s summary) bool {
			return slices.ContainsFunc(s.Parts, func(q part) bool { return p.name() == q.name() })
		})
	})
}

func readSummary(path string) (s summary, ok bool) {
	data, err := os.ReadFile(path)
	ok = err == nil && json.Unmarshal(data, &s) == nil && s.Version == version
	return s, ok
}

func writeSummary(path string, s summary) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return state.Replace(path, data)
}

package meter

import (
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/screen"
	"github.com/rtk/rtk/internal/state"
)

const day = 24 * time.Hour

// A Filter selects events. The zero value selects all.
type Filter struct {
	Agent string
	// Unnamed adds the events that name no agent, where Agent's plugin calls `rtk rewrite`.
	Unnamed bool
	Since   time.Time
	Project string // a folder, which includes the projects below it
}

func (f Filter) selects(agent string) bool {
	return f.Agent == "" || agent == f.Agent || (f.Unnamed && agent == "")
}

func (f Filter) keeps(k Key) bool {
	below, ok := strings.CutPrefix(k.Project, strings.TrimSuffix(f.Project, "/"))
	inProject := ok && (below == "" || below[0] == '/')
	return f.selects(k.Agent) && (f.Project == "" || inProject)
}

// A Report is the sum of the selected events.
type Report struct {
	Counts
	Rows    []Row // oldest day first; a day may have several rows for a key
	Skipped Skipped

	// Evidence is about the hook as it is now, so Filter.Since does not narrow it.
	Evidence hookcheck.Evidence

	days      []summary // all of them, oldest first
	leftAlone []ReasonRow
	filter    Filter
	unstored  map[string]map[string]tokenPair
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
	r := Report{filter: f, unstored: unstored}
	// Journals are listed first because their totals are written before they are removed.
	dirs := state.Dirs()
	parts := listParts(dirs...)
	totals := readTotals(dirs, &r.Skipped)
	dates := slices.AppendSeq(slices.Collect(maps.Keys(parts)), maps.Keys(totals))
	slices.Sort(dates)
	dates = slices.Compact(dates)

	wholes, selections := make([][]summary, len(dates)), make([][]summary, len(dates))
	inParallel(len(dates), func(i int) {
		date := dates[i]
		_, start, _ := dateOf(date)
		wholes[i], selections[i] = totals[date], totals[date]
		live, before := uncovered(parts[date], totals[date]), parts[dayBefore(date)]
		if len(live) == 0 {
			return
		}
		wholes[i] = append(slices.Clip(totals[date]), cached(dirs, date, live, before, unstored[date]))
		selections[i] = wholes[i]
		if f.Since.After(start) && f.Since.Before(start.Add(day)) {
			selections[i] = append(slices.Clip(totals[date]), summarize(live, before, f.Since, unstored[date]))
		}
	})

	var past, future []summary
	for i, date := range dates {
		_, start, _ := dateOf(date)
		if f.Since.Before(start.Add(day)) {
			r.add(date, selections[i])
		}
		if start.After(now) {
			future = append(future, wholes[i]...)
		} else {
			past = append(past, wholes[i]...)
		}
	}
	// Days that have not come yet were written before the clock was put right.
	r.days = slices.Concat(future, past)
	r.Evidence = r.EvidenceOf(f.selects)
	return r
}

// inParallel calls read with the index of each day, a few at a time, since each is held in memory.
func inParallel(days int, read func(i int)) {
	progress := screen.NewProgress("Reading the journal", int64(days))
	defer progress.Done()
	var wg sync.WaitGroup
	slots := make(chan struct{}, min(8, runtime.GOMAXPROCS(0)))
	for i := range days {
		slots <- struct{}{}
		wg.Go(func() {
			read(i)
			progress.Add(1)
			<-slots
		})
	}
	wg.Wait()
}

// add takes in the selected rows of one day.
func (r *Report) add(date string, summaries []summary) {
	for _, s := range summaries {
		r.Skipped.add(s.Skipped)
		for _, row := range s.LeftAlone {
			row.Project = state.StoredProject(row.Project)
			if r.filter.keeps(row.Key) {
				r.leftAlone = append(r.leftAlone, row)
			}
		}
		for _, row := range s.Rows {
			row.Project = state.StoredProject(row.Project)
			if r.filter.keeps(row.Key) {
				row.Date = date
				r.Rows = append(r.Rows, row)
				r.Add(row.Counts)
			}
		}
	}
}

// EvidenceOf describes the hooks of the selected agents that were called on the
// last day that any of them was: one that is no longer used is not at fault.
func (r Report) EvidenceOf(selected func(agent string) bool) hookcheck.Evidence {
	var ever Counts
	for _, d := range r.days {
		for i := range d.Rows {
			if selected(d.Rows[i].Agent) {
				ever.Add(d.Rows[i].Counts)
			}
		}
	}
	e := hookcheck.Evidence{Offers: ever.Attempted, Executed: ever.Executed, Saved: ever.Saved()}
	for _, h := range r.activeHooks(selected) {
		e.Missing, e.MissingReason = h.Missing, h.Reason
		e.Unexecuted = max(e.Unexecuted, h.Unexecuted)
	}
	return e
}

func (r Report) activeHooks(selected func(agent string) bool) hooks {
	var all, lastDay hooks
	for _, d := range r.days {
		all.follow(d)
		if slices.ContainsFunc(d.Hooks, func(h hook) bool { return selected(h.Agent) }) {
			lastDay = d.Hooks
		}
	}
	return slices.DeleteFunc(all, func(h hook) bool {
		return !selected(h.Agent) || !slices.ContainsFunc(lastDay, func(l hook) bool { return l.Agent == h.Agent })
	})
}

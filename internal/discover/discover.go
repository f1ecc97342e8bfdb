// Package discover replays an agent's recorded outputs through the compressors,
// to measure what rtk would have saved. It executes nothing, and stores only counts.
package discover

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
)

// A Filter selects calls. The zero value selects all.
type Filter struct {
	Since   time.Time
	Session string // a conversation's ID, or its start
	Project string // a part of the project's path
}

// A Report is what a replay found. Its tokens are those of the calls that rtk did not see.
type Report struct {
	Totals
	Agents []Agent
	// Missed are the commands on which rtk would have saved tokens, the most first.
	Missed []Command
	// Costlier are those of which it would have shown more than the agent did.
	Costlier []Command
	// Uncovered are those that no compressor serves, the most tokens first, seen by rtk or not.
	Uncovered []Command
	// Disabled are those that ran behind RTK_DISABLED=1, the most calls first.
	Disabled []Command
}

// Totals are sums over calls.
type Totals struct {
	Sessions int64 `json:"sessions_scanned"`
	Calls    int64 `json:"total_commands"`
	Already  int64 `json:"already_rtk"`     // calls that rtk saw
	Partial  int64 `json:"partial_outputs"` // calls whose output the agent did not keep whole, so saving nothing
	Before   int64 `json:"tokens_before"`   // as the agent showed them
	Saved    int64 `json:"tokens_saved"`    // net of Overhead; it can be negative
	Overhead int64 `json:"tokens_overhead"` // what rtk itself would have added
	Skipped  int64 `json:"parse_errors"`    // records that were torn or not understood
}

func (t *Totals) add(d Totals) {
	*t = Totals{
		t.Sessions + d.Sessions, t.Calls + d.Calls, t.Already + d.Already, t.Partial + d.Partial,
		t.Before + d.Before, t.Saved + d.Saved, t.Overhead + d.Overhead, t.Skipped + d.Skipped,
	}
}

// An Agent is one host's part of a report.
type Agent struct {
	Totals
	Name, Title string   `json:"-"`
	Where       string   `json:"history"`
	Files       int      `json:"files"`  // of its history, whatever the filter
	Errors      []string `json:"errors"` // for each file that could not be read to its end
}

// A Command is the calls of one program and subcommand.
type Command struct {
	Command, Compressor  string
	Calls, Before, Saved int64
	Read                 bool // it prints files, which rtk never changes
}

// Read replays the hosts' histories. progress, if not nil, is told of each further
// number of bytes done, from any goroutine; they add up to the size of the files.
func Read(hosts []host.Host, f Filter, progress func(bytes int64)) Report {
	if progress == nil {
		progress = func(int64) {}
	}
	t := tally{filter: f, journal: readJournal(f.Since)}
	t.covered, t.uncovered, t.disabled = commands{}, commands{}, commands{}
	var r Report
	for _, h := range hosts {
		log := h.History()
		scans, errs := scanAll(h, log, f.Since, progress)
		a := Agent{Name: h.Name(), Title: h.Title(), Where: log.Where, Files: len(log.Files), Errors: errs}
		a.Totals = t.add(scans)
		r.add(a.Totals)
		r.Agents = append(r.Agents, a)
	}
	r.Missed = t.covered.ranked(func(c Command) int64 { return c.Saved })
	r.Costlier = t.covered.ranked(func(c Command) int64 { return -c.Saved })
	r.Uncovered = t.uncovered.ranked(func(c Command) int64 { return c.Before })
	r.Disabled = t.disabled.ranked(func(c Command) int64 { return c.Calls })
	return r
}

// scanAll returns the scans of the files that may hold calls from since on, oldest first.
func scanAll(h host.Host, log history.Log, since time.Time, progress func(int64)) (scans []scan, errs []string) {
	files := log.Split(log.Files)
	scans, errs = make([]scan, len(files)), make([]string, len(files))
	history.Each(files, func(i int, f history.File) {
		left := f.Size
		defer func() { progress(left) }()
		if f.Predates(since) {
			return
		}
		s, err := history.Cached("discover "+h.Name(), f, func() (scan, error) {
			return replayFile(h, log, f, func(n int64) {
				n = min(n, left)
				left -= n
				progress(n)
			})
		})
		scans[i] = s
		if err != nil {
			errs[i] = fmt.Sprintf("%s: %v", f.Path, err)
		}
	})
	slices.Reverse(scans)
	errs = slices.DeleteFunc(errs, func(e string) bool { return e == "" })
	slices.Sort(errs)
	return scans, slices.Compact(errs)
}

type commands map[string]Command

// ranked returns the commands whose measure is above 0, the largest first.
func (all commands) ranked(measure func(Command) int64) []Command {
	list := slices.DeleteFunc(slices.Collect(maps.Values(all)), func(c Command) bool { return measure(c) <= 0 })
	slices.SortFunc(list, func(a, b Command) int {
		return cmp.Or(cmp.Compare(measure(b), measure(a)), cmp.Compare(a.Command, b.Command))
	})
	return list
}

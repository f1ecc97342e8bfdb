package budget

import (
	"fmt"
	"slices"

	"github.com/rtk/rtk/internal/history"
)

// A tally is the threads of one file.
type tally struct {
	Threads []thread
	Skipped int
}

func replayFile(log history.Log, f history.File, sel selection) (t tally, err error) {
	replays := map[string]*replay{}
	var order []*replay
	t.Skipped, err = log.Conversations(f, func(e history.Event) {
		r := replays[e.Thread]
		if r == nil {
			r = new(replay)
			replays[e.Thread] = r
			order = append(order, r)
		}
		r.take(e, sel)
	})
	for _, r := range order {
		if r.Requests > 0 {
			t.Threads = append(t.Threads, r.thread)
		}
	}
	return t, err
}

// readThreads returns the selected threads of a history, and how many records
// or files could not be read.
func readThreads(log history.Log, filter Filter, progress func(bytes int64)) (threads []thread, skipped int) {
	tooOld := func(f history.File) bool { return f.Modified.Before(filter.Since) }
	files := log.Split(slices.DeleteFunc(slices.Clone(log.Files), tooOld))
	tallies := make([]tally, len(files))
	history.Each(files, func(i int, f history.File) {
		t, err := history.Cached("budget", f, func() (tally, error) {
			return replayFile(log, f, selection{copied: func(uint64) bool { return false }})
		})
		if err != nil {
			t.Skipped++
		}
		progress(f.Size)
		tallies[i] = t
	})
	seen := map[uint64]bool{}
	noted := 0                                 // how many of the threads are in seen
	for i, f := range slices.Backward(files) { // an original before its copies
		if f.Batch == nil || f.Batch.First { // only another file holds copies, however a database is split
			for _, th := range threads[noted:] {
				for _, id := range th.RequestIDs {
					seen[id] = true
				}
			}
			noted = len(threads)
		}
		t := tallies[i]
		t.Threads = slices.DeleteFunc(t.Threads, filter.excludes)
		t = narrowed(log, f, t, filter, seen)
		threads = append(threads, slices.DeleteFunc(t.Threads, filter.excludes)...)
		skipped += t.Skipped
	}
	return threads, skipped
}

// narrowed reads a file again if some of its requests are too old, or are copies.
func narrowed(log history.Log, f history.File, t tally, filter Filter, seen map[uint64]bool) tally {
	var copies uint64 // identifies the set
	early := false
	for _, th := range t.Threads {
		early = early || th.First.Before(filter.Since)
		for _, id := range th.RequestIDs {
			if seen[id] {
				copies += id | 1
			}
		}
	}
	read := func() (tally, error) {
		return replayFile(log, f, selection{filter.Since, func(id uint64) bool { return seen[id] }})
	}
	var err error
	switch {
	case early, copies != 0 && !filter.Since.IsZero():
		t, err = read()
	case copies != 0:
		t, err = history.Cached(fmt.Sprintf("budget-%x", copies), f, read)
	}
	if err != nil {
		t.Skipped++
	}
	return t
}

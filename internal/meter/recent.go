package meter

import (
	"slices"
	"time"

	"github.com/rtk/rtk/internal/state"
)

// An Output is one command's result. Of its counts only the tokens are set.
type Output struct {
	Time time.Time
	Key
	Counts
}

// Recent returns the report's latest n outputs that are still in the journal, newest first.
func (r Report) Recent(n int) []Output {
	var dates []string
	for _, row := range r.Rows {
		if row.Outputs > 0 {
			dates = append(dates, row.Date)
		}
	}
	parts := listParts(state.Dirs()...)
	var recent []Output
	for _, date := range slices.Backward(slices.Compact(dates)) {
		if len(recent) >= n {
			break
		}
		t := newTally(parts[date], r.unstored[date])
		t.onOutput = func(o Output) {
			o.Project = state.StoredProject(o.Project)
			if r.filter.keeps(o.Key) {
				recent = append(recent, o)
			}
		}
		t.read(parts[dayBefore(date)], r.filter.Since)
	}
	slices.SortStableFunc(recent, func(a, b Output) int { return a.Time.Compare(b.Time) })
	slices.Reverse(recent)
	return recent[:min(n, len(recent))]
}

package files

import (
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/compress/internal/scan"
)

// lsSameTime is how far apart the times of files may be that one job wrote.
const lsSameTime = 2 * time.Minute

// An lsUsual is what most entries of a listing share, and so need not show. An
// empty value is one that every entry shows.
type lsUsual struct {
	owner, time string
	modes       map[string]string // by lsEntry.class
}

// class tells apart the entries whose modes differ by nature: files, executables,
// folders and links.
func (e lsEntry) class() string { return e.mode[:1] + e.mode[3:4] }

// className names the class of an entry whose mode is a common one.
func (e lsEntry) className() string {
	return map[string]string{"--": "plain files", "-x": "executables", "dx": "folders", "lx": "links"}[e.class()]
}

func usualOf(entries []lsEntry) lsUsual {
	usual := lsUsual{modes: map[string]string{}}
	owner, n := mostCommon(scan.Map(entries, func(e lsEntry) string { return e.owner }))
	if n > 1 {
		usual.owner = owner
	}
	named := slices.DeleteFunc(slices.Clone(entries), lsEntry.isDots)
	if len(named) == 0 {
		named = entries
	}
	for _, alike := range scan.GroupInOrder(named, lsEntry.class) {
		usual.modes[alike[0].class()], _ = mostCommon(scan.Map(alike, lsEntry.plainMode))
	}
	usual.time, _ = mostCommon(scan.Map(named, func(e lsEntry) string { return e.time }))
	// A few dates are shorter, and plainer, than a note that stands for them.
	const fewestNoted = 4
	others := len(named) - scan.CountMatching(named, usual.hasTime)
	if others > 0 && len(named)-others < fewestNoted {
		usual.time = ""
	}
	return usual
}

func mostCommon(values []string) (value string, n int) {
	counts := map[string]int{}
	for _, v := range values {
		counts[v]++
		if counts[v] > n {
			value, n = v, counts[v]
		}
	}
	return value, n
}

func (u lsUsual) hasMode(e lsEntry) bool {
	return e.hasCommonMode() && e.plainMode() == u.modes[e.class()]
}

func (u lsUsual) hasTime(e lsEntry) bool {
	if e.time == u.time {
		return true
	}
	if !strings.HasPrefix(e.time, u.time[:strings.LastIndexByte(u.time, ' ')+1]) {
		return false // another day, which spares parsing the time
	}
	day, clock, ok := splitLsTime(e.time)
	usualDay, usualClock, usualOK := splitLsTime(u.time)
	return ok && usualOK && day == usualDay && clock.Sub(usualClock).Abs() <= lsSameTime
}

// splitLsTime splits a date that ends in a time of day, as that of a recent file does.
func splitLsTime(text string) (day string, clock time.Time, ok bool) {
	last := scan.AfterLast(text, ' ')
	clock, err := time.Parse("15:04", last)
	return strings.TrimSuffix(text, last), clock, err == nil
}

// note says the usual value of each column in which some entry stands out, so
// that the reader can compare the two. It returns one line or none.
func (u lsUsual) note(entries []lsEntry) []string {
	var values []string
	add := func(wanted bool, value string) {
		if wanted && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	for _, e := range entries {
		mode := u.modes[e.class()]
		othersHideMode := lsEntry{mode: mode}.hasCommonMode()
		add(othersHideMode && e.hasCommonMode() && !u.hasMode(e), e.className()+" that show no mode have "+mode)
		add(u.owner != "" && e.owner != u.owner, "where no owner is shown, it is "+u.owner)
		add(u.time != "" && !u.hasTime(e), "where no date is shown, it is about "+u.time)
	}
	if len(values) == 0 {
		return nil
	}
	return []string{"[" + strings.Join(values, "; ") + "]"}
}

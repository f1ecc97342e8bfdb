package meter

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestTidyStartsAtMostEveryTenMinutes(t *testing.T) {
	isolate(t)
	defer func(f func()) { startTidy = f }(startTidy)
	var starts int
	startTidy = func() { starts++ }
	Record(Event{Kind: Offer})
	for _, c := range []struct {
		age  time.Duration
		want int
	}{{0, 0}, {9 * time.Minute, 0}, {11 * time.Minute, 1}, {-day, 2}} {
		then := time.Now().Add(-c.age)
		must(t, os.Chtimes(filepath.Join(state.Dir(), tidyStamp), then, then))
		Record(Event{Kind: Offer})
		Record(Event{Kind: Offer})
		if starts != c.want {
			t.Errorf("%v after the last: %d starts, want %d", c.age, starts, c.want)
		}
	}
}

func TestTotalsOutliveTheJournal(t *testing.T) {
	isolate(t)
	Record(changed(time.Now().Add(-92 * day)))
	Record(changed(time.Now().Add(-89 * day)))
	must(t, Tidy())
	if left := stored(state.Dir(), journalDir); len(left) != 1 {
		t.Errorf("journals left: %q", left)
	}
	wantCounts(t, Filter{}, changedCounts(2))

	// The clock jumps ahead, so that today is archived, and comes back.
	Record(changed(time.Time{}))
	must(t, tidy(time.Now().Add(365*day)))
	Record(changed(time.Time{}))
	wantCounts(t, Filter{}, changedCounts(4))
	must(t, tidy(time.Now().Add(365*day)))
	wantCounts(t, Filter{}, changedCounts(4))
}

func TestATidyingKilledBeforeDeletingCountsOnce(t *testing.T) {
	isolate(t)
	old := time.Now().UTC().Add(-100 * day)
	Record(changed(old))
	countPending(time.Now())
	p, err := seal(listParts(state.Dir())[old.Format(time.DateOnly)][0])
	must(t, err)
	journal, _ := os.ReadFile(p.Path)
	must(t, Tidy())
	must(t, os.WriteFile(p.Path, journal, 0o600))
	wantCounts(t, Filter{}, changedCounts(1))
	must(t, Tidy())
	wantCounts(t, Filter{}, changedCounts(1))
}

// block makes the data folder unwritable, even for root, until the result is called.
func block(t *testing.T) (unblock func()) {
	dir := state.Dir()
	must(t, os.Rename(dir, dir+".away"))
	must(t, os.WriteFile(dir, nil, 0o600))
	return func() {
		must(t, os.Remove(dir))
		must(t, os.Rename(dir+".away", dir))
	}
}

func TestSandboxedEventsSurviveAReboot(t *testing.T) {
	isolate(t)
	Record(changed(time.Time{}))
	for n := range int64(2) {
		unblock := block(t)
		Record(changed(time.Time{}))
		unblock()
		wantCounts(t, Filter{}, changedCounts(n+2))
		must(t, Tidy())
		wantCounts(t, Filter{}, changedCounts(n+2))
	}
	must(t, tidy(time.Now().Add(time.Hour)))
	if left := stored(state.Dirs()[1], journalDir); len(left) > 0 {
		t.Errorf("left in the fallback: %q", left)
	}
	must(t, os.RemoveAll(state.Dirs()[1]))
	wantCounts(t, Filter{}, changedCounts(3))
}

func TestAReaderThatCannotWriteStillCounts(t *testing.T) {
	isolate(t)
	Record(changed(time.Time{}))
	// A sealed journal stays readable when a folder takes the place of the open one.
	date := midnight().Format(time.DateOnly)
	open := listParts(state.Dir())[date][0]
	_, err := seal(open)
	must(t, err)
	must(t, os.Mkdir(open.Path, 0o700))
	must(t, os.WriteFile(filepath.Join(state.Dir(), cacheDir), nil, 0o600))
	systemtest.SetTemp(t, systemtest.Unwritable(t))
	wantCounts(t, Filter{}, changedCounts(1))
	wantCounts(t, Filter{}, changedCounts(1))

	t.Setenv("RTK_DATA_DIR", systemtest.Unwritable(t))
	Record(changed(time.Time{}))
	wantCounts(t, Filter{}, Counts{})
	if Tidy() == nil {
		t.Error("Tidy reported no error with nowhere to write")
	}
}

package meter

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func isolate(t testing.TB) {
	systemtest.SetHome(t, t.TempDir())
	systemtest.SetTemp(t, t.TempDir())
	t.Setenv("RTK_DATA_DIR", t.TempDir())
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// changed is a run that took 4 tokens down to 1; by size it would be 6 and 2.
func changed(at time.Time) Event {
	return Event{Kind: Run, Time: at, Command: "ls", BytesBefore: 23, BytesAfter: 5,
		Original: []byte("hello world hello world"), Shown: []byte("hello")}
}

func changedCounts(n int64) Counts {
	return Counts{Executed: n, Outputs: n, TokensBefore: 4 * n, TokensAfter: n}
}

func wantCounts(t *testing.T, f Filter, want Counts) {
	t.Helper()
	if diff := cmp.Diff(want, Read(f).Counts); diff != "" {
		t.Errorf("counts (-want +got):\n%s", diff)
	}
}

func stored(dir, sub string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, sub, "*"))
	return paths
}

func midnight() time.Time { return time.Now().UTC().Truncate(day) }

func TestConcurrentWritersAndCounters(t *testing.T) {
	isolate(t)
	var wg sync.WaitGroup
	for i := range 200 {
		wg.Go(func() {
			Record(changed(time.Time{}))
			if i%50 == 0 {
				Read(Filter{})
				_ = Tidy()
			}
		})
	}
	wg.Wait()
	wantCounts(t, Filter{}, changedCounts(200))
	left, skipped := stored(state.Dir(), pendingDir), Read(Filter{}).Skipped
	if len(left) > 0 || skipped != (Skipped{}) {
		t.Errorf("texts left: %q; skipped %+v", left, skipped)
	}
}

func TestACounterKilledBeforeDeletingCountsOnce(t *testing.T) {
	isolate(t)
	Record(changed(time.Time{}))
	path := stored(state.Dir(), pendingDir)[0]
	texts, _ := os.ReadFile(path)
	wantCounts(t, Filter{}, changedCounts(1))
	must(t, os.WriteFile(path, texts, 0o600))
	wantCounts(t, Filter{}, changedCounts(1))
}

func TestEstimates(t *testing.T) {
	isolate(t)
	Record(Event{Kind: Run, BytesBefore: 40, BytesAfter: 40, Original: []byte("same"), Shown: []byte("same")})
	wantCounts(t, Filter{}, Counts{Executed: 1, Outputs: 1, TokensBefore: 10, TokensAfter: 10})

	isolate(t)
	Record(Event{Kind: Run, BytesBefore: 1 << 30, BytesAfter: 400})
	wantCounts(t, Filter{},
		Counts{Executed: 1, Outputs: 1, Estimated: 1, TokensBefore: DefaultLimit / 4, TokensAfter: 100})

	isolate(t)
	Record(changed(time.Time{}))
	must(t, os.Truncate(stored(state.Dir(), pendingDir)[0], 12))
	wantCounts(t, Filter{}, Counts{Executed: 1, Outputs: 1, Estimated: 1, TokensBefore: 6, TokensAfter: 2})
	must(t, tidy(time.Now().Add(2*time.Hour)))
	if left := stored(state.Dir(), pendingDir); len(left) > 0 {
		t.Errorf("a torn text is left: %q", left)
	}
}

func TestTextsAreCappedAtTheHostsLimit(t *testing.T) {
	isolate(t)
	e := changed(time.Time{})
	e.Limit = len("hello world")
	Record(e)
	wantCounts(t, Filter{}, Counts{Executed: 1, Outputs: 1, TokensBefore: 2, TokensAfter: 1})
}

func TestACallCountsOnce(t *testing.T) {
	isolate(t)
	offer := Event{Kind: Offer, Route: After, Agent: "claude", Session: "s", Call: "1"}
	offer.Time = midnight().Add(-time.Second)
	Record(offer)
	offer.Time, offer.Rewritten, offer.BytesBefore, offer.BytesAfter = midnight(), true, 40, 40
	Record(offer)
	Record(offer)
	Record(Event{Kind: Offer, Agent: "claude", Session: "other", Call: "1"})
	Record(Event{Kind: Offer})
	Record(Event{Kind: Offer})
	wantCounts(t, Filter{}, Counts{Attempted: 4, Rewritten: 1, Outputs: 1, TokensBefore: 10, TokensAfter: 10})
	wantCounts(t, Filter{Agent: "codex"}, Counts{})
}

func TestALineIsWrittenAsInVersionOne(t *testing.T) {
	isolate(t)
	at := time.Date(2026, 1, 31, 9, 0, 0, 1500, time.UTC)
	Record(Event{Kind: Run, Time: at, Project: "/a&b/é", Command: "ls", Rewritten: true, Duration: time.Second})
	const want = `{"v":1,"kind":"run","time":"2026-01-31T09:00:00.000001Z","project":"/a\u0026b/é",` +
		`"command":"ls","rewritten":true,"duration_ns":1000000000}` + "\n"
	got, err := os.ReadFile(filepath.Join(state.Dir(), "journal", "2026-01-31.jsonl"))
	if string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestCorruptJournal(t *testing.T) {
	isolate(t)
	for _, junk := range []string{
		`{"v":1,"kind":"run","ti`, "\x00\x00\x00", "null\n\n", strings.Repeat("x", maxLine+9) + "\n",
		`{"v":1,"kind":"run","bytes_before":-4}` + "\n",
		`{"v":2,"kind":"run","time":7}` + "\n", `{"v":1,"kind":"novel"}` + "\n",
	} {
		today := filepath.Join(state.Dir(), journalDir, midnight().Format(time.DateOnly)+journalExt)
		must(t, state.Append(today, []byte(junk)))
		Record(Event{Kind: Offer})
	}
	wantCounts(t, Filter{}, Counts{Attempted: 7})
	must(t, os.WriteFile(stored(state.Dir(), cacheDir)[0], []byte(`{"v":1,"ro`), 0o600))
	if r := Read(Filter{}); r.Attempted != 7 || r.Skipped != (Skipped{Torn: 6, Unknown: 2}) {
		t.Errorf("attempted %d, skipped %+v", r.Attempted, r.Skipped)
	}
}

func TestSince(t *testing.T) {
	isolate(t)
	for _, hours := range []time.Duration{-50, -20, -10, 0} {
		Record(changed(midnight().Add(hours * time.Hour)))
	}
	for hours, want := range map[time.Duration]int64{-99: 4, -24: 3, -15: 2, 0: 1, 30: 0} {
		wantCounts(t, Filter{Since: midnight().Add(hours * time.Hour)}, changedCounts(want))
	}
}

func TestVerdicts(t *testing.T) {
	events := map[rune]Event{
		'o': {Kind: Offer, Route: Wrap, Command: "git status", Rewritten: true, Observable: true},
		'u': {Kind: Offer, Route: Wrap, Command: "git status", Rewritten: true},
		'a': {Kind: Offer, Route: After, Command: "git status", Rewritten: true, Observable: true},
		'c': {Kind: Offer, Agent: "codex"},
		'r': {Kind: Run, Command: "git diff", Agent: "codex"},
		'l': {Kind: Run, Command: "ls"},
		'm': {Kind: Missing, Agent: "mine"},
	}
	// A space starts the next day; ">" and "<" move the clock by a year.
	for story, want := range map[string]hookcheck.Verdict{
		"":              hookcheck.NeverFired,
		"ll":            hookcheck.NeverFired,
		"ooooooooo":     hookcheck.Working,
		"ooooo ooooo":   hookcheck.RewritesDropped,
		"oooooooooolc":  hookcheck.RewritesDropped,
		"oooooooooor":   hookcheck.Working,
		"oooooooooo r":  hookcheck.Working,
		"ooooo oroooo":  hookcheck.Working,
		"oooooooooo c":  hookcheck.Working,
		"uuuuuuuuuuuu":  hookcheck.Working,
		"aaaaaaaaaaaa":  hookcheck.Working,
		"orm l":         hookcheck.BinaryMissing,
		"mmo":           hookcheck.Working,
		"m o":           hookcheck.Working,
		">m<o":          hookcheck.Working,
		">o<m":          hookcheck.BinaryMissing,
		"oooooooooor o": hookcheck.Working,
	} {
		isolate(t)
		at := midnight().Add(-5*day + time.Hour)
		for _, c := range story {
			at = at.Add(map[rune]time.Duration{' ': day, '>': 365 * day, '<': -365 * day}[c])
			if e, ok := events[c]; ok {
				at = at.Add(-time.Second) // within a file the order of writing decides
				e.Time = at
				Record(e)
			}
		}
		if got := hookcheck.Check(Read(Filter{}).Evidence).Verdict; got != want {
			t.Errorf("%q: got %s, want %s", story, got, want)
		}
	}
}

func BenchmarkRecord(b *testing.B) {
	isolate(b)
	for b.Loop() {
		Record(changed(time.Time{}))
	}
}

func TestTextsWithASecretAreNotKept(t *testing.T) {
	isolate(t)
	e := changed(time.Now())
	e.Original = []byte("API_TOKEN=madeup12345\n")
	Record(e)
	if kept := stored(state.Dir(), pendingDir); len(kept) > 0 {
		t.Errorf("kept %v", kept)
	}
}

func TestAProjectStoredThroughALinkIsTheSameProject(t *testing.T) {
	isolate(t)
	project, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	systemtest.Symlink(t, project, link)
	for _, path := range []string{project, link} {
		e := changed(time.Now())
		e.Project = path
		Record(e)
	}
	wantCounts(t, Filter{Project: state.Project(link)}, changedCounts(2))
}

func TestResetLeavesOthersFiles(t *testing.T) {
	isolate(t)
	Record(changed(time.Now()))
	foreign := filepath.Join(state.Dir(), journalDir, "notes.txt")
	must(t, os.WriteFile(foreign, nil, 0o600))
	must(t, Reset())
	wantCounts(t, Filter{}, Counts{})
	_, err := os.Stat(foreign)
	must(t, err)
}

package meter

import (
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/internal/state"
)

func wantReasons(t *testing.T, want map[string]int64) {
	t.Helper()
	got := map[string]int64{}
	for _, row := range Read(Filter{}).Reasons(nil) {
		got[row.Reason] = row.Calls
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("reasons (-want +got):\n%s", diff)
	}
}

func TestACallHasOneReason(t *testing.T) {
	isolate(t)
	midnight := time.Now().UTC().Truncate(day)
	for _, e := range []Event{
		{Call: "overnight", Reason: "disabled", Time: midnight.Add(-time.Second)},
		{Call: "overnight", Reason: "disabled"},
		{Call: "two hooks", Reason: "no-result"},
		{Call: "two hooks", Reason: "too-short"},
		{Call: "changed later", Reason: "rule"},
		{Call: "changed later", Rewritten: true},
		{Call: "wrapped", Rewritten: true},
		{Call: "wrapped", Kind: Run, Reason: "secret"},
		{Call: "wrapped", Reason: "no-text"},
		{Call: "own", Reason: RunsRTK},
		{Kind: Missing, Reason: "not-found"},
	} {
		if e.Kind == "" {
			e.Kind = Offer
		}
		Record(e)
	}
	wantReasons(t, map[string]int64{"disabled": 1, "too-short": 1, "secret": 1})
}

func TestASummaryWithoutReasonsIsMadeAgain(t *testing.T) {
	isolate(t)
	Record(Event{Kind: Offer, Reason: "left-alone"})
	wantCounts(t, Filter{}, Counts{Attempted: 1})
	path := stored(state.Dir(), cacheDir)[0]
	data, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, regexp.MustCompile(`,"left_alone":\[.*?\]`).ReplaceAll(data, nil), 0o600))
	wantReasons(t, map[string]int64{"left-alone": 1})
	wantCounts(t, Filter{}, Counts{Attempted: 1})
}

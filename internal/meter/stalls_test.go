package meter

import (
	"testing"
	"time"

	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestStallsSpanDays(t *testing.T) {
	systemtest.SetHome(t, t.TempDir())
	t.Setenv("RTK_DATA_DIR", t.TempDir())
	offer := func(daysAgo int, reason string, before, after int64) {
		Record(Event{
			Kind: Offer, Route: After, Time: time.Now().Add(-time.Duration(daysAgo) * day),
			Reason: reason, BytesBefore: before, BytesAfter: after,
		})
	}
	expect := func(reason string, want int) {
		t.Helper()
		got := 0
		for _, s := range Read(Filter{}).StallsOf(func(string) bool { return true })[0] {
			if s.Reason == reason {
				got = s.Calls
			}
		}
		if got != want {
			t.Errorf("%s: %d calls, want %d", reason, got, want)
		}
	}
	for _, daysAgo := range []int{4, 3} {
		offer(daysAgo, "excluded", 0, 0)
		offer(daysAgo, Disabled, 0, 0)
	}
	expect("excluded", 2)
	expect(Disabled, 2)

	offer(2, "too-short", 9, 9)
	expect("excluded", 2)
	expect(Disabled, 0)

	offer(1, "", 900, 90)
	offer(1, "excluded", 0, 0)
	expect("excluded", 1)
}

func TestARewriteInAReadOnlySandboxEndsAStall(t *testing.T) {
	for _, observable := range []bool{true, false} {
		systemtest.SetHome(t, t.TempDir())
		t.Setenv("RTK_DATA_DIR", t.TempDir())
		Record(Event{Kind: Offer, Route: Wrap, Reason: "rule"})
		Record(Event{Kind: Offer, Route: Wrap, Command: "make", Rewritten: true, Observable: observable})
		stalls := Read(Filter{}).StallsOf(func(string) bool { return true })[0]
		if stalled := len(stalls) > 0; stalled != observable {
			t.Errorf("after a rewrite with Observable %v, the stalls are %v", observable, stalls)
		}
	}
}

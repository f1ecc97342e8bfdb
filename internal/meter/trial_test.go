package meter

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestTrialWeighsBothGroupsAlike(t *testing.T) {
	t.Setenv("RTK_DATA_DIR", t.TempDir())
	systemtest.SetTemp(t, t.TempDir())
	original, shown := strings.Repeat("a line of output\n", 50), "50 lines\n"
	e := Event{
		Kind: Offer, Route: After, Rewritten: true, Original: []byte(original), Shown: []byte(shown),
		BytesBefore: int64(len(original)), BytesAfter: int64(len(shown)),
	}
	before, after := Weigh(e, false)
	for range 2 { // two hooks see one call
		Record(e.InTrial(Draw{Share: 0.2, Held: true, ID: "held"}))
	}
	if saved := Read(Filter{}).Saved(); saved != 0 {
		t.Errorf("a call that was held back saved %d tokens", saved)
	}
	Record(e.InTrial(Draw{Share: 0.2, ID: "served"}))
	e.Kind, e.Route = Run, Wrap
	for range 2 { // one line runs two commands
		Record(e.InTrial(Draw{Share: 0.2, Held: true, ID: "chain"}))
	}
	trials := Trials(Filter{})
	if len(trials) != 3 {
		t.Fatalf("%+v", trials)
	}
	for i, outputs := range []int64{1, 1, 2} {
		got := trials[i]
		weighed := got.TokensBefore == outputs*before && got.TokensAfter == outputs*after
		if !weighed || got.Held != (i != 1) || got.Share != 0.2 {
			t.Errorf("call %d is %+v, want %d times %d and %d tokens", i, got, outputs, before, after)
		}
	}
}

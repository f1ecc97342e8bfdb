package hookcheck_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rtk/rtk/hookcheck"
)

func ExampleCheck() {
	r := hookcheck.Check(hookcheck.Evidence{Offers: 20, Unexecuted: 12})
	fmt.Println(r.Verdict)
	fmt.Println(r.Detail)
	// Output:
	// rewrites-dropped
	// The hook calls rtk, but the last 12 commands that rtk rewrote never ran.
}

// history reads "+" as a call that was offered and "-" as one that was not.
func history(calls string) *hookcheck.History {
	h := new(hookcheck.History)
	for _, c := range calls {
		h.Offered = append(h.Offered, c == '+')
	}
	return h
}

func TestCheck(t *testing.T) {
	type evidence = hookcheck.Evidence
	for _, c := range []struct {
		evidence evidence
		want     hookcheck.Verdict
		says     string
	}{
		{evidence{}, "never-fired", "rtk rewrite"},
		{evidence{Executed: 4, Saved: 900}, "never-fired", "4 commands were typed by hand, and saved 900 tokens"},
		{evidence{History: history("--")}, "never-fired", ""},
		{evidence{History: history("")}, "idle", ""},
		{evidence{Missing: true, MissingReason: "not-found"}, "binary-missing", "not-found"},
		{evidence{Offers: 50, Unexecuted: 50, Missing: true}, "binary-missing", ""},
		{evidence{Offers: 10, Unexecuted: 9}, "working", ""},
		{evidence{Offers: 10, Unexecuted: 10}, "rewrites-dropped", "exit 3"},
		{evidence{Offers: 9, Stall: &hookcheck.Stall{Calls: 9}}, "working", ""},
		{evidence{Offers: 10, Stall: &hookcheck.Stall{Calls: 10, Remedy: "Mend it."}}, "doing-nothing", "10 calls"},
		{evidence{Offers: 2, History: history("++--")}, "working", ""},
		{evidence{Offers: 2, History: history("++---")}, "stopped", "last 3"},
		{evidence{Offers: 3, History: history("++-----+")}, "working", ""},
		{evidence{Offers: 3, History: history("+--+-+")}, "partial", ""},
		{evidence{Offers: 23, History: history("+--+-+" + strings.Repeat("+", 20))}, "working", ""},
	} {
		got := hookcheck.Check(c.evidence)
		if got.Verdict != c.want || !strings.Contains(got.Detail+got.Remedy, c.says) ||
			(got.Remedy == "") != (c.want == "working") {
			t.Errorf("%+v: got %+v, want %s saying %q", c.evidence, got, c.want, c.says)
		}
	}
}

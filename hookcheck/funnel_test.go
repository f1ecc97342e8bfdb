package hookcheck_test

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/hookcheck"
)

func TestDiagnose(t *testing.T) {
	type evidence = hookcheck.Evidence
	known := map[string]hookcheck.Fault{
		"matcher": {Stage: hookcheck.HookCalls},
		"rival":   {Stage: hookcheck.Delivered, Warning: true},
		"flags":   {Stage: hookcheck.HookCalls, LastResort: true},
	}
	undelivered := func(n int) evidence {
		return evidence{Offers: 9, History: &hookcheck.History{Offered: []bool{true}, Undelivered: n}}
	}
	codes := func(faults []hookcheck.Fault) string {
		var all []string
		for _, f := range faults {
			all = append(all, f.Code)
		}
		return strings.Join(all, " ")
	}
	for _, c := range []struct {
		evidence                evidence
		found, faults, warnings string
	}{
		{undelivered(0), "rival flags", "", "rival"},
		{undelivered(1), "rival flags", "rival", ""},
		{undelivered(1), "flags", "", ""},
		{undelivered(3), "flags", "not-delivered", ""},
		{evidence{History: history("")}, "flags", "", ""},
		{evidence{History: history("")}, "matcher flags", "matcher", ""},
		{evidence{History: history("--")}, "rival matcher flags", "matcher", "rival"},
		{evidence{History: history("--")}, "rival flags", "flags", "rival"},
		{evidence{Missing: true}, "flags", "binary-missing", ""},
		{evidence{Offers: 10, Unexecuted: 10}, "flags", "rewrites-dropped", ""},
	} {
		var found []hookcheck.Fault
		for code := range strings.FieldsSeq(c.found) {
			f := known[code]
			f.Code = code
			found = append(found, f)
		}
		faults, warnings := hookcheck.Diagnose(c.evidence, found)
		if codes(faults) != c.faults || codes(warnings) != c.warnings {
			t.Errorf("%+v with %s: got faults %q and warnings %q", c.evidence, c.found, codes(faults), codes(warnings))
		}
	}
}

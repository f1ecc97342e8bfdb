package doctor

import (
	"fmt"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/config"
)

// The verdicts that rtk's own settings decide. Under either the journal is
// silent, and that says nothing about the hook.
const (
	untracked hookcheck.Verdict = "untracked"
	badConfig hookcheck.Verdict = "bad-config"
)

func configVerdict() (result hookcheck.Result, decided bool) {
	switch c := config.Current(); {
	case c.Fault != nil:
		return hookcheck.Result{
			Verdict: badConfig, Detail: "rtk changes and stores nothing until its config file is mended.",
			Remedy: "Mend " + c.Fault.Error(),
		}, true
	case !c.Tracking:
		return hookcheck.Result{
			Verdict: untracked,
			Detail:  "Tracking is off, so no call is counted. Output is still folded, but never cut.",
			Remedy:  "To count calls, set tracking.enabled = true in " + c.Path + ".",
		}, true
	}
	return result, false
}

// withConfig adds what rtk's settings say to a report. findings are the faults
// that need no journal.
func (r Report) withConfig(findings []hookcheck.Fault) Report {
	if check, decided := configVerdict(); decided {
		r.Verdict, r.Detail, r.remedy = check.Verdict, check.Detail, check.Remedy
		r.Faults, r.Warnings = diagnose(noLeak, findings)
	}
	settings := config.Current().Report()
	for _, cause := range settings.Faults {
		r.Faults = append(r.Faults, hookcheck.Fault{
			Code: string(badConfig), Stage: hookcheck.Rewritten, Cause: cause,
			Remedy: "Mend it, then check with `rtk config`.",
		})
	}
	for _, key := range settings.Unknown {
		r.Warnings = append(r.Warnings, hookcheck.Fault{
			Code: "unknown-key", Stage: hookcheck.Rewritten, File: settings.File,
			Cause:  fmt.Sprintf("%s, on %s: %s", key.Key, key.Source, key.Why),
			Remedy: "Correct or remove it. `rtk config` lists the keys.",
		})
	}
	return r
}

package doctor

import (
	"fmt"
	"strings"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/state"
)

// The verdicts that rtk's own settings and folders decide. Under each the journal is
// silent, and that says nothing about the hook.
const (
	untracked  hookcheck.Verdict = "untracked"
	badConfig  hookcheck.Verdict = "bad-config"
	unwritable hookcheck.Verdict = "unwritable"
)

func configVerdict() (result hookcheck.Result, decided bool) {
	switch c := config.Current(); {
	case c.Fault != nil:
		return hookcheck.Result{
			Verdict: badConfig, Detail: "rtk changes and stores nothing until its config file is fixed.",
			Remedy: "Fix " + c.Fault.Error(),
		}, true
	case !c.Tracking:
		return hookcheck.Result{
			Verdict: untracked,
			Detail:  "Tracking is off, so no call is counted. rtk still shortens output, but cuts no part of it.",
			Remedy:  "To count calls, set tracking.enabled = true in " + c.Path + ".",
		}, true
	}
	if err := meter.Probe(); err != nil {
		return hookcheck.Result{
			Verdict: unwritable,
			Detail: "rtk has nowhere to write, so no call is counted and no output is cut (" +
				strings.ReplaceAll(err.Error(), "\n", "; ") + ").",
			Remedy: "Make rtk's data folder writable, or set RTK_DATA_DIR to one that is.",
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
	if r.Verdict == unwritable {
		r.Faults = append(r.Faults, hookcheck.Fault{
			Code: string(unwritable), Stage: hookcheck.Rewritten, File: state.Dir(), Remedy: r.remedy,
			Cause: "rtk could write neither to its data folder nor to the temporary folder that it falls back on.",
		})
	}
	settings := config.Current().Report()
	for _, cause := range settings.Faults {
		r.Faults = append(r.Faults, hookcheck.Fault{
			Code: string(badConfig), Stage: hookcheck.Rewritten, Cause: cause,
			Remedy: "Fix it, then check with `rtk config`.",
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

package hookcheck

import (
	"cmp"
	"fmt"
	"slices"
)

// A Stage is a step on the way from an agent's shell call to a saving.
type Stage string

// The stages at which calls can leak, in order.
const (
	HookCalls Stage = "hook_calls" // the hook runs, and starts rtk
	Rewritten Stage = "rewritten"  // rtk changes the call or its output
	Delivered Stage = "delivered"  // the agent uses the change
)

// A Fault is something that keeps calls from passing a stage.
type Fault struct {
	Code   string `json:"code"` // stable, such as "wrong-matcher"
	Stage  Stage  `json:"stage"`
	Cause  string `json:"cause"`
	File   string `json:"file,omitempty"`
	Remedy string `json:"remedy"`

	// A Warning may be harmless. It counts as a fault once its stage leaks.
	Warning bool `json:"-"`
	// A LastResort lists causes that leave no evidence. It is mentioned only
	// if its stage leaks and nothing else explains that.
	LastResort bool `json:"-"`
}

// Diagnose sorts what was found in an agent's settings into faults, the
// earliest stage first, and warnings. A leak that nothing explains is a fault
// of its own.
func Diagnose(e Evidence, found []Fault) (faults, warnings []Fault) {
	leak, leaking := leakOf(e)
	explained := slices.ContainsFunc(found, func(f Fault) bool {
		return !f.Warning && !f.LastResort && order(f.Stage) <= order(leak.Stage)
	})
	suspected := leaking || e.History != nil && e.History.Undelivered > 0
	var lastResort *Fault
	for _, f := range found {
		atLeak := f.Stage == leak.Stage && !e.Missing
		switch {
		case f.LastResort:
			if atLeak {
				lastResort = &f
			}
		case !f.Warning, suspected && !explained && atLeak:
			faults = append(faults, f)
		default:
			warnings = append(warnings, f)
		}
	}
	if leaking && !slices.ContainsFunc(faults, func(f Fault) bool { return order(f.Stage) <= order(leak.Stage) }) {
		if lastResort != nil {
			lastResort.Cause = leak.Cause + " " + lastResort.Cause
			leak = *lastResort
		}
		faults = append(faults, leak)
	}
	slices.SortStableFunc(faults, func(a, b Fault) int { return cmp.Compare(order(a.Stage), order(b.Stage)) })
	return faults, warnings
}

func order(s Stage) int { return slices.Index([]Stage{HookCalls, Rewritten, Delivered}, s) }

// leakOf describes the first leak that the evidence shows.
func leakOf(e Evidence) (leak Fault, leaking bool) {
	r := Check(e)
	leak = Fault{Code: string(r.Verdict), Stage: Delivered, Cause: r.Detail, Remedy: r.Remedy}
	switch r.Verdict {
	case RewritesDropped, DoingNothing:
		return leak, true
	case Working, Idle:
		if e.History == nil || e.History.Undelivered < stoppedAfter {
			return leak, false
		}
		return Fault{
			Code: "not-delivered", Stage: Delivered,
			Cause:  fmt.Sprintf("The agent's history shows none of rtk's last %d changes.", e.History.Undelivered),
			Remedy: "Look for another hook or plugin that changes the same calls.",
		}, true
	}
	leak.Stage = HookCalls
	return leak, true
}

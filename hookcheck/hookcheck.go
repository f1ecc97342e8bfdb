// Package hookcheck judges whether an agent's hook is getting its calls to rtk.
//
// It is pure: the caller gathers the [Evidence], and [Check] names the state
// of the hook and what to do about it. A fault describes the present, so a
// later success clears it. The verdicts' values appear in rtk's JSON output
// and are stable; the sentences are for people and may change.
package hookcheck

import "fmt"

// A Verdict is the state of a hook.
type Verdict string

// The verdicts. Partial, Stopped and Idle need the agent's [History].
const (
	Working         Verdict = "working"
	NeverFired      Verdict = "never-fired"
	BinaryMissing   Verdict = "binary-missing"
	RewritesDropped Verdict = "rewrites-dropped"
	Partial         Verdict = "partial"
	Stopped         Verdict = "stopped"
	Idle            Verdict = "idle"
	DoingNothing    Verdict = "doing-nothing"
)

const (
	droppedAfter = 10 // rewrites in a row that were not executed
	stalledAfter = 10 // calls in a [Stall]
	stoppedAfter = 3  // calls in a row that rtk did not see; the last one or two may still be running
	partialGaps  = 2  // separate stretches of unseen calls among the recent ones
	recentCalls  = 20
)

// Evidence is what is known about a hook.
type Evidence struct {
	Offers   int64 // calls that a hook has offered to rtk
	Executed int64 // commands that ran under rtk, whoever typed them
	Saved    int64 // tokens saved

	Missing       bool   // the latest hook call could not start rtk
	MissingReason string // the hook's word for why, if it gave one

	// Unexecuted is how many of the latest rewrites, in a row, never ran. It
	// counts only those whose execution rtk would have seen.
	Unexecuted int

	History *History // nil if the agent's own record was not read
	Stall   *Stall   // nil if it is not known why calls were left alone
}

// History is the agent's own record of its shell calls.
type History struct {
	// Offered has an element for each call since the install, oldest first:
	// whether rtk was offered it. The latest hundred are enough.
	Offered []bool
	// Undelivered is how many of rtk's latest changes, in a row, the record
	// shows the agent not to have used.
	Undelivered int
}

// A Result is a verdict with its explanation.
type Result struct {
	Verdict Verdict
	Detail  string // what the evidence shows
	Remedy  string // what to do next; empty only for Working
}

// Check returns the first fault on the way from the agent to rtk, or Working.
func Check(e Evidence) Result {
	var calls []bool
	if e.History != nil {
		calls = e.History.Offered
	}
	unseen, gaps := unseenCalls(calls)
	switch {
	case e.Missing:
		detail := "The agent ran its hook, but the hook could not start rtk"
		if e.MissingReason != "" {
			detail += fmt.Sprintf(" (%q)", e.MissingReason)
		}
		return Result{BinaryMissing, detail + ".",
			"Run `rtk init -g` again, which tells the hook where rtk is now. If you wrote the hook yourself, " +
				"give it an absolute path: an agent's PATH may differ from your shell's."}
	case e.Offers == 0 && e.History != nil && len(calls) == 0:
		return Result{Idle, "The agent has run no shell command since rtk was set up.",
			"Ask the agent to run `ls -la`, then run `rtk doctor`."}
	case e.Offers == 0:
		return Result{NeverFired, neverFired(e),
			"Run `rtk init -g`, unless you have a hook of your own that calls `rtk rewrite`. " +
				"Restart the agent, ask it to run `ls -la`, then run `rtk doctor`."}
	case e.Unexecuted >= droppedAfter:
		return Result{RewritesDropped,
			fmt.Sprintf("The hook calls rtk, but the last %d commands that rtk rewrote never ran.", e.Unexecuted),
			"Make the hook use the rewritten line when `rtk rewrite` exits 0 or 3. " +
				"The usual cause is a hook that treats exit 3 as failure, as `|| exit 0` and `set -e` do."}
	case unseen >= stoppedAfter:
		return Result{Stopped,
			fmt.Sprintf("The agent used to call rtk, but did not for its last %d shell commands.", unseen),
			"Check that the hook is still in the agent's settings and enabled, then restart the agent."}
	case e.Stall != nil && e.Stall.Calls >= stalledAfter:
		return e.Stall.result()
	case gaps >= partialGaps:
		return Result{Partial, "The agent called rtk for only some of its recent shell commands.",
			"Look for a project or profile that lacks the hook or turns it off, " +
				"and restart agents that were started before `rtk init`."}
	}
	return Result{Verdict: Working, Detail: "Your agent is calling rtk."}
}

func neverFired(e Evidence) string {
	const detail = "Your agent has not called rtk yet."
	switch e.Executed {
	case 0:
		return detail
	case 1:
		return fmt.Sprintf("%s 1 command was typed by hand, and saved %d tokens.", detail, e.Saved)
	}
	return fmt.Sprintf("%s %d commands were typed by hand, and saved %d tokens.", detail, e.Executed, e.Saved)
}

// unseenCalls returns how many calls at the end were not offered, and how many
// stretches of such calls lie before those, among the recent ones.
func unseenCalls(offered []bool) (latest, gaps int) {
	for i := len(offered) - 1; i >= 0 && !offered[i]; i-- {
		latest++
	}
	recent := offered[max(0, len(offered)-recentCalls):]
	for i := 1; i < len(recent); i++ {
		if recent[i] && !recent[i-1] {
			gaps++
		}
	}
	return latest, gaps
}

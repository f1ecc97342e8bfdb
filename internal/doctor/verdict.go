package doctor

import (
	"slices"
	"time"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/meter"
)

// Filter selects the events of an agent, or of all if that is empty.
func Filter(agent, dir string, since time.Time) meter.Filter {
	h, err := agents.Named(agent)
	return meter.Filter{Agent: agent, Unnamed: err == nil && h.Inspect(dir).ViaRewrite, Since: since}
}

// Verdict judges one agent or, if that is empty, names the worst state of any.
// It reads only the end of each history.
func Verdict(journal meter.Report, agent, dir string) hookcheck.Result {
	if result, decided := configVerdict(); decided {
		return result
	}
	var results []hookcheck.Result
	var examined []string
	for _, h := range agents.All() {
		if agent != "" && agent != h.Name() {
			continue
		}
		p := admit(h, dir)
		if agent == "" && !p.setUp() {
			continue
		}
		examined = append(examined, h.Name())
		if p.ViaRewrite {
			examined = append(examined, "")
		}
		results = append(results, p.report(journal, true).result())
	}
	isOther := func(a string) bool { return !slices.Contains(examined, a) && (agent == "" || a == agent) }
	others := evidenceOf(journal, isOther)
	if len(results) == 0 || others.Offers > 0 || others.Missing {
		results = append(results, hookcheck.Check(others))
	}
	worstFirst := []hookcheck.Verdict{
		hookcheck.BinaryMissing, hookcheck.RewritesDropped, hookcheck.NeverFired, hookcheck.Stopped,
		hookcheck.DoingNothing, hookcheck.Partial, hookcheck.Working, hookcheck.Idle,
	}
	return slices.MinFunc(results, func(a, b hookcheck.Result) int {
		return slices.Index(worstFirst, a.Verdict) - slices.Index(worstFirst, b.Verdict)
	})
}

func (r Report) result() hookcheck.Result {
	result := hookcheck.Result{Verdict: r.Verdict, Detail: r.Detail, Remedy: r.remedy}
	if r.Verdict == hookcheck.Working {
		return result
	}
	result.Detail = r.Title + ": " + r.Detail
	if len(r.Faults) > 0 {
		result.Remedy = r.Faults[0].Remedy + " `rtk doctor --agent " + r.Agent + "` says more."
	}
	return result
}

// ExamineOwnHook reports on a hook of the user's own that calls `rtk rewrite`, if
// one has. There is only the journal to go by.
func ExamineOwnHook(dir string) (r Report, found bool) {
	journal := meter.Read(meter.Filter{})
	isOwn := func(agent string) bool { _, err := agents.Named(agent); return err != nil }
	e := evidenceOf(journal, isOwn)
	check := hookcheck.Check(e)
	faults, warnings := diagnose(e, withStall(e, nil, "", dir))
	leftAlone := countLeftAlone(readOffers(isOwn, time.Time{}, 0))
	delivered := max(0, min(journal.Rewritten, journal.Executed)-leftAlone)
	return Report{
		Title: "Your own hook", Verdict: check.Verdict, Detail: check.Detail,
		Funnel: Funnel{
			HookCalls: journal.Attempted, Rewritten: journal.Rewritten, Delivered: delivered,
			LeftAlone: leftAlone, TokensSaved: journal.Saved(),
		},
		Files: []string{}, Faults: faults, Warnings: warnings,
	}.withConfig(nil), e.Offers > 0 || e.Missing
}

// ExamineStray reports on an agent that is not supported. That is a fault only if the user asked about it.
func ExamineStray(s agents.Stray, asked bool) Report {
	r := Report{
		Agent: s.Name, Title: s.Title, Verdict: hookcheck.NeverFired, Detail: "rtk does not support it.",
		Files: []string{},
	}
	f := hookcheck.Fault{
		Code: "unsupported-agent", Stage: hookcheck.Rewritten, File: s.File, Warning: !asked,
		Cause:  "Nothing is shortened in " + s.Title + ": " + s.Why + ".",
		Remedy: "Remove any hook there that calls rtk. " + typeItself,
	}
	r.Faults, r.Warnings = diagnose(noLeak, []hookcheck.Fault{f})
	return r
}

package doctor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/state"
)

const (
	faultDays   = 7 // for which a compressor's fault is mentioned
	howToReport = "That is a bug in rtk. Please report it at https://github.com/rtk/rtk/issues with " +
		"`rtk --version`, the command, and its output without rtk. Take any secrets out of that first."
)

// evidenceOf is the journal's evidence on the selected agents' hooks, with the longest stall of any.
func evidenceOf(journal meter.Report, selected func(agent string) bool) hookcheck.Evidence {
	e := journal.EvidenceOf(selected)
	for _, stalls := range journal.StallsOf(selected) {
		stall := mendableStall(stalls)
		if e.Stall == nil || stall.Calls > e.Stall.Calls {
			e.Stall = &stall
		}
	}
	return e
}

// mendableStall sums the stalls that the user can do something about, and names the longest.
func mendableStall(stalls []meter.Stall) (sum hookcheck.Stall) {
	longest := 0
	for _, s := range stalls {
		reason := decide.Reason(s.Reason)
		if !reason.Mendable() && reason != decide.Fault {
			continue
		}
		sum.Calls += s.Calls
		if s.Calls > longest {
			longest = s.Calls
			sum.Reason, sum.Commands = s.Reason, s.Commands
			sum.Words, sum.Remedy = reason.Words(), cmp.Or(reason.Remedy(), howToReport)
		}
	}
	return sum
}

// withStall adds the fault behind the verdict DoingNothing to findings. If the
// agent's settings already show its cause, that finding becomes the fault.
func withStall(e hookcheck.Evidence, findings []hookcheck.Fault, agent, dir string) []hookcheck.Fault {
	if hookcheck.Check(e).Verdict != hookcheck.DoingNothing {
		return findings
	}
	fault := stallFault(*e.Stall, agent, dir)
	known := slices.IndexFunc(findings, func(f hookcheck.Fault) bool { return f.Code == fault.Code })
	if known >= 0 {
		fault = findings[known]
		fault.Warning = false
		findings = slices.Delete(slices.Clone(findings), known, known+1)
	}
	return append([]hookcheck.Fault{fault}, findings...)
}

// stallFault names the setting or file behind a stall.
func stallFault(s hookcheck.Stall, agent, dir string) hookcheck.Fault {
	f := hookcheck.Fault{
		Code: s.Reason, Stage: hookcheck.Rewritten, Remedy: s.Remedy,
		Cause: "rtk changes nothing, for this reason: " + s.Words + ".",
	}
	switch decide.Reason(s.Reason) {
	case decide.Disabled:
		f.Cause = "RTK_DISABLED=1 is set in the agent's environment, which turns rtk off."
	case decide.Excluded:
		f.Cause = "hooks.exclude_commands covers " + cmp.Or(strings.Join(s.Commands, ", "), "the commands") + "."
		f.File, f.Remedy = config.Path(), "To have it shortened, take the command out of hooks.exclude_commands."
	case decide.Redirected:
		f.Stage = hookcheck.Delivered
		f.Cause = "The commands' output went to a file, so rtk took it to be for a program and left it whole."
	case decide.CannotSave:
		f.File, f.Remedy = state.Dir(), "Let the agent's commands write to rtk's data folder."
	case decide.Rule, decide.RulesUnreadable:
		where, file := ruleKeeper(agent).FindRule(dir, s.Commands)
		f.Cause, f.File = f.Cause+" "+where, file
		if s.Reason == string(decide.Rule) {
			f.Remedy = "If you want that rule, keep it: the command works as it does without rtk. " +
				"Otherwise narrow or remove it."
		}
	}
	return f
}

// ruleKeeper returns the agent whose rules a hook goes by. For `rtk rewrite` that is the default one.
func ruleKeeper(agent string) host.RuleKeeper {
	h, _ := agents.Named(agent)
	if keeper, ok := h.(host.RuleKeeper); ok {
		return keeper
	}
	return agents.Default().(host.RuleKeeper)
}

// CompressorFaults returns a note for each compressor that has failed lately.
func CompressorFaults() (notes []hookcheck.Fault) {
	journal := meter.Read(meter.Filter{Since: time.Now().AddDate(0, 0, -faultDays)})
	for _, row := range journal.Reasons(func(c meter.Cause) meter.Key { return meter.Key{Compressor: c.Compressor} }) {
		if decide.Reason(row.Reason) != decide.Fault {
			continue
		}
		cause := fmt.Sprintf("The %s compressor failed on %s in the last %d days. No output was lost.",
			cmp.Or(row.Compressor, "general"), english.Plural(int(row.Calls), "call", ""), faultDays)
		notes = append(notes, hookcheck.Fault{
			Code: row.Reason, Stage: hookcheck.Rewritten, Cause: cause, Remedy: howToReport,
		})
	}
	return notes
}

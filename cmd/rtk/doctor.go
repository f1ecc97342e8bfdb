package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/doctor"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/screen"
)

type doctorCmd struct {
	Agent string `placeholder:"NAME" help:"Only this agent. By default, each in which rtk is set up."`
	JSON  bool   `help:"Print JSON."`
}

// checkup is the JSON form. Scripts read it, so keys may be added but not changed.
type checkup struct {
	OK          bool              `json:"ok"`
	Agents      []doctor.Report   `json:"agents"`
	Filters     []hookcheck.Fault `json:"filters,omitempty"`
	Compressors []hookcheck.Fault `json:"compressors,omitempty"`
}

func (c doctorCmd) Run() error {
	reports, err := c.examine()
	if err != nil {
		return err
	}
	result := checkup{OK: true, Agents: reports}
	for _, r := range reports {
		result.OK = result.OK && len(r.Faults) == 0
	}
	texts := c.agentTexts(reports)
	if faults, notes := doctor.Filters(workingDir()); len(faults)+len(notes) > 0 {
		result.OK, result.Filters = result.OK && len(faults) == 0, slices.Concat(faults, notes)
		texts = append(texts, "Filters:\n"+faultsText("Fault", faults)+faultsText("Note", notes))
	}
	result.Compressors = doctor.CompressorFaults()
	if len(result.Compressors) > 0 {
		texts = append(texts, "Compressors:\n"+faultsText("Note", result.Compressors))
	}
	if step := nextStep(reports); step != "" {
		texts = append(texts, paragraph(step))
	}
	return printFindings(c.JSON, result, strings.Join(texts, "\n"), result.OK)
}

// nextStep says how to get a new verdict, if one is needed.
func nextStep(reports []doctor.Report) string {
	const recheck = "Once a fault is mended, restart the agent, ask it to run `ls -la`, and run `rtk doctor` again."
	switch {
	case slices.ContainsFunc(reports, missedCommands):
		return recheck + " rtk judges by the agent's latest commands, so until there is a new one " +
			"it goes on reporting a fault."
	case slices.ContainsFunc(reports, waitsForACommand):
		return "Next: " + checkStep
	case slices.ContainsFunc(reports, needsMending):
		return recheck
	}
	return ""
}

func needsMending(r doctor.Report) bool {
	return soundsFine(r.Verdict) && !r.NotSetUp() && len(r.Faults) > 0
}

// missedCommands reports a verdict that rests on past commands, and so outlives its cause.
func missedCommands(r doctor.Report) bool {
	return !soundsFine(r.Verdict) && !r.NotSetUp() && r.Funnel.ShellCalls > 0
}

func waitsForACommand(r doctor.Report) bool { return r.Verdict == hookcheck.Idle && len(r.Faults) == 0 }

// agentTexts has a report for each agent, and one sentence for all those in which rtk is not set up.
func (c doctorCmd) agentTexts(reports []doctor.Report) (texts []string) {
	var notSetUp []string
	for _, r := range reports {
		if r.NotSetUp() {
			notSetUp = append(notSetUp, r.Title)
		} else {
			texts = append(texts, reportText(r))
		}
	}
	switch {
	case len(notSetUp) == 0:
		return texts
	case c.Agent == "" && len(texts) == 0:
		return []string{paragraph("rtk is not set up in any agent yet. Run `rtk init -g`.")}
	}
	const format = "rtk is not set up in %s yet. Run `rtk init -g%s`."
	return append(texts, paragraph(fmt.Sprintf(format, series(notSetUp), agentFlag(c.Agent))))
}

func (c doctorCmd) examine() (reports []doctor.Report, err error) {
	if u, ok := agents.NotSupported(c.Agent); ok {
		return []doctor.Report{doctor.ExamineStray(agents.Stray{Unsupported: u}, true)}, nil
	}
	reports, err = c.examineSupported()
	if c.Agent == "" {
		for _, s := range agents.Strays() {
			reports = append(reports, doctor.ExamineStray(s, false))
		}
	}
	return reports, err
}

func (c doctorCmd) examineSupported() (reports []doctor.Report, err error) {
	hosts := doctor.SetUp(workingDir())
	if c.Agent == "" && len(hosts) == 0 {
		if r, ok := doctor.ExamineOwnHook(workingDir()); ok {
			return []doctor.Report{r}, nil
		}
	}
	if c.Agent != "" || len(hosts) == 0 {
		hosts, err = chosenHosts(c.Agent)
	}
	for _, h := range hosts {
		reports = append(reports, doctor.Examine(h, workingDir()))
	}
	return reports, err
}

func namedOrAll(name string) ([]host.Host, error) {
	if name == "" {
		return agents.All(), nil
	}
	h, err := agents.Named(name)
	if err != nil {
		return nil, usageError{err}
	}
	return []host.Host{h}, nil
}

// chosenHosts returns the named agent, or else those on this machine.
func chosenHosts(name string) ([]host.Host, error) {
	if name != "" {
		return namedOrAll(name)
	}
	if found := slices.DeleteFunc(agents.All(), func(h host.Host) bool { return !h.Detected() }); len(found) > 0 {
		return found, nil
	}
	return []host.Host{agents.Default()}, nil
}

func reportText(r doctor.Report) string {
	text := paragraph(r.Title + ": " + headline(r))
	if r.Funnel != (doctor.Funnel{}) {
		text += funnelText(r)
	}
	if r.Sample == "ok" && len(r.Faults) == 0 {
		text += "  The installed hook answered a sample call.\n"
	}
	if r.Skipped > 0 {
		text += fmt.Sprintf("  Skipped %s in %s.\n", counted(r.Skipped, "unreadable record"), screen.Plain(r.History))
	}
	return text + faultsText("Fault", r.Faults) + faultsText("Note", r.Warnings)
}

func soundsFine(v hookcheck.Verdict) bool { return v == hookcheck.Working || v == hookcheck.Idle }

// headline is the verdict, unless that sounds fine and a fault says otherwise.
func headline(r doctor.Report) string {
	switch {
	case !soundsFine(r.Verdict) || len(r.Faults) == 0:
		return fmt.Sprintf("%s. %s", r.Verdict, r.Detail)
	case r.Faults[0].Code == doctor.NotInstalled:
		return "rtk is not set up, though it has been called before."
	}
	return "something needs fixing."
}

// funnelText counts the calls at each step from the agent to the model, and marks the first step with a fault.
func funnelText(r doctor.Report) (text string) {
	row := func(name string, stage hookcheck.Stage, n int64, meaning string) {
		if stage != "" && len(r.Faults) > 0 && stage == r.Faults[0].Stage {
			meaning += "  <- the fault is here"
		}
		text += fmt.Sprintf("  %-12s %11s  %s\n", name, humanize.Comma(n), meaning)
	}
	period := "in the agent's history"
	if !r.Since.IsZero() {
		period += " since " + localTime(r.Since)
	}
	f := r.Funnel
	row("shell calls", "", f.ShellCalls, period)
	row("hook calls", hookcheck.HookCalls, f.HookCalls, "were passed to rtk")
	row("rewritten", hookcheck.Rewritten, f.Rewritten, "had command or output changed")
	row("delivered", hookcheck.Delivered, f.Delivered, "reached the model, shortened")
	if f.LeftAlone > 0 {
		row("left alone", "", f.LeftAlone, "of the rewritten ran, but were not shortened")
	}
	if f.ToolCalls > 0 {
		row("other tools", "", f.ToolCalls, "searches and the like; rtk shortened "+humanize.Comma(f.ToolsFolded))
	}
	row("tokens saved", "", f.TokensSaved, "net of cut output fetched with `rtk recall`")
	return text
}

func faultsText(heading string, faults []hookcheck.Fault) (text string) {
	for _, f := range faults {
		text += fmt.Sprintf("\n  %s: %s\n", heading, f.Code) + hanging("    Cause:  ", f.Cause)
		if f.File != "" {
			text += "    File:   " + screen.Plain(f.File) + "\n"
		}
		text += hanging("    Remedy: ", f.Remedy)
	}
	return text
}

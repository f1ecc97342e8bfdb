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
	Agent string `placeholder:"A" help:"Only this agent. By default, each in which rtk is installed."`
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
	var texts []string
	for _, r := range reports {
		result.OK = result.OK && len(r.Faults) == 0
		texts = append(texts, reportText(r))
	}
	if faults, notes := doctor.Filters(workingDir()); len(faults)+len(notes) > 0 {
		result.OK, result.Filters = result.OK && len(faults) == 0, slices.Concat(faults, notes)
		texts = append(texts, "Filters:\n"+faultsText("Fault", faults)+faultsText("Note", notes))
	}
	result.Compressors = doctor.CompressorFaults()
	if len(result.Compressors) > 0 {
		texts = append(texts, "Compressors:\n"+faultsText("Note", result.Compressors))
	}
	return printFindings(c.JSON, result, strings.Join(texts, "\n"), result.OK)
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

func reportText(r doctor.Report) (text string) {
	var leak hookcheck.Stage
	if len(r.Faults) > 0 {
		leak = r.Faults[0].Stage
	}
	if leak != "" && (r.Verdict == hookcheck.Working || r.Verdict == hookcheck.Idle) {
		text += r.Title + ": fault\n"
	} else {
		text += paragraph(fmt.Sprintf("%s: %s. %s", r.Title, r.Verdict, r.Detail))
	}
	row := func(name string, stage hookcheck.Stage, n int64, meaning string) {
		if stage == leak && leak != "" {
			meaning += "  <- first leak"
		}
		text += fmt.Sprintf("  %-12s %11s  %s\n", name, humanize.Comma(n), meaning)
	}
	period := "in the agent's history"
	if !r.Since.IsZero() {
		period += " since " + localTime(r.Since)
	}
	row("shell calls", "", r.Funnel.ShellCalls, period)
	row("hook calls", hookcheck.HookCalls, r.Funnel.HookCalls, "reached rtk")
	row("rewritten", hookcheck.Rewritten, r.Funnel.Rewritten, "were changed by it")
	row("delivered", hookcheck.Delivered, r.Funnel.Delivered, "of those reached the model")
	if r.Funnel.LeftAlone > 0 {
		row("left alone", "", r.Funnel.LeftAlone, "ran under rtk, but were not compressed")
	}
	if r.Funnel.ToolCalls > 0 {
		row("other tools", "", r.Funnel.ToolCalls, "reached rtk, which changed "+humanize.Comma(r.Funnel.ToolsFolded))
	}
	row("tokens saved", "", r.Funnel.TokensSaved, "net of recalls")
	if r.Sample == "ok" {
		text += "  The installed hook answered a sample call.\n"
	}
	if r.Skipped > 0 {
		text += fmt.Sprintf("  Skipped %d unreadable records in %s.\n", r.Skipped, screen.Plain(r.History))
	}
	return text + faultsText("Fault", r.Faults) + faultsText("Note", r.Warnings)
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

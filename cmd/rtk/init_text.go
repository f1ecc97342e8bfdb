package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/doctor"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
)

const checkStep = "Ask your agent to run `ls -la`. Then run `rtk doctor` to see whether it called rtk."

// An initSummary gathers what `rtk init` did, so that each thing is said once, at the end.
type initSummary struct {
	// These hold the titles of agents.
	changed, unchanged       []string
	onlyGlobal, notOnWindows []string // it could not be set up
	blocked                  []string // it is set up, but has a fault
	staysGlobal, staysHere   []string // an uninstall left it set up
	restart                  []string

	forProject bool // the changes apply to this project alone
	versioned  bool // an upgrade will remove the rtk that the hooks start
	steps      []string
	faults     string
}

func (s *initSummary) add(h host.Host, plan host.Plan, where host.Setup) {
	s.versioned = host.VersionFolder(where.Binary) != ""
	if len(plan.Changes) == 0 {
		s.unchanged = append(s.unchanged, h.Title())
		return
	}
	s.changed = append(s.changed, h.Title())
	s.forProject = plan.Receipt.Project != ""
	if plan.Restart {
		s.restart = append(s.restart, h.Title())
	}
	for _, step := range plan.Next {
		if !strings.Contains(step, h.Title()) {
			step = h.Title() + ": " + step
		}
		s.steps = append(s.steps, step)
	}
}

// addFaults adds those that none of the steps will fix.
func (s *initSummary) addFaults(h host.Host, faults []hookcheck.Fault) {
	steps := strings.Join(s.steps, " ")
	faults = slices.DeleteFunc(faults, func(f hookcheck.Fault) bool { return strings.Contains(steps, f.Remedy) })
	if len(faults) > 0 {
		s.blocked = append(s.blocked, h.Title())
		s.faults += faultsText("Fault in "+h.Title(), faults)
	}
}

// noteWhatStays finds the installs that an uninstall did not reach, for having or lacking -g.
func (s *initSummary) noteWhatStays(hosts []host.Host, isPreview bool) {
	for _, h := range hosts {
		if isPreview && slices.Contains(s.changed, h.Title()) {
			continue
		}
		for _, hook := range h.Inspect(workingDir()).Hooks {
			switch {
			case hook.Binary == "": // not ours
			case hook.Project == "":
				s.staysGlobal = append(s.staysGlobal, h.Title())
			default:
				s.staysHere = append(s.staysHere, h.Title())
			}
		}
	}
}

func (c initCmd) summaryText() string {
	s := c.summary
	var text string
	var steps []string
	switch {
	case c.previews() && len(s.changed) > 0:
		text = paragraph("Nothing was changed. To make these changes, run this again without --dry-run or --no-patch.")
		text += s.skippedText()
	case c.Uninstall:
		text, steps = s.uninstallText(c.Agent, c.Global), s.steps
	default:
		text, steps = s.installText(), s.installSteps()
	}
	if len(steps) > 0 {
		text += "\nNext:\n"
	}
	for i, step := range steps {
		text += hanging(fmt.Sprintf("  %d. ", i+1), step)
	}
	if len(s.changed) > 0 || s.faults != "" {
		text = "\n" + text
	}
	return s.faults + text
}

func (s *initSummary) installText() string {
	scope := "all your projects"
	if s.forProject {
		scope = "this project only"
	}
	text := about("rtk is now set up in %s, for "+scope+".", s.changed) +
		about("rtk was already set up in %s.", s.unchanged) +
		about("It cannot work in %s until you fix what is described above.", s.blocked) + s.skippedText()
	if s.versioned {
		text += paragraph("This rtk is in a folder that an upgrade will remove. Run `rtk init` again after each one.")
	}
	return text
}

func (s *initSummary) skippedText() string {
	text := about("rtk does not support %s on Windows. `rtk doctor --agent NAME` says why.", s.notOnWindows)
	if len(s.onlyGlobal) > 0 {
		text += paragraph(onlyGlobalText(series(s.onlyGlobal), ""))
	}
	return text
}

func onlyGlobalText(titles, agent string) string {
	return titles + " can only be set up for all projects. Run `rtk init -g" + agentFlag(agent) + "`."
}

func (s *initSummary) installSteps() []string {
	if len(s.changed) == 0 {
		return nil
	}
	steps := slices.Clone(s.steps)
	if len(s.restart) > 0 {
		steps = append(steps, "Restart "+series(s.restart)+".")
	}
	return append(steps, checkStep)
}

func (s *initSummary) uninstallText(agent string, global bool) string {
	text := about("rtk is removed from %s. That takes effect at the agent's next start.", s.changed)
	stays := len(s.staysGlobal)+len(s.staysHere) > 0
	switch {
	case len(s.changed) > 0, len(s.unchanged) == 0:
	case !global:
		text += "There is nothing of rtk's to remove in this project.\n"
	default:
		text += about("There is nothing of rtk's to remove from %s.", s.unchanged)
	}
	remove := " --uninstall" + agentFlag(agent) + "`."
	if !global {
		text += about("rtk is still set up in %s, for all projects. To remove that, run `rtk init -g"+remove,
			s.staysGlobal)
	} else {
		text += about("rtk is still set up in %s, for this project. To remove that, run `rtk init"+remove,
			s.staysHere)
	}
	if len(s.changed) > 0 && !stays && host.Exists(state.Dir()) && len(doctor.SetUp(workingDir())) == 0 {
		text += paragraph("rtk's counts and saved output are still in " + state.Dir() + ", which you can delete.")
	}
	return text
}

// about is a paragraph about some agents, or nothing if there are none.
func about(format string, titles []string) string {
	if len(titles) == 0 {
		return ""
	}
	return paragraph(fmt.Sprintf(format, series(titles)))
}

func series(titles []string) string {
	return english.WordSeries(slices.Compact(slices.Clone(titles)), "and")
}

// agentFlag is what a suggested command needs in order to keep to the agent that the user named.
func agentFlag(agent string) string {
	if agent == "" {
		return ""
	}
	return " --agent " + agent
}

func preview(h host.Host, plan host.Plan) error {
	for _, change := range plan.Changes {
		sayf("%s: would change %s", h.Title(), change.Path)
		say(change.Diff())
	}
	return plan.Check()
}

func describe(h host.Host, plan host.Plan) {
	sayf("%s:", h.Title())
	for _, c := range plan.Changes {
		sayf("%s", changeText(c))
	}
	for _, note := range plan.Notes {
		say(hanging("  ", note))
	}
	if len(plan.Next) > 0 {
		say(hanging("  Next: ", strings.Join(plan.Next, " ")))
	}
}

func changeText(c edit.Change) string {
	backup := " (backup: " + filepath.Base(c.Path) + edit.BackupSuffix + ")"
	switch {
	case c.Before == nil:
		return "  Wrote " + c.Path
	case c.After == nil && c.Backup:
		return "  Removed " + c.Path + backup
	case c.After == nil:
		return "  Removed " + c.Path + " (it held none of your own settings)"
	case c.Backup:
		return "  Changed " + c.Path + backup
	}
	return "  Changed " + c.Path
}

func show(h host.Host) {
	hooks := h.Inspect(workingDir()).Hooks
	if len(hooks) == 0 {
		sayf("%s: rtk is not set up. Run `rtk init -g --agent %s`.", h.Title(), h.Name())
	}
	for _, hook := range hooks {
		if hook.Binary == "" {
			sayf("%s: %s has a hook of %s", h.Title(), hook.File, host.OtherRTK)
		} else {
			sayf("%s: installed in %s, starting %s", h.Title(), hook.File, hook.Binary)
		}
	}
	saidAbove := func(f hookcheck.Fault) bool { return f.Code == doctor.NotInstalled }
	say(faultsText("Fault", slices.DeleteFunc(doctor.Faults(h, workingDir()), saidAbove)))
}

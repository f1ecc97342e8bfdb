package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/internal/discover"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/screen"
)

// A discovery is the text form of `rtk discover`.
type discovery struct {
	discover.Report
	hosts  []host.Host
	filter discover.Filter
	limit  int
}

func (d discovery) text() string {
	if d.Calls == 0 {
		return joinSections(d.nothingFound(), d.unread())
	}
	return joinSections(d.headline(), d.agents(), d.missed(), d.uncovered(), d.method(), d.unread(), d.next())
}

func (d discovery) scope() string {
	projects := "all projects"
	if d.filter.Project != "" {
		projects = `projects whose path holds "` + screen.Plain(d.filter.Project) + `"`
	}
	return "in " + projects + " since " + localTime(d.filter.Since)
}

func (d discovery) nothingFound() string {
	for _, a := range d.Agents {
		if a.Files > 0 {
			return notFoundText("No commands were found "+d.scope()+". `--since 365` looks a year back.", d.hosts)
		}
	}
	return notFoundText(noHistory, d.hosts)
}

const noHistory = "No history was found. This report reads the conversations that your coding agent keeps, " +
	"so use the agent, then run it again."

// notFoundText says that a report is empty, and where each agent's history would be.
func notFoundText(why string, hosts []host.Host) string {
	text := paragraph(why + " rtk looked in:")
	for _, h := range hosts {
		text += "  " + screen.Fit(h.Title(), 12) + " " + screen.Plain(h.History().Where) + "\n"
	}
	return text
}

func (d discovery) headline() string {
	calls, sessions := counted(d.Calls, "tool call"), counted(d.Sessions, "conversation")
	text := fmt.Sprintf("Read %s of %s, %s. ", calls, sessions, d.scope())
	unseen := "their output"
	if d.Already > 0 {
		text += fmt.Sprintf("rtk already saw %s of them; `rtk gain` shows what it saved.", humanize.Comma(d.Already))
		unseen = "the other calls' output"
	}
	percent := discover.Percent(d.Saved, d.Before)
	result := fmt.Sprintf("rtk would have saved %s, %.1f%% of %s.", counted(d.Saved, "token"), percent, unseen)
	switch {
	case d.Already == d.Calls:
		result = "rtk missed nothing."
	case d.Saved < 0:
		result = "rtk would have saved nothing, and added " + counted(-d.Saved, "token") + "."
	}
	return paragraph(text) + "\n" + screen.Bold(result) + "\n"
}

// tableRow lays out a name, three figures and what follows them.
func tableRow(name, calls, tokens, saved, rest string) string {
	line := fmt.Sprintf("%s %9s %13s %13s  %s", screen.Fit(screen.Plain(name), 22), calls, tokens, saved, rest)
	return strings.TrimRight(line, " ") + "\n"
}

func tableHeading(name, saved string) string {
	return screen.Bold(strings.TrimSuffix(tableRow(name, "calls", "tokens", saved, ""), "\n")) + "\n"
}

func savingRow(name string, calls, before, saved int64, bar string) string {
	share := fmt.Sprintf("%4.0f%% %s", discover.Percent(saved, before), bar)
	return tableRow(name, humanize.Comma(calls), humanize.Comma(before), humanize.Comma(saved), share)
}

func (d discovery) agents() (rows string) {
	for _, a := range d.Agents {
		if a.Calls > a.Already {
			rows += savingRow(a.Title, a.Calls-a.Already, a.Before, a.Saved, "")
		}
	}
	if rows == "" {
		return ""
	}
	return tableHeading("Not seen by rtk", "would save") + rows
}

func (d discovery) missed() string {
	return d.table(tableHeading("Largest savings", "would save"), d.Missed, func(c discover.Command) string {
		bar := screen.AccentBar(float64(c.Saved)/float64(d.Missed[0].Saved), 10)
		return savingRow(c.Command, c.Calls, c.Before, c.Saved, bar)
	})
}

func (d discovery) uncovered() string {
	return d.table(tableHeading("rtk would not shorten", ""), d.Uncovered, func(c discover.Command) string {
		kind := ""
		if c.Read {
			kind = "file read"
		}
		return tableRow(c.Command, humanize.Comma(c.Calls), humanize.Comma(c.Before), kind, "")
	})
}

func (d discovery) table(heading string, commands []discover.Command, row func(discover.Command) string) string {
	if len(commands) == 0 {
		return ""
	}
	rows := heading
	for _, c := range commands[:min(len(commands), d.limit)] {
		rows += row(c)
	}
	if more := len(commands) - d.limit; more > 0 {
		rows += fmt.Sprintf("and %d more (--limit %d)\n", more, len(commands))
	}
	return rows
}

func (d discovery) method() string {
	var added, disabled int64
	for _, c := range d.Costlier {
		added -= c.Saved
	}
	for _, c := range d.Disabled {
		disabled += c.Calls
	}
	return paragraph("rtk tried its rules on the recorded output. It ran no command, and changed nothing. "+
		"Each output counts once. The saving would be less if the agent asked for a part that rtk had cut.") +
		allowances(0, d.Overhead) +
		note("The saving allows for %s where the agent showed less than rtk would have.", added, "token") +
		note("No saving is counted for %s that the agent did not record whole.", d.Partial, "output") +
		note("RTK_DISABLED=1 turned rtk off for %s.", disabled, "call") +
		countingMethod()
}

func (d discovery) next() (text string) {
	for _, a := range d.Agents {
		switch {
		case a.Saved <= 0:
		case a.Already > 0:
			text += paragraph("Next: `rtk doctor --agent " + a.Name + "` checks that rtk works in " + a.Title + " now.")
		default:
			text += paragraph("Next: `rtk init -g --agent " + a.Name + "` sets rtk up in " + a.Title + ".")
		}
	}
	return text
}

func (d discovery) unread() (text string) {
	for _, a := range d.Agents {
		text += note("Skipped %s in "+a.Title+"'s history.", a.Skipped, "unreadable record")
		for _, problem := range a.Errors[:min(len(a.Errors), d.limit)] {
			text += paragraph("Could not read " + screen.Plain(problem))
		}
		text += note("Could not read %s.", int64(len(a.Errors)-d.limit), "more file")
	}
	return text
}

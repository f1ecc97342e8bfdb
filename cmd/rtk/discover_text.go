package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/internal/discover"
	"github.com/rtk/rtk/internal/screen"
	"github.com/rtk/rtk/internal/tokens"
)

// A discovery is the text form of `rtk discover`.
type discovery struct {
	discover.Report
	filter discover.Filter
	limit  int
}

func (d discovery) text() string {
	sections := []string{d.nothingFound()}
	if d.Calls > 0 {
		sections = []string{d.headline(), d.agents(), d.missed(), d.uncovered(), d.method()}
	}
	isEmpty := func(section string) bool { return section == "" }
	return strings.Join(slices.DeleteFunc(append(sections, d.unread()), isEmpty), "\n")
}

func (d discovery) scope() string {
	projects := "all projects"
	if d.filter.Project != "" {
		projects = `projects whose path holds "` + screen.Plain(d.filter.Project) + `"`
	}
	return "in " + projects + " since " + localTime(d.filter.Since)
}

func (d discovery) nothingFound() string {
	text, places := "No history was found. rtk looked in:", ""
	for _, a := range d.Agents {
		if a.Files > 0 {
			text = "No shell calls were found " + d.scope() + ". `--since 365` looks further back. rtk looked in:"
		}
		places += "  " + screen.Fit(a.Title, 12) + " " + screen.Plain(a.Where) + "\n"
	}
	return paragraph(text) + places
}

func (d discovery) headline() string {
	calls, sessions := counted(d.Calls, "call"), counted(d.Sessions, "conversation")
	text := fmt.Sprintf("Read %s of %s, %s. ", calls, sessions, d.scope())
	unseen := "their output"
	if d.Already > 0 {
		text += fmt.Sprintf("rtk already saw %s; `rtk gain` has what it saved there.", humanize.Comma(d.Already))
		unseen = "the others' output"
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

// row lays out a name, three figures and what follows them.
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
	return d.table(tableHeading("Not covered", ""), d.Uncovered, func(c discover.Command) string {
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
	text := paragraph("Recorded output was replayed, and nothing was run. Tokens are " + tokens.Encoding +
		" counts of what the agent showed, each output once; unchanged output is estimated from its size. " +
		"A recall would give some of the saving back.")
	var added, disabled int64
	for _, c := range d.Costlier {
		added -= c.Saved
	}
	for _, c := range d.Disabled {
		disabled += c.Calls
	}
	text += note("The saving is net of %s that rtk would add, such as its tool's schema.", d.Overhead, "token")
	text += note("It is net of %s more for commands of which rtk shows more than the agent's blind cut.",
		added, "token")
	text += note("No saving is counted for %s that the agent did not record whole.", d.Partial, "output")
	text += note("RTK_DISABLED=1 turned rtk off for %s.", disabled, "call")
	for _, a := range d.Agents {
		switch {
		case a.Saved <= 0:
		case a.Already > 0:
			text += paragraph("Next: `rtk doctor --agent " + a.Name + "` says whether rtk fires in " +
				a.Title + " now.")
		default:
			text += paragraph("Next: `rtk init -g --agent " + a.Name + "` sets rtk up in " + a.Title + ".")
		}
	}
	return text
}

func (d discovery) unread() (text string) {
	for _, a := range d.Agents {
		text += note("Skipped %s in "+a.Title+"'s history.", a.Skipped, "torn or unknown record")
		for _, problem := range a.Errors[:min(len(a.Errors), d.limit)] {
			text += paragraph("Could not read " + screen.Plain(problem))
		}
		text += note("Could not read %s.", int64(len(a.Errors)-d.limit), "more file")
	}
	return text
}

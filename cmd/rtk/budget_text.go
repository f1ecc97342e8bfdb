package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/internal/budget"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/screen"
)

func (all budgets) text(filtered bool) string {
	var parts []string
	for _, r := range all.Agents {
		parts = append(parts, budgetText(r))
	}
	looked := " rtk looked in " + screen.Plain(strings.Join(all.LookedIn, ", ")) + "."
	switch {
	case len(parts) > 0:
		parts = append(parts, paragraph("Tokens are "+all.Encoding+" counts, a proxy for other vendors' models. "+
			"Each piece is weighed by the requests that sent it. Levers overlap, so do not add them up."))
	case filtered:
		parts = append(parts, paragraph("No request matches."+looked))
	default:
		parts = append(parts, paragraph("No history was found."+looked))
	}
	return strings.Join(parts, "\n") + note("Skipped %s that could not be read.", int64(all.Skipped), "record")
}

func layerTitle(name string) string {
	return map[string]string{
		"prompt": "Prompt and memory", "schemas": "Tool schemas", "prompt_and_schemas": "Prompt and schemas",
		"model": "Model's own output", "terminal": "Terminal output", "other_tools": "Other tools",
		"user": "User messages",
	}[name]
}

func budgetText(r budget.Report) string {
	text := screen.Bold(fmt.Sprintf("%s: %s in %s and %s", r.Title, counted(r.Requests, "request"),
		counted(r.Sessions, "conversation"), counted(r.Subagents, "subagent"))) + "\n\n"
	row := func(title string, n int64, basis budget.Basis, bar bool) {
		share := float64(n) / float64(max(r.Whole(), 1))
		line := fmt.Sprintf("  %-18s %14s %6.1f%%  %-8s", title, humanize.Comma(n), 100*share, basis)
		if bar {
			line += "  " + screen.AccentBar(share, 24)
		}
		text += strings.TrimRight(line, " ") + "\n"
	}
	for _, l := range r.Layers {
		row(layerTitle(l.Name), l.Tokens, l.Basis, true)
	}
	row("Unexplained", r.Unexplained, "", false)
	row("All input", r.Input, "reported", false)
	row("  of it cached", r.Cached, "reported", false)
	text += "\n"

	notes := fmt.Sprintf("The model also wrote %s tokens.", humanize.Comma(r.Output))
	if r.Layers[0].Name == "prompt_and_schemas" {
		notes += " " + r.Title + " does not record all of its prompt and schemas, so the two are known only together."
	}
	if r.Unreported > 0 {
		notes += fmt.Sprintf(" For %s tokens of the input the provider reported nothing, and rtk's count stands in.",
			humanize.Comma(r.Unreported))
	}
	text += hanging("  ", notes)
	text += hanging("  ", fmt.Sprintf("rtk can reach the terminal output, %.1f%%. It saved %s tokens of output, "+
		"or %s over all requests (inferred): %.1f%% of the whole.",
		100*r.Rtk.ReachableShare, humanize.Comma(r.Rtk.SavedOnce), humanize.Comma(r.Rtk.Saved), 100*r.Rtk.SavedShare))
	if r.SetAside != nil {
		text += "\n" + asideText(*r.SetAside)
	}
	if len(r.Levers) > 0 {
		text += "\n" + screen.Bold("What would have saved most") + "\n"
	}
	for i, l := range r.Levers {
		heading := fmt.Sprintf("%s: %s tokens, %.1f%%, %s", l.Kind, humanize.Comma(l.Tokens), 100*l.Share, l.Basis)
		if l.PerRequest > 0 {
			heading += "; " + humanize.Comma(l.PerRequest) + " a request"
		}
		text += fmt.Sprintf("\n  %d. %s\n%s%s", i+1, heading,
			hanging("     ", screen.Plain(l.What)), hanging("     ", screen.Plain(l.Advice)))
	}
	return text
}

func asideText(a budget.Aside) string {
	text := screen.Bold("Set aside since "+localTime(a.Since)+": "+groupCounts(a.Groups)) + "\n\n"
	for _, list := range []struct {
		title    string
		kind     host.GroupKind
		deferred bool
	}{
		{"Tools that are off", host.Tools, false},
		{"Tools that the agent loads when it needs them", host.Tools, true},
		{"Skills that are not listed", host.Skills, false},
		{"Skills that are listed by name only", host.Skills, true},
	} {
		var names []string
		for _, o := range a.Groups {
			if o.Kind == list.kind && o.Deferred == list.deferred {
				names = append(names, screen.Plain(o.Name))
			}
		}
		if len(names) > 0 {
			text += hanging("  ", list.title+": "+strings.Join(names, ", ")+".")
		}
	}
	text += "\n" + openingText("before", a.Before, "not in the agent's history")
	text += openingText("after", a.After, "not known until the agent has had a new conversation")
	outcome := "rtk predicted " + counted(a.Predicted, "token") + " less."
	if a.Before.Conversations > 0 && a.After.Conversations > 0 {
		outcome = differenceText(a.Before.Tokens, a.After.Tokens) + " " + outcome
	}
	return text + hanging("  ", outcome+" This is no part of `rtk gain`. `rtk budget --undo` brings everything back.")
}

func openingText(when string, o budget.Opening, unknown string) string {
	size := unknown
	if o.Conversations > 0 {
		size = counted(o.Tokens, "token") + ", in " + counted(o.Conversations, "conversation")
	}
	return hanging("  ", "First request "+when+": "+size+".")
}

func differenceText(before, after int64) string {
	direction, difference := "less", before-after
	if difference < 0 {
		direction, difference = "more", -difference
	}
	percent := 100 * float64(difference) / float64(before)
	return fmt.Sprintf("That is %s %s, or %.0f%%.", counted(difference, "token"), direction, percent)
}

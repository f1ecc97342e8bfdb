package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/internal/budget"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/screen"
)

func (all budgets) text(hosts []host.Host, filtered bool) string {
	var parts []string
	for _, r := range all.Agents {
		parts = append(parts, budgetText(r))
	}
	switch {
	case len(parts) > 0:
		parts = append(parts, paragraph(`"Counted" is from text in the agent's history, "reported" is the figure `+
			`of the model's provider, and "inferred" is rtk's estimate from the two. `+tokenizerNote))
	case filtered:
		parts = append(parts, notFoundText("No conversation matches. Try without --session and --since.", hosts))
	default:
		parts = append(parts, notFoundText(noHistory, hosts))
	}
	return strings.Join(parts, "\n") + note("Skipped %s that could not be read.", int64(all.Skipped), "history record")
}

func layerTitle(name string) string {
	return map[string]string{
		"prompt": "Prompt and memory", "schemas": "Tool definitions", "prompt_and_schemas": "Prompt and tools",
		"model": "Model's own output", "terminal": "Terminal output", "other_tools": "Other tool results",
		"user": "Your messages",
	}[name]
}

func budgetText(r budget.Report) string {
	title := r.Title + ": " + counted(r.Requests, "request") + " in " + counted(r.Sessions, "conversation")
	if r.Subagents > 0 {
		title += " and " + counted(r.Subagents, "subagent")
	}
	parts := []string{
		screen.Bold(title) + "\n",
		hanging("  ", "The tokens that were sent to the model. Every request sends the whole conversation again, "+
			"so a text counts once for each request that held it."),
		layersText(r), disagreementText(r), budgetNotes(r),
	}
	if r.SetAside != nil {
		parts = append(parts, asideText(*r.SetAside))
	}
	return joinSections(append(parts, leversText(r.Levers))...)
}

// layersText is the table. Its shares add up to 100%, also where the provider reported less than rtk counted.
func layersText(r budget.Report) (text string) {
	shareOf := func(n int64) float64 { return float64(n) / float64(max(r.Whole(), 1)) }
	percent := func(n int64) string { return fmt.Sprintf("%.1f%%", 100*shareOf(n)) }
	row := func(title string, n int64, share string, basis budget.Basis, bar string) {
		line := fmt.Sprintf("  %-18s %14s %7s  %-8s  %s", title, humanize.Comma(n), share, basis, bar)
		text += strings.TrimRight(line, " ") + "\n"
	}
	for _, l := range r.Layers {
		row(layerTitle(l.Name), l.Tokens, percent(l.Tokens), l.Basis, screen.AccentBar(shareOf(l.Tokens), 24))
	}
	if r.Unexplained < 0 {
		row("Sum of these", r.Whole(), percent(r.Whole()), "", "")
		row("All input", r.Input, "", "reported", "")
		row("  of it cached", r.Cached, "", "reported", "")
		return text
	}
	row("Unexplained", r.Unexplained, percent(r.Unexplained), "", "")
	row("All input", r.Input, percent(r.Input), "reported", "")
	row("  of it cached", r.Cached, percent(r.Cached), "reported", "")
	return text
}

// disagreementText explains a wide gap between what rtk found and what the provider reported. It is empty for
// a narrow one.
func disagreementText(r budget.Report) string {
	const wide = 0.1 // of the larger figure
	if math.Abs(float64(r.Unexplained)) <= wide*float64(r.Whole()) {
		return ""
	}
	figures := fmt.Sprintf("The figures disagree: rtk finds %s in the history, and the provider reported %s. ",
		counted(r.Input-r.Unexplained, "token"), humanize.Comma(r.Input))
	if r.Unexplained > 0 {
		return hanging("  ", figures+`The difference is "Unexplained". The usual causes are text that the history `+
			"does not hold, images, hidden reasoning, or a model that splits text into more tokens than rtk does. "+
			"Any row may be larger than shown.")
	}
	return hanging("  ", figures+"Either the provider's figures are too low, as when a proxy or a local model "+
		"reports only a part of the input, or less was sent than the history holds, as when the agent or a plugin "+
		"leaves out old results or unused tools. The percentages are of rtk's sum.")
}

// budgetNotes says what the table leaves out, and rtk's part in it.
func budgetNotes(r budget.Report) string {
	notes := "Besides this input, the model wrote " + counted(r.Output, "token") + "."
	if r.Layers[0].Name == "prompt_and_schemas" {
		notes += " " + r.Title + " does not record all of its prompt and tool definitions, so they share one row."
	}
	if r.Unreported > 0 {
		notes += ` For some requests the provider reported nothing, so "All input" includes ` +
			counted(r.Unreported, "token") + " by rtk's count."
	}
	reach := fmt.Sprintf("Terminal output, the part that rtk shortens, is %.1f%%. ", 100*r.Rtk.ReachableShare)
	return hanging("  ", notes) + hanging("  ", reach+savingText(r.Rtk))
}

func savingText(r budget.Reach) string {
	switch {
	case r.Saved > 0:
		return fmt.Sprintf("That is what was left after rtk took %s out. An output is sent again with every later "+
			"request, so in all rtk saved about %s, or %.1f%%, net of any recalled output and of its own tool.",
			counted(r.SavedOnce, "token"), counted(r.Saved, "token"), 100*r.SavedShare)
	case r.Saved < 0:
		return "So far rtk has added about " + counted(-r.Saved, "token") + " more than it saved. " +
			"What it adds is the definition of its own tool, and any cut output that the agent asks for."
	}
	return "rtk has saved nothing here yet."
}

func leverTitle(kind string) string {
	return map[string]string{
		"tools": "Fewer tools", "skills": "Fewer skills", "memory": "A shorter memory file",
		"subagents": "Fewer tools for subagents", "history": "Compacting earlier", "rtk": "rtk on every command",
	}[kind]
}

func leversText(levers []budget.Lever) string {
	if len(levers) == 0 {
		return ""
	}
	text := screen.Bold("What would have saved most") + "\n"
	for i, l := range levers {
		heading := fmt.Sprintf("%s: %s (%.1f%%, %s)",
			leverTitle(l.Kind), counted(l.Tokens, "token"), 100*l.Share, l.Basis)
		if l.PerRequest > 0 {
			heading += ", " + humanize.Comma(l.PerRequest) + " in each request"
		}
		text += "\n" + hanging(fmt.Sprintf("  %d. ", i+1), heading)
		text += hanging("     ", l.What) + hanging("     ", l.Advice)
	}
	if len(levers) > 1 {
		text += "\n" + hanging("  ", "These savings overlap, so do not add them up.")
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
				names = append(names, o.Name)
			}
		}
		if len(names) > 0 {
			text += hanging("  ", list.title+": "+strings.Join(names, ", ")+".")
		}
	}
	text += "\n" + hanging("  ", "The size of a conversation's first request:")
	text += openingText("Before", a.Before, "not in the agent's history")
	text += openingText("After", a.After, "not known until the agent has had a new conversation")
	outcome := "rtk expected it to shrink by " + counted(a.Predicted, "token") + "."
	if a.Before.Conversations > 0 && a.After.Conversations > 0 {
		outcome = differenceText(a.Before.Tokens, a.After.Tokens) + " " + outcome
	}
	return text + hanging("  ", outcome) +
		hanging("  ", "`rtk gain` does not count this. `rtk budget --undo` brings everything back.")
}

func openingText(when string, o budget.Opening, unknown string) string {
	size := unknown
	if o.Conversations > 0 {
		latest := counted(o.Conversations, "conversation")
		size = counted(o.Tokens, "token") + " (the median of the latest " + latest + ")"
	}
	return hanging("    ", when+": "+size+".")
}

func differenceText(before, after int64) string {
	direction, difference := "less", before-after
	if difference < 0 {
		direction, difference = "more", -difference
	}
	percent := 100 * float64(difference) / float64(before)
	return fmt.Sprintf("That is %s %s, or %.0f%%.", counted(difference, "token"), direction, percent)
}

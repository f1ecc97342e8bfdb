package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/rtk/rtk/internal/aside"
	"github.com/rtk/rtk/internal/budget"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/screen"
)

// proposalText shows each offer with its size and its evidence, and under them what is lost.
func proposalText(agent candidate, offers []host.Offer, overhead int64, rule aside.Rule) string {
	text := screen.Bold(agent.Title()+": "+groupCounts(offers)+" can be set aside") + "\n" +
		paragraph("Each is sent with every request, and is never used. To set it aside, rtk changes "+
			agent.Title()+"'s settings so that it is left out. `rtk budget --undo` reverses that.")
	sharedLine := func(o host.Offer) string {
		if o.Kind != host.Skills {
			return o.Name // tools are few and large, so each shows its own size
		}
		return evidence(agent.findings, o.Group)
	}
	for _, alike := range gather(offers, func(o host.Offer) string { return o.Loses }) {
		text += "\n"
		for _, same := range gather(alike, sharedLine) {
			text += offersText(same, evidence(agent.findings, same[0].Group))
		}
		text += hanging("    ", alike[0].Loses)
	}
	total := "Each request would be about " + counted(aside.Saving(offers, overhead), "token") + " smaller."
	if overhead > 0 {
		total += " That allows for " + counted(overhead, "token") + " in which rtk tells the agent what it can load."
	}
	return text + "\n" + paragraph(total+" To keep one, add `--keep NAME`.") + tooNewText(agent.findings, rule) + "\n"
}

// offersText says once the evidence that offers share, and names each for --keep.
func offersText(offers []host.Offer, shared string) string {
	if len(offers) == 1 {
		o := offers[0]
		return hanging("  ", fmt.Sprintf("%s: %s a request, %s", o.Name, counted(o.Tokens, "token"), shared))
	}
	var names []string
	var total int64
	for _, o := range offers {
		names = append(names, o.Name)
		total += o.Tokens
	}
	heading := fmt.Sprintf("%s, %s:", groupCounts(offers), shared)
	size := "Together " + counted(total, "token") + " a request."
	return hanging("  ", heading) + hanging("      ", strings.Join(names, ", ")) + hanging("    ", size)
}

// gather lists together the offers with the same key, in the order of the first of each.
func gather(offers []host.Offer, key func(host.Offer) string) (lists [][]host.Offer) {
	for _, o := range offers {
		i := slices.IndexFunc(lists, func(list []host.Offer) bool { return key(list[0]) == key(o) })
		if i < 0 {
			i, lists = len(lists), append(lists, nil)
		}
		lists[i] = append(lists[i], o)
	}
	return lists
}

func evidence(findings []budget.Finding, g host.Group) string {
	verb := "called"
	if g.Kind == host.Skills {
		verb = "opened"
	}
	i := slices.IndexFunc(findings, func(f budget.Finding) bool { return aside.Same(f.Group, g) })
	if i < 0 {
		return "never " + verb
	}
	const hoursPerDay = 24
	f := findings[i]
	days := max(1, int(math.Round(f.Last.Sub(f.First).Hours()/hoursPerDay)))
	return fmt.Sprintf("not %s in %s over %s", verb, counted(f.Conversations, "conversation"), counted(days, "day"))
}

func tooNewText(findings []budget.Finding, rule aside.Rule) string {
	var names []string
	for _, f := range findings {
		if !f.Used && f.Conversations < rule.MinConversations {
			names = append(names, f.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return paragraph(fmt.Sprintf("Kept for now, since the agent has had them for fewer than %s: %s.",
		counted(rule.MinConversations, "conversation"), budget.Some(names)))
}

func nothingToSetAside(agent candidate, record aside.Record, rule aside.Rule) string {
	text := "there is nothing to set aside. " +
		"Each tool and skill is used, needed, named by --keep, or would save nothing."
	switch {
	case !record.Blank():
		text = "there is nothing more to set aside. `rtk budget` lists what is set aside already."
	case len(agent.findings) == 0:
		text = "nothing was set aside, since its history does not say which tools and skills it had."
	}
	return paragraph(agent.Title()+": "+text) + tooNewText(agent.findings, rule)
}

func appliedText(h host.Host, trim host.Trim, warning error) string {
	text := h.Title() + ":\n"
	for _, c := range trim.Changes {
		added := slices.ContainsFunc(trim.Added, func(e host.Entry) bool { return e.File == c.Path })
		c.Backup = c.Backup || added
		text += screen.Plain(changeText(c)) + "\n"
	}
	for _, note := range trim.Notes {
		text += hanging("  ", note)
	}
	if warning != nil {
		text += hanging("  ", warning.Error())
	}
	const then = "After a new conversation, `rtk budget` shows the size of a request before and after. " +
		"`rtk budget --undo` brings everything back."
	return text + hanging("  Next: ", strings.Join(trim.Next, " ")+" "+then)
}

// groupCounts is as in "12 tools and 1 skill".
func groupCounts(offers []host.Offer) string {
	members := map[host.GroupKind]int{}
	for _, o := range offers {
		members[o.Kind] += max(1, len(o.Members))
	}
	var parts []string
	if members[host.Tools] > 0 {
		parts = append(parts, counted(members[host.Tools], "tool"))
	}
	if members[host.Skills] > 0 {
		parts = append(parts, counted(members[host.Skills], "skill"))
	}
	return english.WordSeries(parts, "and")
}

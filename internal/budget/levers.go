package budget

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
)

// A Lever is a change, with what it would have saved in this history.
type Lever struct {
	Kind       string  `json:"kind"` // tools, skills, memory, subagents, history or rtk
	Tokens     int64   `json:"tokens"`
	Share      float64 `json:"share"`
	PerRequest int64   `json:"per_request"` // what the next request would lose; 0 where that varies
	Basis      Basis   `json:"basis"`
	What       string  `json:"what"`
	Advice     string  `json:"advice"`
	ByHand     string  `json:"by_hand,omitempty"` // the agent's own setting, where Advice is to let rtk make it
}

const (
	shownNames    = 4
	shownMemories = 3
	shownThreads  = 3
)

func (r *Report) levers(advice history.Advice, missed int64, commands []string) []Lever {
	main, subagents := bySubagent(r.threads)
	all := []Lever{
		toolsLever(r.notAside(history.Tool, host.Tools), advice), subagentsLever(subagents, advice),
		skillsLever(r.notAside(history.Skill, host.Skills), advice), historyLever(main, advice),
	}
	all = append(all, memoryLevers(r.threads, advice)...)
	all = append(all, Lever{
		Kind: "rtk", Tokens: missed, Basis: Inferred,
		What: "Past commands that did not reach rtk: " + Some(commands) + ".",
		Advice: fmt.Sprintf("Run `rtk init -g --agent %s`. If you already have, run `rtk doctor`: "+
			"if it says \"working\", new commands do reach rtk, and there is nothing to do.", r.Agent),
	})
	all = slices.DeleteFunc(all, func(l Lever) bool { return l.Tokens <= 0 || l.Advice == "" })
	for i := range all {
		all[i].Share = share(all[i].Tokens, r.Whole())
	}
	slices.SortStableFunc(all, func(a, b Lever) int { return cmp.Compare(b.Tokens, a.Tokens) })
	return all
}

// notAside returns the units that are still sent. The latest conversation may be older than the setting.
func (r *Report) notAside(part history.Part, kind host.GroupKind) []unit {
	return slices.DeleteFunc(units(r.threads, part), func(u unit) bool {
		isIt := func(o host.Offer) bool { return o.Kind == kind && o.Name == u.name }
		return r.SetAside != nil && slices.ContainsFunc(r.SetAside.Groups, isIt)
	})
}

// A unit is what one setting turns off: a toolset, a lone tool, a skill or a memory.
type unit struct {
	name       string
	size, sent int64
	used       bool
	members    []string // as the latest thread had them
}

// units returns those of a part that the latest thread still had, largest first.
func units(threads []thread, part history.Part) []unit {
	found, used := map[string]unit{}, map[use]bool{}
	for _, t := range threads { // also those that did not record what they were offered
		for _, u := range t.Used {
			used[u] = true
		}
	}
	for _, t := range threads {
		for _, e := range t.Entries {
			if e.Part == part {
				name := cmp.Or(e.Group, e.Name)
				u := found[name]
				found[name] = unit{name, 0, u.sent + e.Sent, u.used || used[use{part == history.Skill, e.Name}], nil}
			}
		}
	}
	// A main thread says best what is on now. Memories differ by project, so all count.
	newestFirst := slices.SortedFunc(slices.Values(threads), func(a, b thread) int { return b.Last.Compare(a.Last) })
	for _, t := range slices.Concat(bySubagent(newestFirst)) {
		offered := t.offered(part)
		for name, entries := range offered {
			u := found[name]
			if u.size == 0 {
				u.size, u.members = sizeAndMembers(entries)
			}
			found[name] = u
		}
		if part != history.Memory && (len(offered) > 0 || len(t.Unrecorded) == 0) {
			break
		}
	}
	all := slices.DeleteFunc(slices.Collect(maps.Values(found)), func(u unit) bool { return u.size == 0 })
	slices.SortFunc(all, func(a, b unit) int {
		return cmp.Or(cmp.Compare(b.sent, a.sent), cmp.Compare(a.name, b.name))
	})
	return all
}

// offered returns the thread's entries of one part, by the name of their unit.
func (t thread) offered(part history.Part) map[string][]*entry {
	byUnit := map[string][]*entry{}
	for _, e := range t.Entries {
		if e.Part == part {
			name := cmp.Or(e.Group, e.Name)
			byUnit[name] = append(byUnit[name], e)
		}
	}
	return byUnit
}

// sizeAndMembers describes a unit as a new conversation would get it. Text that only
// comes with a tool's schema counts toward the size, and is no member.
func sizeAndMembers(entries []*entry) (size int64, members []string) {
	hasSchema := slices.ContainsFunc(entries, func(e *entry) bool { return e.standing && e.Size > 0 })
	for _, e := range entries {
		n := e.Size
		if e.Part != history.Memory { // the next conversation starts with what a compaction dropped
			n = cmp.Or(n, e.Compacted)
		}
		size += n
		if n > 0 && (e.standing || !hasSchema) {
			members = append(members, e.Name)
		}
	}
	slices.Sort(members)
	return size, slices.Compact(members)
}

func bySubagent(threads []thread) (main, subagents []thread) {
	main = slices.DeleteFunc(slices.Clone(threads), func(t thread) bool { return t.Subagent })
	return main, slices.DeleteFunc(slices.Clone(threads), func(t thread) bool { return !t.Subagent })
}

// idle returns a lever for the units that were never used, and the names of those and of the others.
func idle(kind string, all []unit, needed func(string) bool) (l Lever, unused, used []string) {
	l = Lever{Kind: kind, Basis: Counted}
	for _, u := range all {
		if u.used || needed != nil && needed(u.name) {
			used = append(used, u.name)
		} else {
			unused = append(unused, u.name)
			l.Tokens += u.sent
			l.PerRequest += u.size
		}
	}
	return l, unused, used
}

func toolsLever(tools []unit, advice history.Advice) Lever {
	l, unused, _ := idle("tools", tools, advice.Needed)
	if advice.Tools != nil && len(unused) > 0 {
		l.What, l.Advice = "Tools that were never called: "+Some(unused)+".", advice.Tools(unused)
	}
	return l
}

func subagentsLever(subagents []thread, advice history.Advice) Lever {
	l, unused, used := idle("subagents", units(subagents, history.Tool), advice.Needed)
	if advice.SubagentTools != nil && len(unused) > 0 {
		l.What, l.Advice = "Tools that no subagent called: "+Some(unused)+".", advice.SubagentTools(unused, used)
	}
	return l
}

func skillsLever(skills []unit, advice history.Advice) Lever {
	l, unused, _ := idle("skills", skills, advice.NeededSkill)
	if advice.Skills != nil && len(unused) > 0 {
		l.What, l.Advice = "Skills that were never opened, largest first: "+Some(unused)+".", advice.Skills(unused)
	}
	return l
}

func memoryLevers(threads []thread, advice history.Advice) (levers []Lever) {
	for _, u := range units(threads, history.Memory) {
		if advice.Memory != nil && len(levers) < shownMemories {
			levers = append(levers, Lever{
				Kind: "memory", Tokens: u.sent, PerRequest: u.size, Basis: Counted,
				What: "That is all of " + u.name + ", so shortening it saves a part.", Advice: advice.Memory(u.name),
			})
		}
	}
	return levers
}

// historyLever proposes the mildest compaction that still saves half of what the keenest would.
func historyLever(threads []thread, advice history.Advice) Lever {
	var saved [len(compactAt)]int64
	for _, t := range threads {
		for i, n := range t.Compacted {
			if advice.Compact != nil && advice.Compact(compactAt[i]) != "" { // an agent may have a floor
				saved[i] += n
			}
		}
	}
	best := slices.Max(saved[:])
	if best <= 0 {
		return Lever{}
	}
	at := len(saved) - 1
	for 2*saved[at] < best {
		at--
	}
	slices.SortFunc(threads, func(a, b thread) int { return cmp.Compare(b.Peak, a.Peak) })
	var longest []string
	for _, t := range threads[:min(shownThreads, len(threads))] {
		requests := english.Plural(int(t.Requests), "request", "")
		longest = append(longest, fmt.Sprintf("%s (%s, up to %s tokens)", t.Session, requests, humanize.Comma(t.Peak)))
	}
	return Lever{
		Kind: "history", Tokens: saved[at], Basis: Inferred, Advice: advice.Compact(compactAt[at]),
		What: fmt.Sprintf("Summarising conversations at %s tokens, which loses detail. The longest ones: %s.",
			humanize.Comma(compactAt[at]), strings.Join(longest, ", ")),
	}
}

// Some lists the first few names, and counts the rest.
func Some(names []string) string {
	if len(names) <= shownNames {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shownNames], ", "), len(names)-shownNames)
}

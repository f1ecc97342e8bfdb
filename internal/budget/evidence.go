package budget

import (
	"cmp"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
)

// A Finding is a group that the latest conversation was offered, and what the history says of it.
type Finding struct {
	host.Group
	Used bool
	// Conversations counts those that were offered its newest member, which
	// was from First to Last. A subagent is a part of its conversation.
	Conversations int
	First, Last   time.Time
}

// Findings returns the groups of tools and then the skills, each largest first.
func (r Report) Findings() []Finding {
	return slices.Concat(findings(r.threads, history.Tool, host.Tools), findings(r.threads, history.Skill, host.Skills))
}

func findings(threads []thread, part history.Part, kind host.GroupKind) (all []Finding) {
	offered := exposures(threads, part)
	for _, u := range units(threads, part) {
		newest := slices.MinFunc(u.members, func(a, b string) int {
			return cmp.Compare(len(offered[a].sessions), len(offered[b].sessions))
		})
		e := offered[newest]
		all = append(all, Finding{
			Group: host.Group{Kind: kind, Name: u.name, Members: u.members, Tokens: u.size},
			Used:  u.used, Conversations: len(e.sessions), First: e.first, Last: e.last,
		})
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return cmp.Compare(b.Tokens, a.Tokens) })
	return all
}

// An exposure is where and when one tool or skill was offered.
type exposure struct {
	sessions    map[string]bool
	first, last time.Time
}

func exposures(threads []thread, part history.Part) map[string]exposure {
	all := map[string]exposure{}
	for _, t := range threads {
		for _, entry := range t.Entries {
			if entry.Part != part || entry.Sent == 0 {
				continue
			}
			e, known := all[entry.Name]
			if !known {
				e = exposure{sessions: map[string]bool{}, first: t.First}
			}
			e.sessions[t.Session] = true
			if t.First.Before(e.first) {
				e.first = t.First
			}
			if t.Last.After(e.last) {
				e.last = t.Last
			}
			all[entry.Name] = e
		}
	}
	return all
}

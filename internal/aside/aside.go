// Package aside sets unused tools and skills aside through an agent's own
// settings, remembers what it added there, and takes just that out again.
package aside

import (
	"slices"

	"github.com/rtk/rtk/internal/budget"
	"github.com/rtk/rtk/internal/host"
)

// A Rule says which groups may be set aside.
type Rule struct {
	MinConversations int      // in which each member must have been offered
	Keep             []string // names of groups, or of their members
}

// Names reports whether name is that of the group or of a member.
func Names(g host.Group, name string) bool { return g.Name == name || slices.Contains(g.Members, name) }

// Divide tells the groups that the rule lets go from the others.
func (r Rule) Divide(findings []budget.Finding) (u host.Usage) {
	for _, f := range findings {
		kept := slices.ContainsFunc(r.Keep, func(name string) bool { return Names(f.Group, name) })
		if f.Used || kept || f.Conversations < r.MinConversations {
			u.Others = append(u.Others, f.Group)
		} else {
			u.Unused = append(u.Unused, f.Group)
		}
	}
	return u
}

// Same reports whether two groups are one, whatever their sizes.
func Same(a, b host.Group) bool { return a.Kind == b.Kind && a.Name == b.Name }

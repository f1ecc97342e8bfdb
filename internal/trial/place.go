package trial

import (
	"slices"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
)

type callKey struct{ agent, session, id string }

// A candidate is a step that a draw without an ID may belong to.
type candidate struct {
	*step
	agent, session string
}

// place gives each draw to its call, and returns how many have none.
func place(draws []meter.Trial, conversations map[string][]*conversation) (notFound int) {
	byID, byName := map[callKey]*step{}, map[string][]candidate{}
	for agent, all := range conversations {
		for _, c := range all {
			for i := range c.steps {
				s := &c.steps[i]
				key := callKey{agent, c.session, s.id}
				if s.id != "" && byID[key] == nil {
					byID[key] = s
				}
				for _, name := range s.names {
					byName[name] = append(byName[name], candidate{s, agent, c.session})
				}
			}
		}
	}
	for _, d := range draws {
		s := byID[callKey{d.Agent, d.Session, d.Call}]
		if s == nil {
			s = nearest(d, byName[d.Command])
		}
		if s == nil {
			notFound++
			continue
		}
		s.draws = append(s.draws, d)
	}
	return notFound
}

// nearest returns the call of the draw's command that is closest in time and still free, or nil.
func nearest(d meter.Trial, candidates []candidate) (best *step) {
	fits := func(known, actual string) bool { return known == "" || known == actual }
	sameCommand := func(other meter.Trial) bool { return other.Command == d.Command }
	least := history.Window
	for _, c := range candidates {
		distance := d.Time.Sub(c.time).Abs()
		otherCall := d.Call != "" && c.id != ""
		mayBeIt := fits(d.Agent, c.agent) && fits(d.Session, c.session) && !otherCall
		if mayBeIt && distance < least && !slices.ContainsFunc(c.draws, sameCommand) {
			best, least = c.step, distance
		}
	}
	return best
}

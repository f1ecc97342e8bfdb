package meter

import (
	"slices"
	"strings"
)

// A hook is how one agent's hook stood at the end of a day.
type hook struct {
	Agent   string `json:"agent,omitempty"`
	Missing bool   `json:"missing,omitempty"` // its latest call could not start rtk
	Reason  string `json:"reason,omitempty"`

	Delivered  bool     `json:"delivered,omitempty"`  // a rewrite arrived, so earlier days' no longer count
	Unexecuted int      `json:"unexecuted,omitempty"` // observable rewrites since one last arrived
	Programs   []string `json:"programs,omitempty"`   // the programs of those rewrites

	stalls
}

// hooks holds one hook per agent; the one that was called last comes last.
type hooks []hook

// observe takes in the next event. rewritten is false for a call's second offer.
func (hs *hooks) observe(e *entry, rewritten bool) {
	switch e.Kind {
	case Run:
		hs.ran(e.Agent, e.Command)
	case Missing:
		h := hs.called(e.Agent)
		h.Missing, h.Reason = true, e.Reason
	case Offer:
		h := hs.called(e.Agent)
		h.Missing, h.Reason = false, ""
		switch {
		case e.OwnTool: // it cannot show that a rewritten command arrives
		case rewritten && e.Route == After:
			h.deliver()
		case rewritten && e.Observable:
			h.await(1, program(e.Command))
		}
	}
}

// follow takes in the next day.
func (hs *hooks) follow(day summary) {
	for _, row := range day.Rows {
		if row.Executed > 0 {
			hs.ran(row.Agent, row.Command)
		}
	}
	for _, next := range day.Hooks {
		h := hs.called(next.Agent)
		h.Missing, h.Reason = next.Missing, next.Reason
		if next.Delivered {
			h.deliver()
		}
		h.await(next.Unexecuted, next.Programs...)
		h.extend(next.stalls)
	}
}

// called moves agent's hook to the end, and returns it.
func (hs *hooks) called(agent string) *hook {
	h := hook{Agent: agent}
	if i := slices.IndexFunc(*hs, func(h hook) bool { return h.Agent == agent }); i >= 0 {
		h = (*hs)[i]
		*hs = slices.Delete(*hs, i, i+1)
	}
	*hs = append(*hs, h)
	return &(*hs)[len(*hs)-1]
}

// ran credits a run to the hooks that wait for its program. A rewritten
// command may not know its agent, and `rtk rewrite` does not know its caller.
func (hs hooks) ran(agent, command string) {
	for i := range hs {
		h := &hs[i]
		sameAgent := h.Agent == agent || h.Agent == "" || agent == ""
		if sameAgent && (slices.Contains(h.Programs, program(command)) || slices.Contains(h.Programs, "")) {
			h.deliver()
		}
	}
}

func (h *hook) deliver() { h.Delivered, h.Unexecuted, h.Programs = true, 0, nil }

func (h *hook) await(n int, programs ...string) {
	h.Unexecuted += n
	for _, p := range programs {
		if !slices.Contains(h.Programs, p) {
			h.Programs = append(h.Programs, p)
		}
	}
}

func program(command string) string {
	name, _, _ := strings.Cut(command, " ")
	return name
}

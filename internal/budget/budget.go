// Package budget says where the tokens of an agent's requests went, from the
// agent's own history, and what would have saved most of them.
//
// A model is sent the whole conversation with every request, so each piece is
// weighed by the number of requests that held it. See docs/budget.md.
package budget

import (
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/history"
)

// A Filter selects requests. The zero value selects all.
type Filter struct {
	Since   time.Time
	Session string // an ID, or its start
}

func (f Filter) excludes(t thread) bool {
	return t.Last.Before(f.Since) || !strings.HasPrefix(t.Session, f.Session)
}

// A Basis says how a figure was got.
type Basis string

// The bases.
const (
	Counted  Basis = "counted"  // from text in the record
	Inferred Basis = "inferred" // from the provider's usage, or by a stated rule
)

// A Report is one agent's budget. Scripts read its JSON form, so keys may be
// added but not changed.
type Report struct {
	Agent     string `json:"agent"`
	Title     string `json:"title"`
	History   string `json:"history"`
	Skipped   int    `json:"skipped"`
	Sessions  int    `json:"sessions"`
	Subagents int    `json:"subagents"`
	Requests  int64  `json:"requests"`

	history.Usage
	// Unreported is the part of Input for which the provider gave no figure.
	Unreported  int64   `json:"unreported"`
	Layers      []Layer `json:"layers"`
	Unexplained int64   `json:"unexplained"` // Input, less the layers; it can be negative

	Rtk    Reach   `json:"rtk"`
	Levers []Lever `json:"levers"`
	// SetAside is nil if nothing is. The caller sets it before [Report.Complete].
	SetAside *Aside `json:"set_aside,omitempty"`

	threads []thread
}

// A Layer is one kind of content, weighed by the requests that sent it.
type Layer struct {
	Name   string  `json:"name"`
	Tokens int64   `json:"tokens"`
	Share  float64 `json:"share"` // see Report.Whole
	Basis  Basis   `json:"basis"`
}

// Reach is rtk's part in the whole.
type Reach struct {
	ReachableShare float64 `json:"reachable_share"`
	SavedOnce      int64   `json:"saved_once"` // as rtk metrics counts it, but for overhead
	Saved          int64   `json:"saved"`      // weighed, and so inferred
	SavedShare     float64 `json:"saved_share"`
}

// Read sums a history. The caller adds rtk's figures with [Report.Complete].
func Read(log history.Log, filter Filter, progress func(bytes int64)) Report {
	r := Report{History: log.Where, Layers: []Layer{}, Levers: []Lever{}}
	if log.Conversations == nil {
		return r
	}
	r.threads, r.Skipped = readThreads(log, filter, progress)
	var sent, inferred [layerCount]int64
	together := false // the prompt and the schemas cannot be told apart
	sessions := map[string]bool{}
	for _, t := range r.threads {
		sessions[t.Session] = true
		if t.Subagent {
			r.Subagents++
		}
		r.Requests += t.Requests
		r.Unreported += t.Unreported
		r.Usage = plus(r.Usage, t.Usage)
		for layer, n := range t.Sent {
			sent[layer] += n
		}
		together = together || len(t.Unrecorded) > 1
		if len(t.Unrecorded) > 0 {
			inferred[t.Unrecorded[0]] += t.Inferred
		}
	}
	r.Sessions = len(sessions)
	r.Input += r.Unreported
	r.Unexplained = r.Input - sum(sent[:]) - sum(inferred[:])
	if r.Requests > 0 {
		r.Layers = layers(sent, inferred, together, r.Whole())
	}
	return r
}

// Whole is what shares are of: the input, or the layers' sum if the provider reported less.
func (r Report) Whole() int64 { return r.Input - min(0, r.Unexplained) }

func layers(sent, inferred [layerCount]int64, together bool, whole int64) (all []Layer) {
	add := func(name string, from, to history.Layer) {
		l := Layer{Name: name, Tokens: sum(sent[from:to+1]) + sum(inferred[from:to+1]), Basis: Counted}
		if from != to || inferred[from] > 0 {
			l.Basis = Inferred
		}
		l.Share = share(l.Tokens, whole)
		all = append(all, l)
	}
	if together {
		add("prompt_and_schemas", history.Prompt, history.Schemas)
	} else {
		add("prompt", history.Prompt, history.Prompt)
		add("schemas", history.Schemas, history.Schemas)
	}
	add("model", history.Model, history.Model)
	add("terminal", history.Terminal, history.Terminal)
	add("other_tools", history.OtherTools, history.OtherTools)
	add("user", history.User, history.User)
	return all
}

func share(part, whole int64) float64 {
	if whole <= 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// Savings are rtk's figures for the same history, each output counted once.
type Savings struct {
	Saved  int64 // net of recalls, but not of rtk's own schema
	Missed int64 // what it would have saved on calls that it did not see
	// MissedCommands names the largest of those.
	MissedCommands []string
}

// ownTool is rtk's tool, where an agent has it.
const ownTool = "rtk_recall"

// Complete adds rtk's part and the levers.
func (r *Report) Complete(s Savings, advice history.Advice) {
	var terminal, once, overhead int64
	for _, t := range r.threads {
		terminal += t.Sent[history.Terminal]
		once += t.ShellOnce
		if i := slices.IndexFunc(t.Entries, func(e *entry) bool { return e.Name == ownTool }); i >= 0 {
			overhead += t.Entries[i].Sent
		}
	}
	// What was not shown would have been sent again as often as what was.
	resent := share(terminal, once)
	saved := scale(s.Saved, resent) - overhead
	r.Rtk = Reach{share(terminal, r.Whole()), s.Saved, saved, share(saved, r.Whole()+saved)}
	r.Levers = r.levers(advice, scale(s.Missed, resent), s.MissedCommands)
}

package trial

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/history"
)

// cachedWeight is what a token counts when it is sent again.
const cachedWeight = 0.1

// A conversation is one session's part of a file.
type conversation struct {
	session  string
	steps    []step
	requests []request
	served   map[string]bool // the agent's own tools whose calls are known in full
}

type request struct {
	time   time.Time
	tokens int64
	span   int // the requests of one thread between two compactions share it
}

// A thread follows the size of one context.
type thread struct {
	*conversation
	tokens, standing int64
	span             int
	time             time.Time
}

// A reading gathers the conversations of one file.
type reading struct {
	sessions map[string]*conversation
	threads  map[string]*thread
	spans    int
}

// readFile returns the conversations in f that have calls, each in order of time.
func readFile(log history.Log, f history.File) (all []*conversation, err error) {
	r := reading{sessions: map[string]*conversation{}, threads: map[string]*thread{}}
	_, callsErr := log.Calls(f, r.call)
	if len(r.sessions) > 0 {
		_, err = log.Conversations(f, r.event)
	}
	for _, c := range r.sessions {
		slices.SortStableFunc(c.steps, func(a, b step) int { return a.time.Compare(b.time) })
		slices.SortStableFunc(c.requests, func(a, b request) int { return a.time.Compare(b.time) })
		all = append(all, c)
	}
	slices.SortFunc(all, func(a, b *conversation) int { return cmp.Compare(a.session, b.session) })
	return all, errors.Join(callsErr, err)
}

func (r *reading) call(call history.Call) {
	c := r.sessions[call.Session]
	if c == nil {
		c = &conversation{session: call.Session, served: map[string]bool{}}
		r.sessions[call.Session] = c
	}
	c.served[call.Tool] = true
	c.steps = append(c.steps, callStep(call))
}

func (r *reading) event(e history.Event) {
	if e.Kind == history.Start {
		r.spans++
		// Where a subagent has a session of its own, that is its thread's ID.
		owner := cmp.Or(r.sessions[e.Thread], r.sessions[e.Session])
		r.threads[e.Thread] = &thread{conversation: owner, span: r.spans}
	}
	t := r.threads[e.Thread]
	if t == nil || t.conversation == nil {
		return
	}
	if e.Time.After(t.time) {
		t.time = e.Time
	}
	switch e.Kind {
	case history.Piece:
		size := history.Sized(e).Tokens
		t.tokens += size
		if e.Standing {
			t.standing += size
		}
	case history.Request:
		// Some agents record no usage for a request, and others not all that they send.
		t.requests = append(t.requests, request{t.time, max(e.Usage.Input, t.tokens), t.span})
	case history.Compact:
		r.spans++
		t.tokens, t.span = t.standing, r.spans
	case history.Use:
		known := t.served[e.Name] || slices.Contains(shellTools, e.Name)
		if e.Part == history.Tool && !known {
			t.steps = append(t.steps, toolStep(e.Name, t.time))
		}
	}
}

// weightAt returns what each token of a call's output counts over all the requests that sent it, and what the
// rest of one more request would count.
func (c *conversation) weightAt(at time.Time) (perToken, extraRequest float64) {
	first := slices.IndexFunc(c.requests, func(r request) bool { return r.time.After(at) })
	if first < 0 {
		first = len(c.requests) - 1
	}
	if first < 0 {
		return 1, 0
	}
	perToken = 1
	for _, later := range c.requests[first+1:] {
		if later.span == c.requests[first].span {
			perToken += cachedWeight
		}
	}
	return perToken, cachedWeight * float64(c.requests[first].tokens)
}

// observe returns the drawn calls. A call that repeats another is left out: it is the outcome of the first,
// and an agent that has just asked twice behaves differently.
func (c *conversation) observe(recalled map[string]bool) (all []observation, repeats int) {
	isRepeat := make([]bool, len(c.steps))
	for i, s := range c.steps {
		again := repeatOf(c.steps, i)
		if again >= 0 {
			isRepeat[again] = true
		}
		if isRepeat[i] {
			repeats += len(s.draws)
			continue
		}
		for _, d := range s.draws {
			perToken, extraRequest := c.weightAt(s.time)
			all = append(all, observation{
				conversation: c.session, compressor: d.Compressor, share: d.Share, served: !d.Held,
				repeated:   again >= 0 || recallFollows(c.steps, i, d.RecallIDs, recalled),
				saved:      float64(d.TokensBefore-d.TokensAfter) * perToken,
				repeatCost: float64(d.TokensBefore)*perToken + extraRequest,
			})
		}
	}
	return all, repeats
}

package meter

import "slices"

// These reasons hold back every call alike. Package decide gives them their meaning.
const (
	Disabled   = "disabled"
	Redirected = "redirected"
)

const stallCommands = 3 // enough for an example

// A Stall counts the calls of one hook that rtk has left alone for one reason, since it last compressed one.
type Stall struct {
	Reason   string   `json:"reason"`
	Calls    int      `json:"calls"`
	Commands []string `json:"commands,omitempty"` // the latest few
}

// stalls are those of one hook.
type stalls struct {
	Stalls []Stall `json:"stalls,omitempty"`
	// These say which of earlier days' stalls are over.
	Compressed bool `json:"compressed,omitempty"`
	Served     bool `json:"served,omitempty"`
}

func (s *stalls) count(reason string, calls int, commands ...string) {
	i := slices.IndexFunc(s.Stalls, func(stall Stall) bool { return stall.Reason == reason })
	if i < 0 {
		i, s.Stalls = len(s.Stalls), append(s.Stalls, Stall{Reason: reason})
	}
	stall := &s.Stalls[i]
	stall.Calls += calls
	for _, command := range commands {
		if command != "" && !slices.Contains(stall.Commands, command) {
			stall.Commands = append(stall.Commands, command)
		}
	}
	stall.Commands = stall.Commands[max(0, len(stall.Commands)-stallCommands):]
	if stall.Calls <= 0 {
		s.Stalls = slices.Delete(s.Stalls, i, i+1)
	}
}

// serve takes in an output that reached a compressor. Even one that stayed as it
// was shows that rtk is on, and does not take every output for a redirect.
func (s *stalls) serve(compressed bool) {
	s.Served, s.Compressed = true, s.Compressed || compressed
	s.Stalls = slices.DeleteFunc(s.Stalls, func(stall Stall) bool { return compressed || holdsBackAll(stall.Reason) })
}

func holdsBackAll(reason string) bool { return reason == Disabled || reason == Redirected }

// settle takes in what became of a call.
func (s *stalls) settle(e *entry) {
	if e.BytesBefore > 0 && !holdsBackAll(e.Reason) {
		s.serve(e.Reason == "" && e.BytesAfter != e.BytesBefore)
	}
	if e.Reason != "" {
		s.count(e.Reason, 1, e.Command)
	}
}

// extend takes in the next day.
func (s *stalls) extend(next stalls) {
	if next.Served {
		s.serve(next.Compressed)
	}
	for _, stall := range next.Stalls {
		s.count(stall.Reason, stall.Calls, stall.Commands...)
	}
}

type awaitedRun struct{ agent, program string }

// A stallWatch gives each of a day's outcomes to the hook whose call it was. A
// command that a person typed is no hook's, so it neither adds to a stall nor ends one.
type stallWatch struct {
	awaited map[awaitedRun]int // rewrites that no run has answered yet
	reasons map[callID]string  // a later offer of the same call replaces these
}

// observe takes in the next event, which hs has already seen.
func (w stallWatch) observe(hs hooks, e *entry) {
	switch {
	case e.OwnTool:
	case e.Kind == Offer:
		w.offered(&hs[len(hs)-1].stalls, e)
	case e.Kind == Run:
		// The hook that was called last is the likeliest to have asked for it.
		for i := len(hs) - 1; i >= 0; i-- {
			if w.tickOff(hs[i].Agent, e) {
				hs[i].settle(e)
				return
			}
		}
	}
}

func (w stallWatch) offered(s *stalls, e *entry) {
	if e.Rewritten && e.Route != After {
		w.awaited[awaitedRun{e.Agent, program(e.Command)}]++
		if e.Route == Wrap && !e.Observable && e.Reason == "" { // its run can leave no record, so it is trusted
			s.serve(true)
		}
		return
	}
	id, hasOutput := callID{e.Agent, e.Session, e.Call}, e.BytesBefore > 0
	if e.Reason == "" && !hasOutput {
		return
	}
	if earlier := w.reasons[id]; earlier != "" {
		s.count(earlier, -1)
		delete(w.reasons, id)
	}
	if e.Call != "" && !hasOutput {
		w.reasons[id] = e.Reason
	}
	s.settle(e)
}

// tickOff reports whether a run answers a rewrite by agent's hook, which then waits no longer.
func (w stallWatch) tickOff(agent string, run *entry) bool {
	sameAgent := agent == run.Agent || agent == "" || run.Agent == ""
	for _, key := range []awaitedRun{{agent, program(run.Command)}, {agent, ""}} {
		if sameAgent && w.awaited[key] > 0 {
			w.awaited[key]--
			return true
		}
	}
	return false
}

// StallsOf returns the stalls of each hook that [Report.EvidenceOf] describes.
func (r Report) StallsOf(selected func(agent string) bool) (byHook [][]Stall) {
	for _, h := range r.activeHooks(selected) {
		byHook = append(byHook, h.Stalls)
	}
	return byHook
}

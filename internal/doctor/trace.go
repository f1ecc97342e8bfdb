package doctor

import (
	"slices"
	"time"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
)

// A key is a call's session and ID, hashed.
type key struct{ session, id uint64 }

func keyOf(session, id string) key { return key{hash(session), hash(id)} }

func hash(s string) uint64 {
	if s == "" {
		return 0
	}
	return history.Hash(s)
}

// An offer is what the journal has on one call.
type offer struct {
	key
	time          int64
	before, after int32 // bytes, on the after route
	rewritten     bool
	wraps         bool // the command was changed, not the output
	ran           bool // a run followed it
	leftAlone     bool // that run did not compress its output
	claimed       bool
	ownTool       bool // it is no shell call
}

// A tracing follows an agent's calls through the journal.
type tracing struct {
	funnel     Funnel
	history    hookcheck.History
	witnessed  bool // the history has some rewritten command, so it can explain one that never ran
	unexecuted int  // of the latest rewritten commands, those that ran without rtk
}

func trace(calls []call, p patient, quick bool) tracing {
	since, tail := p.since(), int64(0)
	if quick {
		if len(calls) == 0 {
			return tracing{}
		}
		tail = quickBytes
		if start := time.Unix(0, calls[0].time).Add(-history.Window); start.After(since) {
			since = start
		}
	}
	offers := readOffers(p.isAgent, since, tail)
	var t tracing
	for _, o := range offers {
		t.funnel.ToolCalls += one(o.ownTool)
		t.funnel.ToolsFolded += one(o.ownTool && o.rewritten)
	}
	offers = slices.DeleteFunc(offers, func(o *offer) bool { return o.ownTool })
	match(calls, offers)

	t.funnel.HookCalls = int64(len(offers))
	t.funnel.LeftAlone = countLeftAlone(offers)
	for _, o := range offers {
		t.funnel.Rewritten += one(o.rewritten)
		t.funnel.Delivered += one(o.ran && !o.leftAlone && !o.claimed)
	}
	for _, c := range calls {
		t.add(c)
	}
	return t
}

func countLeftAlone(offers []*offer) (n int64) {
	for _, o := range offers {
		n += one(o.leftAlone)
	}
	return n
}

func (t *tracing) add(c call) {
	ran := c.outcome != history.Pending && c.outcome != history.Refused
	// Some hooks fire only once a call has ended.
	if ran || c.offer != nil {
		t.funnel.ShellCalls++
		t.history.Offered = append(t.history.Offered, c.offer != nil)
	}
	if c.offer == nil || !c.offer.rewritten {
		return
	}
	t.witnessed = t.witnessed || c.offer.wraps
	switch {
	case !ran:
	case c.delivered():
		t.funnel.Delivered += one(!c.offer.leftAlone)
		t.history.Undelivered = 0
		if c.offer.wraps {
			t.unexecuted = 0
		}
	default:
		t.history.Undelivered++
		t.unexecuted += int(one(c.offer.wraps))
	}
}

// delivered reports whether the agent used rtk's change.
func (c call) delivered() bool {
	o := c.offer
	if o.wraps {
		return c.outcome == history.Rewritten || c.outcome == history.Ran && o.ran
	}
	// An agent may trim the result or add a note, so it need only be nearer to
	// rtk's size than to the original's.
	const trimmed = 16
	return c.shown >= o.after-trimmed && c.shown < o.after+max(trimmed, (o.before-o.after)/2)
}

// readOffers returns the agent's offers, one for each call, oldest first.
func readOffers(isAgent func(name string) bool, since time.Time, tail int64) []*offer {
	var offers []*offer
	byKey := map[key]*offer{}
	waiting := map[string][]*offer{} // by command, the rewrites that have not run
	meter.Events(since, tail, func(e meter.Event) {
		if e.Kind == meter.Run {
			if queue := waiting[e.Command]; len(queue) > 0 {
				latest := len(queue) - 1
				queue[latest].ran, queue[latest].leftAlone = true, e.Reason != ""
				waiting[e.Command] = queue[:latest]
			}
			return
		}
		if !isAgent(e.Agent) {
			return
		}
		k := keyOf(e.Session, e.Call)
		o := byKey[k]
		if o == nil {
			o = &offer{key: k, time: e.Time.UnixNano(), ownTool: e.OwnTool}
			offers = append(offers, o)
			if e.Call != "" {
				byKey[k] = o
			}
		}
		if e.Rewritten && !o.rewritten {
			o.rewritten, o.wraps = true, e.Route != meter.After
			o.before, o.after = int32(min(e.BytesBefore, 1<<30)), int32(min(e.BytesAfter, 1<<30))
			if o.wraps {
				waiting[e.Command] = append(waiting[e.Command], o)
			}
		}
	})
	return offers
}

// match gives each call its offer: by session and ID where both sides have them,
// and otherwise in order of time.
func match(calls []call, offers []*offer) {
	exact := map[key]*offer{}
	for _, o := range offers {
		if o.id != 0 {
			exact[o.key] = o
		}
	}
	for i := range calls {
		if o := exact[calls[i].key]; o != nil {
			calls[i].offer, o.claimed = o, true
		}
	}
	loose := map[key][]*offer{}
	for _, o := range offers {
		k := key{id: o.id}
		if o.id == 0 {
			k.session = o.session
		}
		if !o.claimed {
			loose[k] = append(loose[k], o)
		}
	}
	for i := range calls {
		c := &calls[i]
		for _, k := range []key{{id: c.id}, {session: c.session}, {}} {
			queue := loose[k]
			for len(queue) > 0 && queue[0].time < c.time-int64(history.Window) {
				queue = queue[1:]
			}
			if c.offer == nil && len(queue) > 0 && queue[0].time < c.time+int64(history.Window) {
				c.offer, queue[0].claimed, queue = queue[0], true, queue[1:]
			}
			if _, ok := loose[k]; ok {
				loose[k] = queue
			}
		}
	}
}

func one(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

package hook

import (
	"strings"

	"github.com/rtk/rtk/internal/collect"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// A Rewrite is a line on the wrap route.
type Rewrite struct {
	decide.Decision
	Typed      string // the line as the model wrote it
	Unobserved bool   // its run may leave no record, as in a read-only sandbox
	binary     string
}

// Changed reports whether there is another line to run.
func (r *Rewrite) Changed() bool { return r.Line != r.Typed }

// InvolvesRTK reports whether the line has been changed, or may hold a model's own call of rtk.
func (r *Rewrite) InvolvesRTK() bool {
	return r.Changed() || strings.Contains(r.Typed, "rtk") || strings.Contains(r.Typed, r.binary)
}

// Withdraw goes back to the line as it was typed.
func (r *Rewrite) Withdraw(reason decide.Reason) { r.Line, r.Wrapped, r.Reason = r.Typed, nil, reason }

// Wrap takes the wrap route, and records it. review holds the proposed rewrite
// against the agent's permission rules, and fails if it cannot read them. It is
// not asked about a line in which rtk has no part.
func (c Call) Wrap(opts rewrite.Options, review func(*Rewrite) error) *Rewrite {
	r := &Rewrite{Typed: c.Line, binary: opts.Binary}
	r.Decision = decide.On(decide.Call{
		Form: decide.Wrap, Line: c.Line, Shell: c.Shell, Dir: c.Dir, Snapshots: c.Snapshots, Options: opts,
	})
	if r.Reason != decide.Disabled && r.InvolvesRTK() && review(r) != nil {
		r.Withdraw(decide.RulesUnreadable)
	}
	if r.InvolvesRTK() && !decide.Off() {
		collect.Announce(r.Line, opts.Binary, c.Session)
	}
	if len(r.Wrapped) == 0 {
		c.Pass(meter.Wrap, r.Reason)
		return r
	}
	e := c.Offer(meter.Wrap, r.Wrapped)
	e.Rewritten, e.Observable = true, !r.Unobserved
	meter.Record(decide.Announced(e, r.Wrapped))
	return r
}

// ReplayWrap is [Call.Wrap] and the run that follows it, for a recorded call. The
// rules of that day are not known, so they hold nothing back. worth, if set, may.
func ReplayWrap(line string, r Result, worth func(wrapped []rewrite.Command) bool) host.Replay {
	d := decide.On(decide.Call{Form: decide.Wrap, Line: line, Replayed: true})
	if worth != nil && !worth(d.Wrapped) {
		d.Commands = nil
	}
	return r.replay(shrink.Job{Compressors: d.Compressors, Route: meter.Wrap, Reader: shrink.Reader{Window: r.Window}})
}

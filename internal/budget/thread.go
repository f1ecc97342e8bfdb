package budget

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/tokens"
)

const layerCount = int(history.User) + 1

// A thread is the sums of one conversation or subagent. It is cached, so it
// holds names and counts, and no text.
type thread struct {
	Session     string
	Subagent    bool
	First, Last time.Time // of its requests
	Requests    int64
	RequestIDs  []uint64
	Peak        int64 // its largest request
	Opening     int64 // its first request; 0 if that is not selected

	// Sent weighs each piece by the requests that sent it.
	Sent       [layerCount]int64
	Inferred   int64 // the same for what the agent did not record
	Unrecorded []history.Layer
	ShellOnce  int64 // terminal output, not weighed
	Usage      history.Usage
	Unreported int64 // the tokens of requests for which the provider gave no usage

	Entries   []*entry
	Used      []use
	Compacted [len(compactAt)]int64 // what compacting at each size would have saved
}

// An entry is a tool's schema, a skill's line or a memory, or other standing text.
// Entries are most of the cache, which thus leaves out their zeros.
type entry struct {
	Layer       history.Layer `json:",omitempty"`
	Part        history.Part  `json:",omitempty"`
	Name, Group string        `json:",omitempty"`
	Size, Sent  int64         `json:",omitempty"`
	standing    bool
	Compacted   int64 `json:",omitempty"` // its size when a compaction dropped it
}

type use struct {
	Skill bool
	Name  string
}

// A replay follows one thread's context from request to request.
type replay struct {
	thread
	context     [layerCount]int64
	standing    [layerCount]int64
	hidden      int64 // the unrecorded part of each request
	gauged      bool  // hidden has been inferred
	allSent     int64 // over all requests, also those that are not selected
	allRequests int64 // likewise
	shorter     [len(compactAt)]int64
}

// A selection says which requests count.
type selection struct {
	since  time.Time
	copied func(id uint64) bool // it is counted in another file
}

func (r *replay) take(e history.Event, sel selection) {
	switch e.Kind {
	case history.Start:
		r.Session, r.Subagent, r.Unrecorded = e.Session, e.Subagent, e.Unrecorded
	case history.Piece:
		r.add(e, sel)
	case history.Request:
		r.request(e, sel)
	case history.Compact:
		r.context, r.shorter = r.standing, [len(compactAt)]int64{}
		for _, entry := range r.Entries {
			if !entry.standing {
				entry.Compacted, entry.Size = cmp.Or(entry.Size, entry.Compacted), 0
			}
		}
	case history.Use:
		if u := (use{e.Part == history.Skill, e.Name}); !slices.Contains(r.Used, u) {
			r.Used = append(r.Used, u)
		}
	case history.Totals:
		r.totals(e.Usage)
	}
}

func (r *replay) add(e history.Event, sel selection) {
	size := e.Tokens
	if size == 0 {
		size = tokens.Count(e.Text)
	}
	if e.Standing || e.Part != history.Plain {
		entry := r.entry(e)
		if e.Standing {
			size -= entry.Size
			r.standing[e.Layer] += size
		}
		entry.Size += size
	}
	r.context[e.Layer] += size
	newOutput := e.Layer == history.Terminal && size > 0 && !e.Kept
	selected := e.Time.IsZero() || !e.Time.Before(sel.since)
	if newOutput && selected {
		r.ShellOnce += size
	}
}

func (r *replay) entry(e history.Event) *entry {
	for _, known := range r.Entries {
		if known.Name == e.Name && known.Part == e.Part && known.Layer == e.Layer && known.standing == e.Standing {
			return known
		}
	}
	added := &entry{Layer: e.Layer, Part: e.Part, Name: e.Name, Group: e.Group, standing: e.Standing}
	r.Entries = append(r.Entries, added)
	return added
}

func (r *replay) request(e history.Event, sel selection) {
	// The first request has little else in it, so what the provider counted and
	// the record lacks is the prompt or the schemas.
	if !r.gauged && e.Usage.Input > 0 && len(r.Unrecorded) > 0 {
		r.hidden, r.gauged = max(0, e.Usage.Input-sum(r.context[:])), true
	}
	size := sum(r.context[:]) + r.hidden
	r.allSent += size
	r.allRequests++
	if e.ID != "" {
		id := history.Hash(e.ID)
		if sel.copied(id) {
			return
		}
		r.RequestIDs = append(r.RequestIDs, id)
	}
	if e.Time.Before(sel.since) {
		return
	}
	r.Requests++
	if r.Requests == 1 {
		r.First = e.Time
	}
	if r.allRequests == 1 {
		r.Opening = cmp.Or(e.Usage.Input, size)
	}
	r.Last, r.Peak = e.Time, max(r.Peak, size)
	for layer, n := range r.context {
		r.Sent[layer] += n
	}
	for _, entry := range r.Entries {
		entry.Sent += entry.Size
	}
	r.Inferred += r.hidden
	r.Usage = plus(r.Usage, e.Usage)
	if e.Usage.Input == 0 {
		r.Unreported += size
	}
	r.simulateCompaction(size)
}

// totals takes the usage of a whole thread, or the selected requests' share of it.
func (r *replay) totals(u history.Usage) {
	if u.Input == 0 || r.allSent <= 0 {
		return
	}
	part := share(sum(r.Sent[:]), r.allSent)
	r.Usage = history.Usage{Input: scale(u.Input, part), Cached: scale(u.Cached, part), Output: scale(u.Output, part)}
	r.Unreported = 0
	if len(r.Unrecorded) > 0 {
		r.Inferred = max(0, r.Usage.Input-sum(r.Sent[:]))
	}
	// The first request gets its share too, since a plugin may have sent less than was recorded.
	if r.Opening > 0 && !r.gauged {
		r.Opening = scale(r.Opening+r.Inferred/r.Requests, share(r.Usage.Input, sum(r.Sent[:])+r.Inferred))
	}
}

// compactAt are the request sizes at which compaction is simulated.
var compactAt = [...]int64{40_000, 80_000, 120_000, 200_000}

// simulateCompaction supposes that a summary costs one more request, and is a
// fifth of the size at which it was made.
func (r *replay) simulateCompaction(size int64) {
	fixed := sum(r.standing[:]) + r.hidden
	for i, limit := range compactAt {
		if size-r.shorter[i] > limit && fixed < limit/2 {
			r.Compacted[i] -= size - r.shorter[i]
			r.shorter[i] = size - fixed - limit/5
		}
		r.Compacted[i] += r.shorter[i]
	}
}

func plus(a, b history.Usage) history.Usage {
	return history.Usage{Input: a.Input + b.Input, Cached: a.Cached + b.Cached, Output: a.Output + b.Output}
}

func sum(counts []int64) (total int64) {
	for _, n := range counts {
		total += n
	}
	return total
}

func scale(n int64, by float64) int64 { return int64(math.Round(float64(n) * by)) }

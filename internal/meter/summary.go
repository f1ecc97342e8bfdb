package meter

import (
	"time"
)

// bytesPerToken is the rule of thumb for output that is not counted.
const bytesPerToken = 4

// A Key is what a day's counts are broken down by.
type Key struct {
	Agent      string `json:"agent,omitempty"`
	Project    string `json:"project,omitempty"`
	Command    string `json:"command,omitempty"`
	Compressor string `json:"compressor,omitempty"`
}

// Counts are sums over events; docs/metrics.md defines them.
type Counts struct {
	Attempted int64 `json:"attempted,omitempty"`
	Rewritten int64 `json:"rewritten,omitempty"`
	Missing   int64 `json:"missing,omitempty"`
	Executed  int64 `json:"executed,omitempty"`
	Outputs   int64 `json:"outputs,omitempty"` // runs, and outputs on the after route
	Cuts      int64 `json:"cuts,omitempty"`    // outputs that were saved for recall
	Recalls   int64 `json:"recalls,omitempty"`
	Estimated int64 `json:"estimated,omitempty"` // changed outputs and recalls whose tokens were not counted

	TokensBefore   int64 `json:"tokens_before,omitempty"`
	TokensAfter    int64 `json:"tokens_after,omitempty"`    // includes TokensRecalled and TokensOverhead
	TokensRecalled int64 `json:"tokens_recalled,omitempty"` // fetched by recall
	TokensOverhead int64 `json:"tokens_overhead,omitempty"` // added by rtk itself

	Duration time.Duration `json:"duration_ns,omitempty"`
}

// Add adds d to c.
func (c *Counts) Add(d Counts) {
	c.Attempted += d.Attempted
	c.Rewritten += d.Rewritten
	c.Missing += d.Missing
	c.Executed += d.Executed
	c.Outputs += d.Outputs
	c.Cuts += d.Cuts
	c.Recalls += d.Recalls
	c.Estimated += d.Estimated
	c.TokensBefore += d.TokensBefore
	c.TokensAfter += d.TokensAfter
	c.TokensRecalled += d.TokensRecalled
	c.TokensOverhead += d.TokensOverhead
	c.Duration += d.Duration
}

// Saved returns the tokens saved, net of recalls. It can be negative.
func (c Counts) Saved() int64 { return c.TokensBefore - c.TokensAfter }

// A Row holds one day's counts for one key.
type Row struct {
	Date string `json:"-"` // in UTC, as 2006-01-02
	Key
	Counts
}

// A summary stands for one day's journal, as a cache and later as its totals.
type summary struct {
	Version int     `json:"v"`
	Parts   []part  `json:"parts"` // what it was made from
	Rows    []Row   `json:"rows"`
	Hooks   hooks   `json:"hooks,omitempty"`
	Skipped Skipped `json:"skipped"`
}

type tokenPair struct{ before, after int64 }

type callID struct{ agent, session, call string }

// callState is what has been counted for a call so far.
type callState struct{ attempted, rewritten, output bool }

// A tally builds a summary from a day's entries.
type tally struct {
	summary
	rows    map[Key]int
	calls   map[callID]callState
	counted map[string]tokenPair
	waiting []output
	piped   map[string]int // by session, the output in waiting whose status is not known yet
}

// An output is the tokens of one event, which are an estimate until its count is found.
type output struct {
	row            int
	texts          string
	estimate       tokenPair
	changed        bool
	kind           Kind
	share, shareOK float64 // of the counted original, what the host would have shown
}

// summarize sums a day's events from since on. The end of the day before tells
// which calls were first offered before midnight. Counts that are not in the
// journal may be given in counted.
func summarize(parts, dayBefore []part, since time.Time, counted map[string]tokenPair) summary {
	const lateEvents = 64 << 10
	t := tally{rows: map[Key]int{}, calls: map[callID]callState{}, counted: map[string]tokenPair{}, piped: map[string]int{}}
	for texts, n := range counted {
		t.counted[texts] = n
	}
	scan(dayBefore, lateEvents, func(e *entry) { t.news(e) })
	t.Skipped = scan(parts, 0, func(e *entry) {
		switch news := t.news(e); {
		case e.Kind == count:
			t.counted[e.Texts] = tokenPair{e.TokensBefore, e.TokensAfter} // a second count says the same
		case !e.Time.Before(since):
			t.add(e, news)
		}
	})
	for _, o := range t.waiting {
		t.addTokens(o)
	}
	t.Version, t.Parts = version, parts
	return t.summary
}

// news returns what an offer adds to the earlier offers of the same call.
func (t *tally) news(e *entry) callState {
	if e.Kind != Offer {
		return callState{}
	}
	now := callState{true, e.Rewritten, e.Route == After && e.BytesBefore > 0}
	if e.Call == "" {
		return now
	}
	id := callID{e.Agent, e.Session, e.Call}
	was := t.calls[id]
	t.calls[id] = callState{true, was.rewritten || now.rewritten, was.output || now.output}
	return callState{!was.attempted, now.rewritten && !was.rewritten, now.output && !was.output}
}

func (t *tally) add(e *entry, news callState) {
	t.Hooks.observe(e, news.rewritten)
	key := Key{e.Agent, e.Project, e.Command, e.Compressor}
	row, ok := t.rows[key]
	if !ok {
		row, t.rows[key], t.Rows = len(t.Rows), len(t.Rows), append(t.Rows, Row{Key: key})
	}
	hasOutput := e.Kind == Run || news.output
	t.Rows[row].Add(Counts{
		Attempted: one(news.attempted),
		Rewritten: one(news.rewritten),
		Missing:   one(e.Kind == Missing),
		Executed:  one(e.Kind == Run),
		Outputs:   one(hasOutput),
		Cuts:      one(hasOutput && e.RecallID != ""),
		Recalls:   one(e.Kind == Recall),
		Duration:  e.Duration,
	})
	if i, ok := t.piped[e.Session]; ok && e.Succeeded {
		t.waiting[i].share = t.waiting[i].shareOK
		delete(t.piped, e.Session)
	}
	if !hasOutput && e.Kind != Recall && e.Kind != Overhead {
		return
	}
	delete(t.piped, e.Session)
	o := outputOf(e, row)
	if e.Texts == "" {
		t.addTokens(o)
		return
	}
	if e.BaselineOK > 0 {
		t.piped[e.Session] = len(t.waiting)
	}
	t.waiting = append(t.waiting, o)
}

func outputOf(e *entry, row int) output {
	estimate := func(size int64) int64 { return (size + bytesPerToken - 1) / bytesPerToken }
	sample := min(e.BytesBefore, int64(e.sampled()))
	share := func(baseline int) float64 {
		if baseline == 0 || int64(baseline) >= sample {
			return 1
		}
		return float64(baseline) / float64(sample)
	}
	o := output{
		row: row, texts: e.Texts, changed: e.BytesBefore != e.BytesAfter, kind: e.Kind,
		estimate: tokenPair{estimate(sample), estimate(min(e.BytesAfter, int64(e.limit())))},
		share:    share(e.Baseline), shareOK: share(e.BaselineOK),
	}
	if !o.changed && e.Texts == "" {
		shown := int64(float64(o.estimate.before) * o.share)
		o.estimate, o.share = tokenPair{shown, shown}, 1
	}
	return o
}

func (t *tally) addTokens(o output) {
	n, counted := t.counted[o.texts]
	if !counted {
		n = o.estimate
	}
	t.Rows[o.row].Add(Counts{
		TokensBefore:   int64(float64(n.before) * o.share),
		TokensAfter:    n.after,
		TokensRecalled: n.after * one(o.kind == Recall),
		TokensOverhead: n.after * one(o.kind == Overhead),
		Estimated:      one(o.changed && !counted),
	})
}

func one(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

package meter

import (
	"maps"
	"time"
)

// bytesPerToken is the rule of thumb for output that is not counted.
const bytesPerToken = 4

// A summary stands for one day's journal, as a cache and later as its totals.
type summary struct {
	Version int     `json:"v"`
	Parts   []part  `json:"parts"` // what it was made from
	Rows    []Row   `json:"rows"`
	Hooks   hooks   `json:"hooks,omitempty"`
	Skipped Skipped `json:"skipped"`

	LeftAlone []ReasonRow `json:"left_alone"`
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
	reasons reasonTally
	stalls  stallWatch
	waiting []output
	piped   map[string]int // by session, the output in waiting whose status is not known yet

	onOutput func(Output) // if set, is told of each command's output
}

// An output is the tokens of one event, which are an estimate until its count is found.
type output struct {
	row            int
	time           time.Time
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
	return newTally(parts, counted).read(dayBefore, since)
}

// newTally makes room for the parts' outputs at once. Growing instead makes
// the summing of a million events take 16% longer.
func newTally(parts []part, counted map[string]tokenPair) *tally {
	const bytesPerOutput, mostOutputs = 300, 1 << 20
	var outputs int64
	for _, p := range parts {
		outputs = min(mostOutputs, outputs+p.Size/bytesPerOutput)
	}
	t := &tally{
		summary: summary{Version: version, Parts: parts},
		rows:    map[Key]int{}, calls: map[callID]callState{}, piped: map[string]int{},
		counted: make(map[string]tokenPair, outputs), waiting: make([]output, 0, outputs),
		reasons: reasonTally{index: map[Cause]int{}, counted: map[callID]int{}},
		stalls:  stallWatch{map[awaitedRun]int{}, map[callID]string{}},
	}
	maps.Copy(t.counted, counted)
	return t
}

func (t *tally) read(dayBefore []part, since time.Time) summary {
	const lateEvents = 64 << 10
	scan(dayBefore, lateEvents, func(e *entry) {
		t.news(e)
		t.reasons.skip(e)
	})
	t.Skipped = scan(t.Parts, 0, func(e *entry) {
		rewritten := e.Kind == Offer && e.Reason != "" && t.calls[callID{e.Agent, e.Session, e.Call}].rewritten
		switch news := t.news(e); {
		case e.Kind == count:
			t.counted[e.Texts] = tokenPair{e.TokensBefore, e.TokensAfter} // a second count says the same
		case !e.Time.Before(since):
			t.add(e, news)
			t.reasons.add(e, rewritten)
		}
	})
	for _, o := range t.waiting {
		t.addTokens(o)
	}
	t.LeftAlone = t.reasons.result()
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
	t.stalls.observe(t.Hooks, e)
	key := Key{e.Agent, e.Project, e.Command, e.Compressor}
	row, ok := t.rows[key]
	if !ok {
		row = len(t.Rows)
		t.rows[key] = row
		t.Rows = append(t.Rows, Row{Key: key})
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
	if !e.OwnTool { // such a call can end between a piped run and the word that it succeeded
		delete(t.piped, e.Session)
	}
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
		row: row, time: e.Time, texts: e.Texts, changed: e.BytesBefore != e.BytesAfter, kind: e.Kind,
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
	tokens := Counts{
		TokensBefore:   int64(float64(n.before) * o.share),
		TokensAfter:    n.after,
		TokensRecalled: n.after * one(o.kind == Recall),
		TokensOverhead: n.after * one(o.kind == Overhead),
		Estimated:      one(o.changed && !counted),
	}
	t.Rows[o.row].Add(tokens)
	if t.onOutput != nil && (o.kind == Run || o.kind == Offer) {
		t.onOutput(Output{o.time, t.Rows[o.row].Key, tokens})
	}
}

func one(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

package trial

import (
	"cmp"
	"math"
	"slices"
)

const (
	overallRisk = 0.05
	// compressorsRisk is shared out among the compressors, so that all tests together stay under 7%.
	compressorsRisk = 0.02
	// leastCalls is how many calls each group needs before anything is claimed.
	leastCalls = 10
	// mostCalls is where the estimate of the calls needed stops.
	mostCalls = 100_000
)

// A Verdict says whether the saving outweighs the repeats.
type Verdict string

// The verdicts.
const (
	Helps     Verdict = "helps"
	Costs     Verdict = "costs"
	Undecided Verdict = "undecided"
	TooFew    Verdict = "too-few-calls"
)

// A Comparison sets the two groups against each other. Rates and their differences are fractions.
type Comparison struct {
	Compressor string  `json:"compressor,omitempty"`
	Served     Group   `json:"served"`
	Untouched  Group   `json:"untouched"`
	Difference float64 `json:"difference"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	Effect     bool    `json:"effect"` // there are enough calls, and the interval leaves out 0

	Saved      float64 `json:"saved_per_call"`  // weighed tokens
	RepeatCost float64 `json:"cost_per_repeat"` // likewise
	Verdict    Verdict `json:"verdict"`
	MoreCalls  int     `json:"more_calls"` // about how many more would give a verdict
}

// compareAll compares the groups in all, and for each compressor, the commonest first.
func compareAll(all []observation) (overall Comparison, byCompressor []Comparison) {
	split := map[string][]observation{}
	for _, o := range all {
		split[o.compressor] = append(split[o.compressor], o)
	}
	byCompressor = []Comparison{}
	for name, part := range split {
		c := compare(part, compressorsRisk/float64(len(split)))
		c.Compressor = name
		byCompressor = append(byCompressor, c)
	}
	slices.SortFunc(byCompressor, func(a, b Comparison) int {
		return cmp.Or(cmp.Compare(b.calls(), a.calls()), cmp.Compare(a.Compressor, b.Compressor))
	})
	return compare(all, overallRisk), byCompressor
}

// calls counts both groups.
func (c Comparison) calls() int { return c.Served.Calls + c.Untouched.Calls }

func compare(all []observation, risk float64) Comparison {
	var c Comparison
	c.Served, c.Untouched = groupsOf(all)
	c.Difference = c.Served.Rate - c.Untouched.Rate
	c.Low, c.High = interval(c.Served, c.Untouched, risk)
	for _, o := range all {
		if o.served {
			c.Saved += o.saved * o.weight() / c.Served.weight
			c.RepeatCost += o.repeatCost * o.weight() / c.Served.weight
		}
	}
	if min(c.Served.Calls, c.Untouched.Calls) < leastCalls {
		c.Verdict = TooFew
	} else {
		c.Effect, c.Verdict = c.Low > 0 || c.High < 0, c.judge(c.Low, c.High)
	}
	if c.Verdict == TooFew || c.Verdict == Undecided {
		c.MoreCalls = c.moreCalls(all, risk)
	}
	return c
}

// judge gives a verdict only if it holds for every difference in the interval.
func (c Comparison) judge(low, high float64) Verdict {
	switch {
	case high*c.RepeatCost < c.Saved:
		return Helps
	case low*c.RepeatCost > c.Saved:
		return Costs
	}
	return Undecided
}

// moreCalls estimates how many more calls would give a verdict, if the rates stayed as they are.
func (c Comparison) moreCalls(all []observation, risk float64) int {
	calls, smaller := float64(c.calls()), float64(min(c.Served.Calls, c.Untouched.Calls))
	if calls == 0 {
		return 2 * leastCalls
	}
	if smaller == 0 {
		share := all[len(all)-1].share
		return int(math.Ceil(min(mostCalls, leastCalls/min(share, 1-share))))
	}
	const step = 1.1
	for growth := max(step, leastCalls/smaller); calls*(growth-1) < mostCalls; growth *= step {
		served, untouched := c.Served, c.Untouched
		served.size *= growth
		untouched.size *= growth
		if c.judge(interval(served, untouched, risk)) != Undecided {
			return int(math.Ceil(calls * (growth - 1)))
		}
	}
	return mostCalls
}

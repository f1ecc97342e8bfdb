package meter

import (
	"math"
	"time"
)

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

// SavedPercent returns the saving as a share of the tokens before, to one decimal.
func (c Counts) SavedPercent() float64 {
	if c.TokensBefore == 0 {
		return 0
	}
	tenths := int64(math.Round(1000 * float64(c.Saved()) / float64(c.TokensBefore))) // an integer has no -0
	return float64(tenths) / 10
}

// A Row holds one day's counts for one key.
type Row struct {
	Date string `json:"-"` // in UTC, as 2006-01-02
	Key
	Counts
}

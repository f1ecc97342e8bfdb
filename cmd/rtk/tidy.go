package main

import (
	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/collect"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/recall"
	"github.com/rtk/rtk/internal/state"
)

// tidyCmd is the housekeeping that rtk starts, detached, every so often.
type tidyCmd struct{}

func (tidyCmd) Run() error {
	recall.Prune()
	history.PruneCache()
	agents.Prune()
	collect.Prune()
	state.SweepLeftovers()
	return meter.Tidy()
}

package host

import (
	"io"
	"strings"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
)

// A Replay is a recorded call as the agent's route would have handed it to rtk.
type Replay struct {
	// Job has no Commands if the route leaves the call alone. Its Event has the agent's limit.
	Job shrink.Job
	// Output is what the command printed. It is nil if the agent kept only a
	// part of that, and is to be closed if it is an io.Closer.
	Output io.Reader
	// Overhead is the text that rtk would have added to the call's conversation, once.
	Overhead string
	// Notice is the text that the agent would have added to this result, had rtk wrapped the call.
	Notice string
}

// replayAfter is the after route of an agent that shows limit characters.
func replayAfter(c history.Call, limit int) Replay {
	return Replay{
		Job:    shrink.Job{Commands: config.Current().Printers(c.Command), Reshape: true, Event: meter.Event{Route: meter.After, Limit: limit}},
		Output: strings.NewReader(c.Output),
	}
}

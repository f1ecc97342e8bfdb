package host

import (
	"strings"

	"github.com/rtk/rtk/internal/history"
)

// hermesRecallSchema is the plugin's tool, as the plugin reports it to the meter.
const hermesRecallSchema = `{"type":"function","function":{"name":"rtk_recall","description":"Get output cut behind ` + "`rtk recall ID`" +
	`.","parameters":{"type":"object","properties":{"id":{"type":"string"},"pattern":{"type":"string"},` +
	`"from":{"type":"integer"},"lines":{"type":"integer"}},"required":["id"]}}}`

func (hermes) Replay(c history.Call) Replay {
	r := replayAfter(c, hermesTerminalLimit)
	r.Overhead = hermesRecallSchema
	if strings.HasPrefix(c.Output, "<persisted-output>") {
		r.Output = nil
	}
	return r
}

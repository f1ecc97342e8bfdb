package host

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/history"
	codexlog "github.com/rtk/rtk/internal/host/codex/transcript"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// codexRecorded is about the most bytes of one output that Codex records.
const codexRecorded = 64<<10 - 256

func (codex) Replay(c history.Call) Replay {
	caller := codexCaller(codexlog.Turn{Model: c.Model, MaxTokens: c.MaxTokens})
	r := Replay{Job: shrink.Job{
		Commands: wrappedPrinters(c.Command), Shows: caller.Shows, Event: meter.Event{Route: meter.Wrap, Limit: caller.Limit},
	}}
	if r.Job.Commands == nil || len(c.Output) < codexRecorded && !strings.Contains(c.Output, " tokens truncated…") {
		r.Output = strings.NewReader(c.Output)
	}
	return r
}

// wrappedPrinters explains a line's output as the wrap route would have seen it,
// or returns nil if nothing would be wrapped. The record has a chain's output in
// one piece, so what an unwrapped command printed is protected as a file's text is.
func wrappedPrinters(line string) []rewrite.Command {
	wrapped := rewrite.Wrap(line, config.Current().Rewrite("")).Wrapped
	if len(wrapped) == 0 {
		return nil
	}
	printers := rewrite.Printers(line)
	for i, p := range printers {
		isWrapped := slices.ContainsFunc(wrapped, func(w rewrite.Command) bool { return w.Name == p.Name })
		if !isWrapped && (p.Tool != "" || p.MaxLines == 0) {
			printers[i].Tool, printers[i].Read = "", true
		}
	}
	return printers
}

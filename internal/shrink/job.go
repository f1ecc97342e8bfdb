package shrink

import (
	"cmp"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/rewrite"
)

// A Job describes one output, and who reads it.
type Job struct {
	Compressors
	Reader Reader
	Route  meter.Route
	Level  *compress.Level // nil for that of the settings
	Dir    string          // where the command ran, if not in the working directory
	Failed bool            // the command is known to have failed
	Draw   meter.Draw      // if it is held back, the original goes out, and the result is only measured
	DryRun bool            // cut as usual, but save nothing
}

// Compressors say how an output is compressed.
type Compressors struct {
	Commands []rewrite.Command // what printed it; each names its compressor
	Printers []rewrite.Command // the same before the route or a setting changed them, if a line was read for them
	Custom   *filters.Filter   // the user's TOML filter, if one serves it
	OwnTool  string            // set if a tool of the agent's, and no command, made the output: the name to record
	OnlyJSON bool              // see [JSON]
	Unserved string            // if no compressor serves the output, the reason to record
}

// A Reader is who gets an output. The zero value is an unknown one.
type Reader struct {
	Agent, Session, Call string
	Model                bool // it is surely a model and no program, so the layout may change
	Window
}

// A Window is how much of one output reaches a Reader.
type Window struct {
	Limit int // the most characters that it shows; 0 for the usual limit
	// ShownWithoutRTK, if set, returns how many characters it would show of an original of that size.
	ShownWithoutRTK func(size int64, failed bool) int
	CutTo           int // the size to which rtk cuts, if that is not Limit
	GiveUpOver      int // if set, [Text] gives up on a result of more bytes, which the agent would not cut
	// Previewed says that the agent holds a short preview, which it shows unless rtk replaces it.
	Previewed bool
}

// mostReplaced returns how many characters may take the place of a preview: the size
// to which rtk cuts, and a ninth more, so that a cut that barely misses is still used.
func (w Window) mostReplaced() int {
	size := cmp.Or(w.CutTo, w.Limit, compress.DefaultLimit)
	return size + size/9
}

// Event returns the start of the journal's record of what r reads.
func (r Reader) Event(kind meter.Kind, route meter.Route) meter.Event {
	return meter.Event{Kind: kind, Route: route, Agent: r.Agent, Session: r.Session, Call: r.Call, Limit: r.Limit}
}

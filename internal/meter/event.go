// Package meter records what rtk was offered and what it saved, and sums it.
//
// [Record] appends one line to the day's journal, and is all that a command
// pays for. Tokens are counted later, by [Read] or [Tidy]. See docs/formats.md
// for the formats and docs/metrics.md for the method.
package meter

import "time"

// version is that of the journal's lines. Adding a key does not change it.
const version = 1

// DefaultLimit is how many characters of output an unknown host is taken to show.
const DefaultLimit = 30000

// A Kind says what an event reports.
type Kind string

// The kinds of event.
const (
	Offer   Kind = "offer"   // a hook or `rtk rewrite` saw a call
	Run     Kind = "run"     // a command ran under rtk or through `rtk pipe`
	Recall  Kind = "recall"  // saved output was fetched
	Missing Kind = "missing" // a hook could not start rtk; the hook writes this itself
	// Overhead is text that rtk itself adds to a conversation, such as a tool's schema.
	Overhead Kind = "overhead"

	count Kind = "count" // the tokens of an earlier event's texts
)

// A Route is the way in which rtk gets at a call's output.
type Route string

// The routes.
const (
	Wrap  Route = "wrap"  // the command is rewritten to run under rtk
	Pipe  Route = "pipe"  // the command is piped into `rtk pipe`
	After Route = "after" // the host hands over the output, so the offer carries the sizes
)

// An Event is one line of the journal. It never holds a command's arguments.
type Event struct {
	Kind Kind      `json:"kind"`
	Time time.Time `json:"time"` // Record's default is now

	// Offers with the same Agent, Session and Call count once, if Call is set.
	Agent   string `json:"agent,omitempty"` // empty if unknown, as for `rtk rewrite`
	Session string `json:"session,omitempty"`
	Call    string `json:"call,omitempty"`
	Project string `json:"project,omitempty"` // Record's default is the working directory's

	// Command is the program and its subcommand, such as "git status". A run
	// answers an offer that names the same program, so name both alike.
	Command string `json:"command,omitempty"`
	// OwnTool marks a call of one of the agent's own tools, which says nothing about its shell.
	OwnTool bool `json:"own_tool,omitempty"`

	Route      Route  `json:"route,omitempty"`
	Rewritten  bool   `json:"rewritten,omitempty"`  // rtk changed the offered command or its output
	Observable bool   `json:"observable,omitempty"` // if the rewrite is executed, a Run will be recorded
	Reason     string `json:"reason,omitempty"`     // a short code, such as "denied" or "not-in-table"

	Compressor  string        `json:"compressor,omitempty"`
	BytesBefore int64         `json:"bytes_before,omitempty"` // the whole output, as printed
	BytesAfter  int64         `json:"bytes_after,omitempty"`  // the whole output, as rtk passed it on
	Limit       int           `json:"limit,omitempty"`        // characters that the host shows; 0 is DefaultLimit
	Duration    time.Duration `json:"duration_ns,omitempty"`
	RecallID    string        `json:"recall,omitempty"`

	// Baseline is how many characters of the original the host would have shown,
	// where that is fewer than Limit. The pipe form cannot know whether its command
	// failed: BaselineOK then takes over if the session's next offer says Succeeded.
	Baseline   int  `json:"baseline,omitempty"`
	BaselineOK int  `json:"baseline_ok,omitempty"`
	Succeeded  bool `json:"succeeded,omitempty"`

	// These are set only while a trial is on. See [Event.InTrial].
	Trial      int    `json:"trial_ppm,omitempty"`   // the share that is held back, in millionths
	Draw       string `json:"draw,omitempty"`        // see [Draw.ID]
	Wrapped    string `json:"wrapped,omitempty"`     // the commands whose runs share an offer's draw, joined by commas
	Picked     string `json:"picked,omitempty"`      // the compressor that the content picked
	BytesWould int64  `json:"bytes_would,omitempty"` // what BytesAfter would be, had it not been held back

	// Original and Shown are the texts behind the two sizes, up to Limit. They
	// stay out of the journal, and are kept only until counted. Leave both
	// empty for secret output: its tokens are then estimated from the sizes.
	Original []byte `json:"-"`
	Shown    []byte `json:"-"`
}

// An entry is an Event as stored. Every line that rtk writes starts with
// entryStart, which is how a reader finds the event after a torn one.
type entry struct {
	Version int `json:"v"`
	Event
	Texts        string `json:"texts,omitempty"`      // names the pending file, and ties a count to its event
	HeldTexts    string `json:"held_texts,omitempty"` // Texts of an output that was held back, which no sum may count
	TokensBefore int64  `json:"tokens_before,omitempty"`
	TokensAfter  int64  `json:"tokens_after,omitempty"`
}

const entryStart = `{"v":`

func (e *Event) limit() int {
	if e.Limit > 0 {
		return e.Limit
	}
	return DefaultLimit
}

// sampled returns how many characters of the original are counted.
func (e *Event) sampled() int {
	if e.Baseline > 0 {
		return min(e.limit(), max(e.Baseline, e.BaselineOK))
	}
	return e.limit()
}

package history

import "time"

// A Layer is a kind of content in a request.
type Layer int

// The layers.
const (
	Prompt     Layer = iota // the system prompt, memory, and what else the agent itself adds
	Schemas                 // tool schemas
	Model                   // the model's own text, reasoning and calls, as they are sent back
	Terminal                // results of the shell tool
	OtherTools              // results of the other tools
	User                    // the user's messages
)

// A Kind says what an Event is.
type Kind int

// The kinds of event.
const (
	// Start begins a thread: a conversation, or a subagent's. Its events follow
	// in order, and may be interleaved with those of other threads.
	Start Kind = iota
	// Piece is content that each later request of the thread sends.
	Piece
	// Request is one call of the model, which sent all the pieces so far.
	Request
	// Compact drops the pieces that are not Standing. The summary and whatever
	// was kept follow as new pieces.
	Compact
	// Use says that the model called the tool, or opened the skill, called Name.
	Use
	// Totals gives a thread's usage, where the agent records none for each request.
	Totals
)

// A Part says what a Piece or a Use is about, for advice.
type Part int

// The parts.
const (
	Plain  Part = iota
	Tool        // one tool's schema
	Skill       // one skill's entry in an index
	Memory      // one memory or instruction file
)

// An Event is one step of a conversation.
type Event struct {
	Kind    Kind
	Thread  string // unique within the file
	Session string // Start: what --session selects; a subagent has its parent's
	Time    time.Time

	Subagent bool // Start
	// Unrecorded are the layers, of Prompt and Schemas, that the agent sends but
	// does not record in full. They are inferred from the first request. For Start.
	Unrecorded []Layer

	Layer Layer
	Part  Part
	Name  string // of the tool, skill or memory
	Group string // the toolset that a tool's schema belongs to, if it is turned off as one
	// Text is counted, unless Tokens is given. Pieces never overlap: a prompt with
	// skills in it is a piece for each, and one for the rest.
	Text   string
	Tokens int64 // negative to take a piece back, as a rewind does
	// Kept says that a compaction kept the piece, which was thus seen before.
	Kept bool
	// Standing pieces outlast a compaction. One replaces an earlier one with the
	// same Layer, Part and Name.
	Standing bool

	// ID names a Request, so that one that was copied into another file counts
	// once. It is empty if the agent makes no such copies.
	ID    string
	Usage Usage // Request, Totals
}

// Usage is what the provider reported.
type Usage struct {
	Input  int64 `json:"input"` // all of it, cached or not
	Cached int64 `json:"cached"`
	Output int64 `json:"output"`
}

// Advice words each lever for one agent: the exact setting or command, with
// commands in backquotes. A nil function, or "", says that the agent has none.
type Advice struct {
	// Tools turns off toolsets, or single tools where they have no Group.
	Tools func(names []string) string
	// SubagentTools does so for subagents only. used are those that they need.
	SubagentTools func(unused, used []string) string
	// Needed reports a tool or toolset that cannot be turned off, or that is at
	// work even if the model never calls it.
	Needed func(name string) bool
	// NeededSkill reports a skill that it saves nothing to turn off.
	NeededSkill func(name string) bool
	Skills      func(names []string) string
	Memory      func(name string) string
	// Compact makes the agent compact once a request reaches that many tokens.
	Compact func(tokens int64) string
}

// Package transcript reads the rows of Pi's transcripts, whose shape OpenClaw's share.
package transcript

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
)

// A Format is what differs between the agents that write such rows.
type Format struct {
	Shell      string                 // the name of the shell tool
	PowerShell string                 // that of the tool that runs PowerShell, if there is one
	Serves     func(tool string) bool // reports another tool whose results rtk is handed; nil for none
	// Finish says what became of a call. It is given one that ran, with the text of its result as Output.
	Finish func(call history.Call, result gjson.Result) history.Call
}

func (f Format) isShell(tool string) bool {
	return tool == f.Shell || tool == f.PowerShell && tool != ""
}

// Calls pairs the calls of one transcript with their results.
type Calls struct {
	format Format
	header gjson.Result
	open   map[string]history.Call
	visit  func(history.Call)
}

// Calls returns a reader for the transcript whose first row is header.
func (f Format) Calls(header gjson.Result, visit func(history.Call)) Calls {
	return Calls{f, header, map[string]history.Call{}, visit}
}

// Read takes the next row.
func (c Calls) Read(row gjson.Result) {
	message, at := row.Get("message"), row.Get("timestamp").Time()
	if at.Before(c.header.Get("timestamp").Time()) {
		return // a fork's copy of its parent's call
	}
	if call, ok := c.open[message.Get("toolCallId").Str]; ok {
		delete(c.open, call.ID)
		call.Output, call.Outcome = history.Text(message.Get("content")), history.Ran
		c.visit(c.format.Finish(call, message))
	}
	for _, block := range history.Elements(message.Get("content")) {
		if call, ok := c.format.callOf(block); ok {
			call.Session, call.Time, call.Dir = c.header.Get("id").Str, at, c.header.Get("cwd").Str
			c.open[call.ID] = call
		}
	}
}

// End visits the calls that have no result.
func (c Calls) End() { history.VisitUnanswered(c.open, c.visit) }

// callOf reads a block of a message, and reports whether it calls a tool that rtk serves.
func (f Format) callOf(block gjson.Result) (call history.Call, ok bool) {
	name := block.Get("name").Str
	switch {
	case name == f.Shell && block.Get("arguments.code").Exists():
		return call, false // a script: OpenClaw's Code Mode takes over the name of its shell tool
	case name == f.Shell:
		call.Command = history.Keep(block.Get("arguments.command"))
	case f.isShell(name):
		call.Command, call.Shell = history.Keep(block.Get("arguments.command")), string(decide.PowerShell)
	case f.Serves != nil && f.Serves(name):
		call.Tool, call.Input = strings.Clone(name), strings.Clone(block.Get("arguments").Raw)
	default:
		return call, false
	}
	call.ID = history.Keep(block.Get("id"))
	return call, block.Get("type").Str == "toolCall"
}

// Package hook answers an agent's hook: it reads the call, takes the wrap route or
// the after route, and records what happened. An agent's own package knows only
// the shape of its payloads and the meaning of its rules.
package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
)

// maxPayload is the largest hook call that is answered.
const maxPayload = 32 << 20

// Serve answers a hook call. Whatever goes wrong, it says nothing, and the agent
// goes on as it would without rtk.
func Serve(h host.Host, installed bool, in io.Reader, out io.Writer) {
	defer func() { _ = recover() }()
	data, err := io.ReadAll(io.LimitReader(in, maxPayload))
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	// Unlike gjson, encoding/json bounds the nesting.
	if err != nil || !json.Valid(data) || h.Unserved() != nil {
		return
	}
	binary := host.InstalledBinary(h.Name())
	reply := h.Answer(host.Hook{Payload: gjson.ParseBytes(data), Binary: binary, Installed: installed})
	if reply != nil {
		_, _ = out.Write(append(reply, '\n'))
	}
}

// A Call is a use of an agent's shell or of another of its tools, as a hook is told of it.
type Call struct {
	Agent, Session, ID string
	Dir, Line          string
	Snapshots          []string     // files in which the agent has listed its shell's functions and aliases
	Shell              decide.Shell // which runs Line
	tool               string       // set for a call of one of the agent's own tools: its label
}

// Read reads the payload that several agents share. It reports whether that is a call of the shell tool.
func Read(agent, tool string, p gjson.Result) (c Call, ok bool) {
	command := p.Get("tool_input.command")
	c = Call{
		Agent: agent, Session: p.Get("session_id").Str, ID: p.Get("tool_use_id").Str,
		Dir: p.Get("cwd").Str, Line: command.Str,
	}
	return c, p.Get("tool_name").Str == tool && command.Type == gjson.String
}

// IsEvent reports whether such a payload is of that event. One that names none is taken to be.
func IsEvent(p gjson.Result, event string) bool {
	return cmp.Or(p.Get("hook_event_name").Str, event) == event
}

// Offer returns the start of the call's journal event.
func (c Call) Offer(route meter.Route, commands []rewrite.Command) meter.Event {
	return meter.Event{
		Kind: meter.Offer, Route: route, Agent: c.Agent, Session: c.Session, Call: c.ID,
		Project: state.Project(c.Dir), Command: cmp.Or(c.tool, shrink.Principal(commands).Name),
		OwnTool: c.tool != "",
	}
}

// Pass records a call that rtk leaves alone.
func (c Call) Pass(route meter.Route, reason decide.Reason) {
	e := c.Offer(route, rewrite.Printers(c.Shell.AsPOSIX(c.Line)))
	e.Reason = reason.Offered(c.Line)
	meter.Record(e)
}

// RecordOverhead records text that rtk causes to be added to the call's conversation.
func (c Call) RecordOverhead(name, text string) {
	meter.Record(meter.Event{
		Kind: meter.Overhead, Agent: c.Agent, Session: c.Session, Project: state.Project(c.Dir), Command: name,
		Shown: []byte(text), BytesAfter: int64(len(text)),
	})
}

// Reply returns format with object in place of its %s, after setting one key of
// that object. Agents replace a tool's input or result whole, so all of it goes back.
func Reply(format, object, key, value string) []byte {
	updated, err := sjson.Set(object, key, value)
	if err != nil {
		return nil
	}
	return fmt.Appendf(nil, format, updated)
}

// RunInstead is the reply to PreToolUse that asks the agent to run line, and with allow set, to do so unasked.
func RunInstead(input gjson.Result, line string, allow bool) []byte {
	format := `{"hookSpecificOutput":{"hookEventName":"PreToolUse",`
	if allow {
		format += `"permissionDecision":"allow",`
	}
	return Reply(format+`"updatedInput":%s}}`, input.Raw, "command", line)
}

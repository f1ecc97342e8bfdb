package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
)

// maxPayload is the largest hook call that is answered.
const maxPayload = 32 << 20

// A Hook is one call of `rtk hook AGENT`.
type Hook struct {
	Payload   gjson.Result
	Binary    string
	Installed bool // rtk init wrote the hook
}

// Serve answers a hook call. Whatever goes wrong, it says nothing, and the agent
// goes on as it would without rtk.
func Serve(h Host, installed bool, in io.Reader, out io.Writer) {
	defer func() { _ = recover() }()
	data, err := io.ReadAll(io.LimitReader(in, maxPayload))
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	// Unlike gjson, encoding/json bounds the nesting.
	if err != nil || !json.Valid(data) {
		return
	}
	if reply := h.Answer(Hook{Payload: gjson.ParseBytes(data), Binary: Binary(), Installed: installed}); reply != nil {
		_, _ = out.Write(append(reply, '\n'))
	}
}

// Disabled reports the that rtk is off on every route: by its switch, or until its config file is mended.
func Disabled() bool { return os.Getenv("RTK_DISABLED") == "1" || config.Current().Fault != nil }

// A shellCall is a use of an agent's shell tool, as a hook is told of it.
type shellCall struct {
	agent, session, id string
	dir, line          string
}

// offer returns the start of the call's journal event.
func (c shellCall) offer(route meter.Route, commands []rewrite.Command) meter.Event {
	return meter.Event{
		Kind: meter.Offer, Route: route, Agent: c.agent, Session: c.session, Call: c.id,
		Project: state.Project(c.dir), Command: shrink.Main(commands).Name,
	}
}

// pass records a call that rtk leaves as it is.
func (c shellCall) pass(route meter.Route, reason string) {
	e := c.offer(route, rewrite.Printers(c.line))
	e.Reason = reason
	meter.Record(e)
}

// after takes the after route: it compresses the call's finished output and
// records it. job gives the host's limits. If changed is false, the host's own
// result should stand.
func (c shellCall) after(output io.Reader, job shrink.Job) (shown string, changed bool) {
	job.Commands = config.Current().Printers(c.line)
	if job.Commands == nil || Disabled() {
		c.pass(meter.After, "left-alone")
		return "", false
	}
	limit := job.Event.Limit
	job.Reshape, job.Event = true, c.offer(meter.After, job.Commands)
	job.Event.Limit, job.Dir = limit, c.dir
	shown, e, changed := shrink.Text(job, output)
	e.Rewritten = changed
	meter.Record(e)
	return shown, changed
}

// ownCallsMended returns line with only its own calls of rtk corrected: started
// as binary, and bypassed where another program reads them.
func ownCallsMended(line, binary string) string {
	if !strings.Contains(line, "rtk") {
		return line
	}
	return rewrite.Wrap(line, rewrite.Options{Binary: binary, Skip: func(rewrite.Command, []string) bool { return true }}).Line
}

// isRecall reports a line that is one `rtk recall` and nothing else.
func isRecall(line, binary string) bool {
	commands, _ := rewrite.Commands(line)
	if len(commands) != 1 {
		return false
	}
	c := commands[0]
	// An operator that is not part of a word is syntax: a redirect, a group, a background job.
	for _, operator := range strings.Split("<>&;(){}!#\n", "") {
		if strings.Count(line, operator) != strings.Count(strings.Join(c.Words, ""), operator) {
			return false
		}
	}
	return !c.Dynamic && !c.WritesFile && len(c.Assigns) == 0 && len(c.Words) > 1 &&
		(c.Words[0] == "rtk" || c.Words[0] == binary) && c.Words[1] == "recall"
}

// preToolUseReply asks Claude Code or Codex to run line. Both replace the tool's
// input rather than merge it, so all of it goes back.
func preToolUseReply(input gjson.Result, line, decision string) []byte {
	updated, err := sjson.Set(input.Raw, "command", line)
	if err != nil {
		return nil
	}
	if decision != "" {
		decision = `"permissionDecision":"` + decision + `",`
	}
	return []byte(`{"hookSpecificOutput":{"hookEventName":"PreToolUse",` + decision + `"updatedInput":` + updated + `}}`)
}

// bashCall reads the payload that Claude Code and Codex share.
func bashCall(agent string, p gjson.Result) (c shellCall, event string, ok bool) {
	command := p.Get("tool_input.command")
	c = shellCall{agent, p.Get("session_id").Str, p.Get("tool_use_id").Str, p.Get("cwd").Str, command.Str}
	return c, cmp.Or(p.Get("hook_event_name").Str, "PreToolUse"), p.Get("tool_name").Str == "Bash" && command.Type == gjson.String
}

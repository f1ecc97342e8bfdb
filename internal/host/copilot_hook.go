package host

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	clauderules "github.com/rtk/rtk/internal/host/claude/rules"
	copilotlog "github.com/rtk/rtk/internal/host/copilot/transcript"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/state"
)

// A copilotCall is a shell call in either of Copilot's payloads.
type copilotCall struct {
	shellCall
	input  gjson.Result
	native bool // the CLI's own payload, not the one that it shares with VS Code
}

func readCopilotCall(p gjson.Result) (c copilotCall, ok bool) {
	c.agent, c.dir, c.native = "copilot", p.Get("cwd").Str, p.Get("toolName").Exists()
	if c.native {
		c.session, c.id, c.input = p.Get("sessionId").Str, copilotlog.CallID(p), p.Get("toolArgs")
		ok = p.Get("toolName").Str == "bash"
	} else {
		c.session, c.id, c.input = p.Get("session_id").Str, cmp.Or(p.Get("tool_use_id").Str, copilotlog.CallID(p)), p.Get("tool_input")
		ok = slices.Contains([]string{"Bash", "bash", "runTerminalCommand", "run_in_terminal"}, p.Get("tool_name").Str)
	}
	if c.input.Type == gjson.String && gjson.Valid(c.input.Str) { // as older versions send it
		c.input = gjson.Parse(c.input.Str)
	}
	c.line = c.input.Get("command").Str
	return c, ok && c.input.IsObject() && c.line != ""
}

func (c copilotCall) inCLI() bool { return c.native || os.Getenv("COPILOT_CLI") != "" }

func (copilot) Answer(h Hook) []byte {
	call, ok := readCopilotCall(h.Payload)
	result, event := h.Payload.Get("toolResult"), h.Payload.Get("hook_event_name").Str
	switch {
	case !ok || !call.native && (h.Installed || event != "" && event != "PreToolUse"):
		return nil
	case h.Installed && result.Exists():
		return call.compress(result)
	case h.Installed:
		return call.mend(h.Binary)
	case result.Exists() || call.inCLI() && copilotHasAfterHook():
		return nil
	}
	return call.prefix(h.Binary)
}

// copilotAsClaude answers a project's Claude Code hook that Copilot CLI has
// called. That hook stands in only where Copilot has none of rtk's for itself.
func copilotAsClaude(h Hook) []byte {
	call, ok := readCopilotCall(h.Payload)
	// A Claude Code that was started from Copilot's shell sends no timestamp.
	if !ok || !h.Payload.Get("timestamp").Exists() || copilotHasAfterHook() ||
		slices.ContainsFunc(copilotFiles(call.dir), func(f copilotFile) bool { return f.has(upstream) }) {
		return nil
	}
	switch result := h.Payload.Get("tool_result"); {
	case result.Exists():
		return call.compress(gjson.Parse(`{"resultType":` + jsonString(result.Get("result_type").Str) +
			`,"textResultForLlm":` + jsonString(result.Get("text_result_for_llm").Str) + `}`))
	case h.Payload.Get("hook_event_name").Str != "PreToolUse":
		return nil
	case h.Installed:
		return call.mend(h.Binary)
	}
	if rules, err := clauderules.Load(clauderules.Dirs{Project: state.Project(call.dir)}); err == nil && rules.AfterHook {
		return nil
	}
	return call.prefix(h.Binary)
}

// runInstead asks Copilot to run line, and with allow set, to do so unasked.
func (c copilotCall) runInstead(line string, allow bool) []byte {
	decision := ""
	if allow {
		decision = "allow"
	}
	if !c.native {
		return preToolUseReply(c.input, line, decision)
	}
	args, err := sjson.Set(c.input.Raw, "command", line)
	switch {
	case err != nil:
		return nil
	case allow:
		return []byte(`{"permissionDecision":"allow","modifiedArgs":` + args + `}`)
	}
	return []byte(`{"modifiedArgs":` + args + `}`)
}

// mend changes only a model's own use of rtk. The call is counted once it has run.
func (c copilotCall) mend(binary string) []byte {
	if !strings.Contains(c.line, "rtk") || Disabled() {
		return nil
	}
	if isRecall(c.line, binary) {
		return c.runInstead(ownCallsMended(c.line, binary), true)
	}
	if line := ownCallsMended(c.line, resolvedIfAbsent(binary)); line != c.line {
		return c.runInstead(line, false)
	}
	return nil
}

// compress takes the after route, and keeps the line that gives the exit status.
func (c copilotCall) compress(result gjson.Result) []byte {
	text, status := copilotlog.Split(result.Get("textResultForLlm").Str)
	if status == "" { // it is still running
		c.pass(meter.After, "no-text")
		return nil
	}
	job := shrink.Job{Failed: !strings.HasSuffix(status, " code 0>"), Shows: copilotShows, Event: meter.Event{Limit: copilotLimit}}
	output := io.Reader(strings.NewReader(text))
	if path, previewed := copilotlog.Saved(text); previewed {
		whole, err := openRegular(path)
		if err != nil {
			c.pass(meter.After, "no-text")
			return nil
		}
		defer whole.Close()
		output, job.Limit = whole, copilotCut
	}
	shown, changed := c.after(output, job)
	if !changed {
		return nil
	}
	updated, err := sjson.Set(result.Raw, "textResultForLlm", strings.TrimSuffix(shown, "\n")+"\n"+status)
	if err != nil {
		return nil
	}
	return []byte(`{"modifiedResult":` + updated + `}`)
}

package copilot

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	clauderules "github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/host/copilot/transcript"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/state"
)

// A shellCall is a shell call in either of Copilot's payloads.
type shellCall struct {
	hook.Call
	input  gjson.Result
	native bool // the CLI's own payload, not the one that it shares with VS Code
}

func readCall(p gjson.Result) (c shellCall, ok bool) {
	c.Agent, c.Dir, c.native = "copilot", p.Get("cwd").Str, p.Get("toolName").Exists()
	if c.native {
		c.Session, c.ID, c.input = p.Get("sessionId").Str, transcript.CallID(p), p.Get("toolArgs")
		ok = p.Get("toolName").Str == "bash"
	} else {
		c.Session, c.input = p.Get("session_id").Str, p.Get("tool_input")
		c.ID = cmp.Or(p.Get("tool_use_id").Str, transcript.CallID(p))
		ok = slices.Contains([]string{"Bash", "bash", "runTerminalCommand", "run_in_terminal"}, p.Get("tool_name").Str)
	}
	if c.input.Type == gjson.String && gjson.Valid(c.input.Str) { // as older versions send it
		c.input = gjson.Parse(c.input.Str)
	}
	c.Line = c.input.Get("command").Str
	return c, ok && c.input.IsObject() && c.Line != ""
}

func (c shellCall) inCLI() bool { return c.native || os.Getenv("COPILOT_CLI") != "" }

func (agent) Answer(h host.Hook) []byte {
	call, ok := readCall(h.Payload)
	result := h.Payload.Get("toolResult")
	upstreamBefore := !h.Installed && hook.IsEvent(h.Payload, "PreToolUse")
	tool := h.Payload.Get("toolName").Str
	switch {
	case h.Installed && slices.Contains(transcript.OwnTools, tool):
		return call.compressTool(tool, result)
	case !ok || !call.native && !upstreamBefore:
		return nil
	case h.Installed && result.Exists():
		return call.compress(result)
	case h.Installed:
		return call.mend(h.Binary)
	case result.Exists() || call.inCLI() && hasAfterHook():
		return nil
	}
	return call.prefix(h.Binary)
}

// AnswerAsClaude answers a project's Claude Code hook that Copilot CLI has
// called. That hook stands in only where Copilot has none of rtk's for itself.
func AnswerAsClaude(h host.Hook) []byte {
	call, ok := readCall(h.Payload)
	// A Claude Code that was started from Copilot's shell sends no timestamp.
	if !ok || !h.Payload.Get("timestamp").Exists() || hasAfterHook() ||
		slices.ContainsFunc(hooksFiles(call.Dir), func(f hooksFile) bool { return f.has(setup.Upstream) }) {
		return nil
	}
	switch result := h.Payload.Get("tool_result"); {
	case result.Exists():
		return call.compress(gjson.Parse(`{"resultType":` + host.JSON(result.Get("result_type").Str) +
			`,"textResultForLlm":` + host.JSON(result.Get("text_result_for_llm").Str) + `}`))
	case h.Payload.Get("hook_event_name").Str != "PreToolUse":
		return nil
	case h.Installed:
		return call.mend(h.Binary)
	}
	settings, err := clauderules.Load(clauderules.Dirs{Project: state.Project(call.Dir)})
	if err == nil && settings.AfterHook {
		return nil
	}
	return call.prefix(h.Binary)
}

// runInstead asks Copilot to run line, and with allow set, to do so unasked.
func (c shellCall) runInstead(line string, allow bool) []byte {
	switch {
	case !c.native:
		return hook.RunInstead(c.input, line, allow)
	case allow:
		return hook.Reply(`{"permissionDecision":"allow","modifiedArgs":%s}`, c.input.Raw, "command", line)
	}
	return hook.Reply(`{"modifiedArgs":%s}`, c.input.Raw, "command", line)
}

// mend changes only a model's own use of rtk. The call is counted once it has run.
func (c shellCall) mend(binary string) []byte {
	if !strings.Contains(c.Line, "rtk") || decide.Off() {
		return nil
	}
	managed, err := managedRules(managedFile())
	if err != nil || managed.Restricted(c.Line) {
		return nil
	}
	if hook.IsRecall(c.Line, binary) {
		return c.runInstead(hook.Mended(c.Line, binary), true)
	}
	if line := hook.Mended(c.Line, hook.NameOr(binary)); line != c.Line {
		return c.runInstead(line, false)
	}
	return nil
}

// compress takes the after route, and keeps the line that gives the exit status.
func (c shellCall) compress(result gjson.Result) []byte {
	text, status := transcript.Split(result.Get("textResultForLlm").Str)
	if status == "" { // it is still running
		c.Pass(meter.After, decide.NoText)
		return nil
	}
	shown, changed := c.After(readResult(text, !strings.HasSuffix(status, " code 0>")))
	if !changed {
		return nil
	}
	return showInstead(result, shown, status)
}

// showInstead replaces a result's text. status, if there is one, becomes its last line.
func showInstead(result gjson.Result, shown, status string) []byte {
	if status != "" {
		shown = strings.TrimSuffix(shown, "\n") + "\n" + status
	}
	return hook.Reply(`{"modifiedResult":%s}`, result.Raw, "textResultForLlm", shown)
}

func readResult(text string, failed bool) hook.Result {
	limit := outputLimit()
	r := hook.Result{Text: text, Failed: failed, Window: window(limit)}
	if path, previewed := transcript.Saved(text); previewed { // the file is deleted when the session ends
		r.Preview, r.Window.CutTo = &hook.Preview{File: path}, min(cutTo, withMargin(limit))
	}
	return r
}

func (agent) Replay(c history.Call) host.Replay {
	if c.Tool != "" {
		t := toolOf(c.Tool, gjson.Parse(c.Input))
		result, _ := readToolResult(t, c.Output)
		result.Failed = c.Failed
		return hook.ReplayTool(t, result)
	}
	r := hook.ReplayAfter(c.Command, readResult(c.Output, c.Failed))
	if strings.HasSuffix(c.Output, ">") { // Copilot's note that the command is still running
		r.Job.Commands = nil
	}
	return r
}

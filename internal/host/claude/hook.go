package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/host/copilot"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
)

// The pipe form starts and ends with these.
const (
	pipeStart = "set -o pipefail; "
	pipeEnd   = " --agent claude"
)

// replaceOutput is the reply to PostToolUse, with %s for the tool's new response.
const replaceOutput = `{"hookSpecificOutput":{"hookEventName":"PostToolUse","updatedToolOutput":%s}}`

func (agent) Answer(h host.Hook) []byte {
	call, ok := hook.Read("claude", "Bash", h.Payload)
	tool := toolOf(h.Payload.Get("tool_name").Str, h.Payload.Get("tool_input"))
	inCopilot := os.Getenv("COPILOT_CLI") != ""
	finished := h.Payload.Get("hook_event_name").Str == "PostToolUse"
	switch {
	case inCopilot && copilot.Host.Unserved() != nil:
		return nil
	case inCopilot: // it runs a project's Claude Code hooks too, and has rules of its own
		return copilot.AnswerAsClaude(h)
	case tool.Name == powerShell && finished:
		call.Shell = decide.PowerShell
		return after(h.Payload.Get("tool_response"), call)
	case ok && hook.IsEvent(h.Payload, "PreToolUse"):
		return before(h, call)
	case ok && hook.IsEvent(h.Payload, "PostToolUse"):
		return after(h.Payload.Get("tool_response"), call)
	case tool.Kind != 0 && finished:
		return afterTool(tool, h.Payload.Get("tool_response"), call)
	}
	return nil
}

// before changes only a build or test, and a model's own use of rtk. Its reason for
// any other call stands only if the after hook, which sees no failure, gives none.
func before(h host.Hook, call hook.Call) []byte {
	input := h.Payload.Get("tool_input")
	state.NoteSandboxTemp()
	pass := func(reason decide.Reason) []byte {
		call.Pass(meter.After, reason)
		return nil
	}
	d := decide.On(decide.Call{Form: decide.Pipe, Line: call.Line})
	pipes := d.Reason == "" && !input.Get("run_in_background").Bool()
	// The pipe form cuts before it knows whether the command has failed. Under
	// a raised limit it would cut a success that the user wants whole.
	pipes = pipes && !limitIn(call.Dir).raised()
	if d.Reason == decide.Disabled {
		return pass(d.Reason)
	}
	if h.Installed && !pipes && !strings.Contains(call.Line, "rtk") {
		return pass(decide.NoResult)
	}
	policy, err := rules.Load(rules.Locate(call.Dir))
	if err != nil {
		return pass(decide.RulesUnreadable)
	}
	recalls := hook.IsRecall(call.Line, h.Binary)
	line, e := hook.Mended(call.Line, hook.NameOr(h.Binary)), call.Offer(meter.Wrap, nil)
	switch binary := host.ShellWord(h.Binary); {
	case recalls:
		line = hook.Mended(call.Line, h.Binary)
	case !h.Installed && !policy.AfterHook:
		return prefix(h, call, policy)
	case pipes && policy.Lists(pipefailRule) && policy.Lists(pipeRule(h.Binary)):
		line = pipeStart + d.Line + " 2>&1 | " + binary + " pipe --command " + host.ShellQuote(d.Line) + pipeEnd
	case line == call.Line:
		return pass(decide.NoResult)
	}
	if policy.Restricted(call.Line) || policy.Restricted(line) {
		return pass(decide.Rule)
	}
	if strings.HasPrefix(line, pipeStart) {
		e = call.Offer(meter.Pipe, d.Wrapped)
		e.Rewritten, e.Observable = true, true
		e = decide.Announced(e, d.Wrapped)
	}
	meter.Record(e)
	return hook.RunInstead(input, line, recalls)
}

// prefix serves the hook that upstream rtk installed. With no after hook, only a
// prefix can compress, and it needs an approval where the bare command had one.
// Rules given as launch flags cannot be seen from here.
func prefix(h host.Hook, call hook.Call, policy rules.Rules) []byte {
	opts := rewrite.Options{Binary: hook.NameOr(h.Binary)}
	if strings.Contains(filepath.ToSlash(call.Dir)+"/", "/.claude/worktrees/") {
		// There Claude Code refuses git behind any other program.
		opts.Skip = func(c rewrite.Command, _ []string) bool { return strings.HasPrefix(c.Name, "git ") }
	}
	r := call.Wrap(opts, func(r *hook.Rewrite) error {
		if policy.Restricted(r.Typed) || policy.Restricted(r.Line) {
			r.Withdraw(decide.Rule)
		}
		return nil
	})
	if !r.Changed() {
		return nil
	}
	return hook.RunInstead(h.Payload.Get("tool_input"), r.Line, policy.Judge(r.Typed).Verdict == rules.Allow)
}

// after compresses the output of a command that succeeded.
func after(response gjson.Result, call hook.Call) []byte {
	if strings.HasPrefix(call.Line, pipeStart) && strings.HasSuffix(call.Line, pipeEnd) {
		e := call.Offer(meter.Pipe, nil)
		e.Succeeded = true
		meter.Record(e)
		return nil
	}
	stdout := response.Get("stdout")
	if response.Get("backgroundTaskId").Exists() {
		call.Pass(meter.After, decide.Background)
		return nil
	}
	if stdout.Type != gjson.String || response.Get("isImage").Bool() {
		call.Pass(meter.After, decide.NoText)
		return nil
	}
	var preview *hook.Preview
	if path := response.Get("persistedOutputPath"); path.Exists() {
		preview = &hook.Preview{File: path.Str}
	}
	shown, changed := call.After(limitIn(call.Dir).result(stdout.Str, preview))
	if !changed {
		return nil
	}
	// With these, Claude Code would show the result inside its "too large" wrapper.
	rest, _ := sjson.Delete(response.Raw, "persistedOutputPath") // it fails only on a bad key
	rest, _ = sjson.Delete(rest, "persistedOutputSize")
	return hook.Reply(replaceOutput, rest, "stdout", shown)
}

func (agent) Replay(c history.Call) host.Replay {
	if c.Tool != "" {
		return replayTool(c)
	}
	asPipe := decide.Call{Form: decide.Pipe, Line: c.Command, Shell: decide.Shell(c.Shell), Replayed: true}
	pipes := decide.On(asPipe).Reason == ""
	r := usualLimit.result(c.Output, previewIn(c)) // the settings of that day are not known
	pipes = pipes && !limit(r.Window.Limit).raised()
	if !pipes && c.Failed { // no hook can replace a failure
		return host.Replay{Job: shrink.Job{Reader: shrink.Reader{Window: r.Window}}}
	}
	if !pipes {
		return hook.ReplayCall(c, r)
	}
	if c.Failed {
		_, r.Text, _ = strings.Cut(r.Text, "\n") // "Exit code N"
	}
	r.Text += "\n" // Claude Code trims what it shows
	r.Window.CutTo = usualLimit.cutTo()
	replay := hook.ReplayAfter(c.Command, r)
	replay.Job.Route = meter.Pipe
	return replay
}

// previewIn returns nil if a recorded output is whole.
func previewIn(c history.Call) *hook.Preview {
	switch {
	case c.Failed && len(c.Output) >= failureSize && strings.Contains(c.Output, " characters truncated] ..."):
		return &hook.Preview{}
	case strings.HasPrefix(c.Output, "<persisted-output>"):
		_, rest, _ := strings.Cut(c.Output, " saved to: ")
		path, _, _ := strings.Cut(rest, "\n")
		return &hook.Preview{File: path, Folder: cmp.Or(userDir(), ".")}
	}
	return nil
}

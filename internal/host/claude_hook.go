package host

import (
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/rtk/rtk/internal/config"
	clauderules "github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// The pipe form starts and ends with these.
const (
	pipeStart = "set -o pipefail; "
	pipeEnd   = " --agent claude"
)

func (claude) Answer(h Hook) []byte {
	call, event, ok := bashCall("claude", h.Payload)
	// Copilot runs a project's Claude Code hooks too, and has rules of its own.
	if os.Getenv("COPILOT_CLI") != "" {
		return copilotAsClaude(h)
	}
	if !ok {
		return nil
	}
	switch event {
	case "PreToolUse":
		return claudeBefore(h, call)
	case "PostToolUse":
		return claudeAfter(h.Payload.Get("tool_response"), call)
	}
	return nil
}

// claudeBefore changes only a build or test, and a model's own use of rtk.
func claudeBefore(h Hook, call shellCall) []byte {
	input := h.Payload.Get("tool_input")
	command, bare, pipes := config.Current().Rewrite("").Job(call.line)
	pipes = pipes && !input.Get("run_in_background").Bool()
	if h.Installed && !pipes && !strings.Contains(call.line, "rtk") || Disabled() {
		call.pass(meter.After, "")
		return nil
	}
	rules, err := clauderules.Load(clauderules.Locate(call.dir))
	if err != nil {
		call.pass(meter.After, "rules-unreadable")
		return nil
	}
	if !h.Installed && !rules.AfterHook && !isRecall(call.line, h.Binary) {
		return claudePrefix(h, call, rules)
	}
	line, decision := ownCallsMended(call.line, resolvedIfAbsent(h.Binary)), ""
	switch {
	case isRecall(call.line, h.Binary):
		line, decision = ownCallsMended(call.line, h.Binary), "allow"
	case pipes && rules.Lists(pipefailRule) && rules.Lists(pipeRule(h.Binary)):
		line = pipeStart + bare + " 2>&1 | " + shellQuote(h.Binary) + " pipe --command " + shellQuote(bare) + pipeEnd
	case line == call.line:
		call.pass(meter.After, "")
		return nil
	}
	if restricted(rules, call.line) || restricted(rules, line) {
		call.pass(meter.After, "rule")
		return nil
	}
	e := call.offer(meter.Wrap, nil)
	if strings.HasPrefix(line, pipeStart) {
		e = call.offer(meter.Pipe, []rewrite.Command{command})
		e.Rewritten, e.Observable = true, true
	}
	meter.Record(e)
	return preToolUseReply(input, line, decision)
}

func restricted(rules clauderules.Rules, line string) bool {
	verdict := rules.Judge(line).Verdict
	return verdict == clauderules.Deny || verdict == clauderules.Ask || rules.Unsandboxed(line)
}

// resolvedIfAbsent keeps the name rtk where it works, since the user's rules may spell it so.
func resolvedIfAbsent(binary string) string {
	if _, err := exec.LookPath("rtk"); err == nil {
		return "rtk"
	}
	return binary
}

// claudeAfter compresses the output of a command that succeeded.
func claudeAfter(response gjson.Result, call shellCall) []byte {
	if strings.HasPrefix(call.line, pipeStart) && strings.HasSuffix(call.line, pipeEnd) {
		e := call.offer(meter.Pipe, nil)
		e.Succeeded = true
		meter.Record(e)
		return nil
	}
	stdout := response.Get("stdout")
	if stdout.Type != gjson.String || response.Get("isImage").Bool() || response.Get("backgroundTaskId").Exists() {
		call.pass(meter.After, "no-text")
		return nil
	}
	job := shrink.Job{Shows: claudeShows, Event: meter.Event{Limit: claudeLimit}}
	output := io.Reader(strings.NewReader(stdout.Str))
	if path := response.Get("persistedOutputPath"); path.Exists() {
		whole, err := openRegular(path.Str)
		if err != nil {
			call.pass(meter.After, "no-text")
			return nil
		}
		defer whole.Close()
		output, job.Limit = whole, claudeCut
	}
	shown, changed := call.after(output, job)
	if !changed {
		return nil
	}
	updated, err := sjson.Set(response.Raw, "stdout", shown)
	// With these, Claude Code would show the result inside its "too large" wrapper.
	for _, key := range []string{"persistedOutputPath", "persistedOutputSize"} {
		if err == nil {
			updated, err = sjson.Delete(updated, key)
		}
	}
	if err != nil {
		return nil
	}
	return []byte(`{"hookSpecificOutput":{"hookEventName":"PostToolUse","updatedToolOutput":` + updated + `}}`)
}

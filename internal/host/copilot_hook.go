package host

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/host/clauderules"
	"github.com/rtk/rtk/internal/host/copilotlog"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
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
		event := p.Get("hook_event_name").Str
		c.session, c.id, c.input = p.Get("session_id").Str, p.Get("tool_use_id").Str, p.Get("tool_input")
		ok = (event == "" || event == "PreToolUse") &&
			slices.Contains([]string{"Bash", "bash", "runTerminalCommand", "run_in_terminal"}, p.Get("tool_name").Str)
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
	result := h.Payload.Get("toolResult")
	switch {
	case !ok || h.Installed && !call.native:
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
	job := shrink.Job{Shows: copilotShows, Event: meter.Event{Limit: copilotLimit}}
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

// prefix answers upstream's hook, which fires only before a call. Copilot's own
// deny rules are launch flags, which no hook sees. Upstream's users keep theirs
// in Claude Code's settings, so those hold a line back, but approve none.
func (c copilotCall) prefix(binary string) []byte {
	if Disabled() {
		c.pass(meter.Wrap, "disabled")
		return nil
	}
	rules, err := clauderules.Load(clauderules.Locate(c.dir))
	if err != nil {
		c.pass(meter.Wrap, "rules-unreadable")
		return nil
	}
	if restricted(rules, c.line) {
		c.pass(meter.Wrap, "rule")
		return nil
	}
	result := rewrite.Wrap(c.line, config.Current().Rewrite(resolvedIfAbsent(binary)))
	if len(result.Wrapped) == 0 {
		c.pass(meter.Wrap, "not-in-table")
		return c.mend(binary)
	}
	e := c.offer(meter.Wrap, result.Wrapped)
	// In VS Code's terminal, a run does not know its agent.
	e.Rewritten, e.Observable = true, c.inCLI()
	meter.Record(e)
	return c.runInstead(result.Line, c.inCLI() && copilotApproves(copilotApprovals(c.dir), c.line))
}

// copilotApprovals returns the commands that the user has told Copilot CLI always to allow in a project.
func copilotApprovals(dir string) (commands []string) {
	location := copilotSetting("permissions-config.json", "locations").Map()[state.Project(dir)]
	for _, approval := range elements(location.Get("tool_approvals")) {
		if approval.Get("kind").Str == "commands" {
			for _, command := range elements(approval.Get("commandIdentifiers")) {
				commands = append(commands, command.Str)
			}
		}
	}
	return commands
}

// copilotApproves reports whether approvals cover all of line. Copilot asks
// separately about redirects, URLs and paths outside the project.
func copilotApproves(approvals []string, line string) bool {
	commands, _ := rewrite.Commands(line)
	reachesOut := func(word string) bool {
		return strings.HasPrefix(word, "/") || strings.Contains(word, "=/") || strings.Contains(word, "://") ||
			strings.HasPrefix(word, "-") && strings.Contains(word, "/") || slices.Contains(strings.Split(strings.ReplaceAll(word, "=", "/"), "/"), "..")
	}
	return len(commands) > 0 && !strings.ContainsAny(line, "<>$`~(){}") && !slices.ContainsFunc(commands, func(c rewrite.Simple) bool {
		if c.Dynamic || len(c.Assigns) > 0 || len(c.Words) == 0 || slices.ContainsFunc(c.Words, reachesOut) {
			return true
		}
		name := c.Words[0]
		if (name == "git" || name == "gh") && len(c.Words) > 1 {
			name += " " + c.Words[1]
		}
		return !slices.Contains(approvals, name)
	})
}

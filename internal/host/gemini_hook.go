package host

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/rtk/rtk/internal/filters"
	codexrules "github.com/rtk/rtk/internal/host/codex/rules"
	geminirules "github.com/rtk/rtk/internal/host/gemini/rules"
	geminilog "github.com/rtk/rtk/internal/host/gemini/transcript"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
)

func (gemini) Answer(h Hook) []byte {
	p, input := h.Payload, h.Payload.Get("tool_input")
	if event := p.Get("hook_event_name").Str; event != "" && event != "BeforeTool" ||
		p.Get("tool_name").Str != geminirules.ShellTool || input.Get("command").Type != gjson.String {
		return nil
	}
	call := shellCall{agent: "gemini", session: p.Get("session_id").Str, dir: p.Get("cwd").Str, line: input.Get("command").Str}
	result, reason := geminiRewrite(h, call, input)
	if len(result.Wrapped) == 0 {
		call.pass(meter.Wrap, reason)
	} else {
		e := call.offer(meter.Wrap, result.Wrapped)
		e.Rewritten, e.Observable = true, true
		meter.Record(e)
	}
	// The reply replaces the tool's input, so all of it goes back.
	updated, err := sjson.Set(input.Raw, "command", result.Line)
	if result.Line == call.line || err != nil {
		return nil
	}
	meter.Record(meter.Event{
		Kind: meter.Overhead, Agent: call.agent, Session: call.session, Project: state.Project(call.dir), Command: "hook notice",
		Shown: []byte(geminilog.Notice), BytesAfter: int64(len(geminilog.Notice)),
	})
	return []byte(`{"hookSpecificOutput":{"hookEventName":"BeforeTool","tool_input":` + updated + `}}`)
}

// geminiRewrite returns the line to run and, if nothing in it is wrapped, why.
func geminiRewrite(h Hook, call shellCall, input gjson.Result) (result rewrite.Result, reason string) {
	typed := rewrite.Result{Line: call.line}
	if Disabled() {
		return typed, "disabled"
	}
	result, reason = rewrite.Wrap(call.line, filters.Rewrite(h.Binary, call.dir)), "not-in-table"
	switch {
	case len(result.Wrapped) == 0:
	case input.Get("is_background").Bool():
		result.Wrapped, reason = nil, "background"
	case !outweighsNotice(result.Wrapped):
		result.Wrapped, reason = nil, "too-small"
	}
	if len(result.Wrapped) == 0 && !strings.Contains(call.line, "rtk") && !strings.Contains(call.line, h.Binary) {
		return typed, reason
	}
	launch, err := geminirules.FindLaunch()
	if err != nil && h.Installed {
		return typed, "rules-unreadable"
	}
	policy, err := geminirules.Load(geminirules.Locate(call.dir), launch)
	if err != nil {
		return typed, "rules-unreadable"
	}
	args, _ := input.Value().(map[string]any)
	// The model's own rtk must hide nothing from the rules.
	mended := ownCallsMended(call.line, h.Binary)
	if bare := codexrules.WithoutRTK(call.line, h.Binary); bare != call.line && policy.Hides(args, bare, mended) {
		return rewrite.Result{Line: bare}, "rule"
	}
	if len(result.Wrapped) > 0 {
		if policy.Keeps(args, call.line, result.Line) {
			return result, ""
		}
		reason = "rule"
	}
	if policy.Hides(args, call.line, mended) || policy.Loses(args, call.line, mended) {
		mended = ownCallsMended(call.line, "rtk") // the user's rules spell it so
	}
	return rewrite.Result{Line: mended}, reason
}

// outweighsNotice reports whether wrapping can save more than Gemini's notice costs.
func outweighsNotice(wrapped []rewrite.Command) bool {
	const fewLines = 2
	return slices.ContainsFunc(wrapped, func(c rewrite.Command) bool {
		has := func(flags ...string) bool {
			return slices.ContainsFunc(c.Args, func(arg string) bool { return slices.Contains(flags, arg) })
		}
		program, _, _ := strings.Cut(c.Name, " ")
		silent := c.Name == "git add" && !has("-v", "--verbose", "-n", "--dry-run") ||
			slices.Contains([]string{"git", "grep", "rg"}, program) && c.Name != "git commit" && has("-q", "--quiet")
		return !silent && (c.MaxLines == 0 || c.MaxLines > fewLines)
	})
}

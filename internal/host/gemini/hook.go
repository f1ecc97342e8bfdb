package gemini

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/gemini/rules"
	"github.com/rtk/rtk/internal/host/gemini/transcript"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/rewrite"
)

func (agent) Answer(h host.Hook) []byte {
	call, ok := hook.Read("gemini", rules.ShellTool, h.Payload)
	if !ok || !hook.IsEvent(h.Payload, "BeforeTool") {
		return nil
	}
	r := call.Wrap(rewrite.Options{Binary: h.Binary}, func(r *hook.Rewrite) error { return review(h, call.Dir, r) })
	if !r.Changed() {
		return nil
	}
	call.RecordOverhead("hook notice", transcript.Notice)
	const format = `{"hookSpecificOutput":{"hookEventName":"BeforeTool","tool_input":%s}}`
	return hook.Reply(format, h.Payload.Get("tool_input").Raw, "command", r.Line)
}

// review withdraws a rewrite that would not pay, or would change what Gemini allows or asks.
func review(h host.Hook, dir string, r *hook.Rewrite) error {
	input := h.Payload.Get("tool_input")
	switch {
	case len(r.Wrapped) == 0:
	case input.Get("is_background").Bool():
		r.Withdraw(decide.Background)
	case !outweighsNotice(r.Wrapped):
		r.Withdraw(decide.TooSmall)
	}
	if !r.InvolvesRTK() {
		return nil
	}
	launch, err := rules.FindLaunch()
	if err != nil && h.Installed {
		return err
	}
	policy, err := rules.Load(rules.Locate(dir), launch)
	if err != nil {
		return err
	}
	args, _ := input.Value().(map[string]any)
	mended, bare := hook.Mended(r.Typed, h.Binary), hook.WithoutRTK(r.Typed, h.Binary)
	if bare != r.Typed && policy.Hides(args, bare, mended) { // the model's own rtk must hide nothing from the rules
		r.Withdraw(decide.Rule)
		r.Line = bare
		return nil
	}
	if len(r.Wrapped) > 0 {
		if policy.Keeps(args, r.Typed, r.Line) {
			return nil
		}
		r.Withdraw(decide.Rule)
	}
	r.Line = mended
	if policy.Hides(args, r.Typed, mended) || policy.Loses(args, r.Typed, mended) {
		r.Line = hook.Mended(r.Typed, "rtk") // the user's rules spell it so
	}
	return nil
}

func (agent) Replay(c history.Call) host.Replay {
	r := hook.Result{Text: c.Output + "\n", Window: window(c.Dir)}
	if strings.HasPrefix(c.Output, transcript.TooLarge) {
		const largestFile = 16 << 20
		first, _, _ := strings.Cut(c.Output, "\n")
		_, path, _ := strings.Cut(first, "For full output see: ")
		folder, sandboxed := rules.Locate("").Runtime()
		if host.Inside(sandboxed, path) {
			folder = sandboxed
		}
		r.Preview = &hook.Preview{File: path, Folder: cmp.Or(folder, "."), MaxBytes: largestFile}
		r.Preview.Extract = func(whole string) (string, bool) {
			printed, _ := transcript.Unwrap(whole)
			return printed + "\n", true
		}
	}
	replay := hook.ReplayWrap(c.Command, r, outweighsNotice)
	if replay.Job.Commands != nil {
		replay.Notice = transcript.Notice
	}
	return replay
}

// outweighsNotice reports whether wrapping can save more than Gemini's notice costs.
func outweighsNotice(wrapped []rewrite.Command) bool {
	const fewLines = 2
	return slices.ContainsFunc(wrapped, func(c rewrite.Command) bool {
		has := func(flags ...string) bool {
			return slices.ContainsFunc(c.Args, func(arg string) bool { return slices.Contains(flags, arg) })
		}
		program, _, _ := strings.Cut(c.Name, " ")
		silentAdd := c.Name == "git add" && !has("-v", "--verbose", "-n", "--dry-run")
		obeysQuiet := slices.Contains([]string{"git", "grep", "rg"}, program) && c.Name != "git commit"
		silent := silentAdd || obeysQuiet && has("-q", "--quiet")
		return !silent && (c.MaxLines == 0 || c.MaxLines > fewLines)
	})
}

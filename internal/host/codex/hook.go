package codex

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/codex/rules"
	"github.com/rtk/rtk/internal/host/codex/transcript"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
)

func (agent) Answer(h host.Hook) []byte {
	call, ok := hook.Read("codex", "Bash", h.Payload)
	if !ok || !hook.IsEvent(h.Payload, "PreToolUse") {
		return nil
	}
	call.Snapshots, _ = filepath.Glob(filepath.Join(userDir(), "shell_snapshots", call.Session+".*sh"))
	r := call.Wrap(rewrite.Options{Binary: h.Binary}, func(r *hook.Rewrite) error { return review(h, call, r) })
	if !r.Changed() {
		return nil
	}
	// Codex takes no rewrite without the word "allow", and grants nothing for it.
	return hook.RunInstead(h.Payload.Get("tool_input"), r.Line, true)
}

// review withdraws a rewrite that would change what Codex allows or asks.
func review(h host.Hook, call hook.Call, r *hook.Rewrite) error {
	file := h.Payload.Get("transcript_path")
	turn := transcript.Current(file.Str, call.ID)
	// A call may name any folder, but the rules are those of the session's, where the hook runs.
	policy, err := rules.Load(rules.Locate(".", turn.Dir, call.Dir))
	if err != nil {
		return err
	}
	if line, ruled := policy.Keep(r.Typed, r.Line, h.Binary); ruled {
		r.Withdraw(decide.Rule)
		r.Line = line
	}
	if len(r.Wrapped) == 0 {
		return nil
	}
	r.Unobserved = turn.ReadOnly || file.Raw == "null" // a session that keeps no file may be read-only too
	if turn.Confined {
		state.NoteTemp(commandsTemp(turn.Dir))
	}
	if turn.Escalated || turn.Approval == "untrusted" {
		// The user is about to be asked. "Always allow" would save the wrapped
		// line in place of the prefix that the model proposes.
		r.Withdraw(decide.Approval)
		r.Line = hook.Mended(r.Typed, h.Binary)
	}
	return nil
}

func (agent) Replay(c history.Call) host.Replay {
	const mostRecorded = 64<<10 - 256 // about the most bytes of one output that Codex records
	turn := transcript.Turn{Model: c.Model, MaxTokens: c.MaxTokens}
	r := hook.Result{Text: c.Output, Window: window(turn, replayedTokens(c.Dir))}
	if len(c.Output) >= mostRecorded || strings.Contains(c.Output, " tokens truncated…") {
		r.Preview = &hook.Preview{}
	}
	return hook.ReplayWrap(c.Command, r, nil)
}

var tokensByDir sync.Map

// replayedTokens is [configuredTokens], read once for all the calls that a history has in dir.
func replayedTokens(dir string) int {
	tokens, known := tokensByDir.Load(dir)
	if !known {
		tokens = configuredTokens(dir)
		tokensByDir.Store(dir, tokens)
	}
	return tokens.(int)
}

// What Codex shows of a command's output.
const (
	tokenBytes   = 4      // its own estimate of a token
	usualTokens  = 10_000 // to the models that it knows
	othersTokens = 2_500
	mostTokens   = 1 << 20
	smallestCut  = 2_000 // bytes; less has no room for an error and a notice
)

func (agent) Caller() (host.Caller, bool) {
	thread := os.Getenv("CODEX_THREAD_ID")
	if thread == "" {
		return host.Caller{}, false
	}
	turn := transcript.Current(transcript.Locate(userDir(), thread), os.Getenv("CODEX_TOOL_CALL_ID"))
	session := cmp.Or(os.Getenv("CODEX_SESSION_ID"), thread)
	shown := window(turn, configuredTokens(turn.Dir))
	return host.Caller{Reader: shrink.Reader{Agent: "codex", Session: session, Window: shown}}, true
}

func window(turn transcript.Turn, configured int) shrink.Window {
	shown := shownTokens(turn, configured) * tokenBytes
	// A script prints words of its own beside the output, and Codex counts bytes.
	limit := max(shown-shown/20, smallestCut)
	return shrink.Window{Limit: limit, ShownWithoutRTK: func(int64, bool) int { return shown }}
}

func shownTokens(turn transcript.Turn, configured int) int {
	tokens := usualTokens
	hostedGPT := strings.HasPrefix(turn.Model, "gpt-") && !strings.HasPrefix(turn.Model, "gpt-oss")
	if turn.Model != "" && !hostedGPT && !strings.Contains(turn.Model, "codex") {
		tokens = othersTokens
	}
	if configured > 0 {
		tokens = min(configured, mostTokens)
	}
	if turn.MaxTokens > 0 {
		return min(tokens, turn.MaxTokens)
	}
	return tokens
}

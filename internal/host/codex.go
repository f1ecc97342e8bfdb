package host

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	codexrules "github.com/rtk/rtk/internal/host/codex/rules"
	codexlog "github.com/rtk/rtk/internal/host/codex/transcript"
	"github.com/rtk/rtk/internal/meter"
)

// codex is OpenAI's Codex CLI. It takes the wrap route, since its hooks cannot
// replace an output.
type codex struct{}

func (codex) Name() string  { return "codex" }
func (codex) Title() string { return "Codex" }

func codexDir() string { return configDir("CODEX_HOME", ".codex") }

func (codex) Detected() bool { return present(codexDir(), "codex") }

func codexFile(dir, project string) hookFile {
	f := hookFile{agent: "codex", project: project, tool: "Bash", events: []string{"PreToolUse"}}
	if dir != "" {
		f.path = filepath.Join(dir, "hooks.json")
	}
	return f
}

func codexEdit(s Setup) (*settingsEdit, error) {
	if !s.Global {
		return nil, ErrNoLocal
	}
	return codexFile(codexDir(), "").edit()
}

const codexTrustStep = "Start Codex, type /hooks and trust rtk's hook."

// Install leaves the trust to the user: asking for it is Codex's safeguard
// against programs that write hooks.
func (codex) Install(s Setup) (Plan, error) {
	e, err := codexEdit(s)
	if err != nil {
		return Plan{}, err
	}
	e.install(s.Binary)
	e.Notes = slices.Insert(e.Notes, 0, "One hook for Bash.")
	if plan, err := e.plan(); err != nil || len(plan.Changes) > 0 {
		plan.Next = append(plan.Next, codexTrustStep+" Until then Codex skips it.")
		return plan, err
	}
	return e.Plan, nil
}

func (codex) Uninstall(s Setup) (Plan, error) {
	e, err := codexEdit(s)
	if err != nil {
		return Plan{}, err
	}
	entries := e.entries(e.doc)
	if i := slices.IndexFunc(entries, func(h hookEntry) bool { return h.owner == ours }); i >= 0 && (i < len(entries)-1 || len(e.receipt.Replaced) > 0) {
		e.Next = append(e.Next, "Look at /hooks in Codex: a hook that has moved up or been restored must be trusted again.")
	}
	e.uninstall()
	return e.plan()
}

func (codex) Answer(h Hook) []byte {
	call, event, ok := bashCall("codex", h.Payload)
	if !ok || event != "PreToolUse" {
		return nil
	}
	if Disabled() {
		call.pass(meter.Wrap, "disabled")
		return nil
	}
	// A call may name any folder, but the rules are those of the session's, where the hook runs.
	rules, err := codexrules.Load(codexrules.Locate(".", call.dir))
	if err != nil {
		call.pass(meter.Wrap, "rules-unreadable")
		return nil
	}
	transcript := h.Payload.Get("transcript_path")
	result, rule := rules.Rewrite(call.line, h.Binary, true)
	reason, turn := "not-in-table", codexlog.Turn{}
	if rule != nil {
		reason = "rule"
	} else if len(result.Wrapped) > 0 {
		// The user is about to be asked. "Always allow" would save the wrapped
		// line in place of the prefix that the model proposes.
		if turn = codexlog.Current(transcript.Str, call.id); turn.Escalated || turn.Approval == "untrusted" {
			result, _ = rules.Rewrite(call.line, h.Binary, false)
			reason = "approval"
		}
	}
	if len(result.Wrapped) == 0 {
		call.pass(meter.Wrap, reason)
	} else {
		e := call.offer(meter.Wrap, result.Wrapped)
		// A session that keeps no file may be read-only too.
		e.Rewritten, e.Observable = true, !turn.ReadOnly && transcript.Raw != "null"
		meter.Record(e)
	}
	if result.Line == call.line {
		return nil
	}
	// Codex takes no rewrite without this word, and grants nothing for it.
	return preToolUseReply(h.Payload.Get("tool_input"), result.Line, "allow")
}

// What Codex shows of a command's output.
const (
	codexTokenBytes   = 4      // its own estimate of a token
	codexTokens       = 10_000 // to the models that it knows
	codexOthersTokens = 2_500
	codexSmallestCut  = 2_000 // bytes; less has no room for an error and a notice
)

func (codex) Caller() (Caller, bool) {
	thread := os.Getenv("CODEX_THREAD_ID")
	if thread == "" {
		return Caller{}, false
	}
	caller := codexCaller(codexlog.Current(codexlog.Locate(codexDir(), thread), os.Getenv("CODEX_TOOL_CALL_ID")))
	caller.Session = cmp.Or(os.Getenv("CODEX_SESSION_ID"), thread)
	return caller, true
}

func codexCaller(turn codexlog.Turn) Caller {
	shown := codexShownTokens(turn) * codexTokenBytes
	// A script prints words of its own beside the output, and Codex counts bytes.
	return Caller{Agent: "codex", Limit: max(shown-shown/20, codexSmallestCut), Shows: func(int64, bool) int { return shown }}
}

func codexShownTokens(turn codexlog.Turn) int {
	tokens := codexTokens
	if turn.Model != "" && !strings.Contains(turn.Model, "codex") && (!strings.HasPrefix(turn.Model, "gpt-") || strings.HasPrefix(turn.Model, "gpt-oss")) {
		tokens = codexOthersTokens
	}
	// Most users have no such setting, and are spared the parsing.
	if data, _ := codexrules.ReadFile(filepath.Join(codexDir(), "config.toml")); bytes.Contains(data, []byte("tool_output_token_limit")) {
		var config codexConfig
		if codexrules.DecodeTOML(data, &config) == nil && config.OutputTokens > 0 {
			tokens = min(config.OutputTokens, 1<<20)
		}
	}
	if turn.MaxTokens > 0 {
		return min(tokens, turn.MaxTokens)
	}
	return tokens
}

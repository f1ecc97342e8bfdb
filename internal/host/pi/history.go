package pi

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host/tsplugin"
	"github.com/rtk/rtk/internal/host/tsplugin/transcript"
)

func (agent) History() history.Log {
	usual := resolve(setting("sessionDir").Str, filepath.Join(userDir(), "sessions"))
	dir := resolve(readJSON(projectHome, "settings.json").Get("sessionDir").Str, usual)
	if named := os.Getenv("PI_CODING_AGENT_SESSION_DIR"); named != "" {
		dir = resolve(named, dir)
		usual = dir
	}
	files := history.FindIn([]string{dir, usual}, ".jsonl")
	return history.Log{Where: dir, Files: files, Calls: readCalls, Conversations: readConversations}
}

// readHeader returns a transcript's first row, which a read of its tail would miss.
func readHeader(f history.File) (header gjson.Result) {
	const headerSize = 16 << 10
	f.Size, f.Tail = min(f.Size, headerSize), 0
	_, _ = history.Rows(f, []string{`"session"`}, func(row gjson.Result) { // the caller's own read reports errors
		if row.Get("type").Str == "session" {
			header = row
		}
	})
	return header
}

var format = transcript.Format{Shell: "bash", PowerShell: powerShellTool, Serves: serves, Finish: finish}

func serves(tool string) bool { return tsplugin.Searches(tool) || strings.HasPrefix(tool, "mcp__") }

func finish(call history.Call, message gjson.Result) history.Call {
	r := tsplugin.Result{Text: call.Output}
	if call.Tool == "" {
		r = readResult(r.Text)
	}
	call.Output, call.Failed = r.Text, message.Get("isError").Bool()
	if call.Failed && r.Status == "" {
		call.Outcome = history.Refused // an extension blocked it, it never started, or rtk was not asked
	}
	return call
}

func readCalls(f history.File, visit func(history.Call)) (int, error) {
	calls := format.Calls(readHeader(f), visit)
	defer calls.End()
	return history.Rows(f, []string{`"toolCall"`, `"toolCallId"`}, calls.Read)
}

func readConversations(f history.File, visit func(history.Event)) (int, error) {
	return history.Rows(f, nil, format.Conversation(readHeader(f), recordsLoadout(f), visit))
}

// recordsLoadout reports whether a system message precedes the first reply. Older versions of Pi write none.
func recordsLoadout(f history.File) bool {
	const headSize = 2 << 20
	f.Size, f.Tail = min(f.Size, headSize), 0
	var first string
	// The caller's own read reports errors.
	_, _ = history.Rows(f, []string{`"system"`, `"assistant"`}, func(row gjson.Result) {
		role := row.Get("message.role").Str
		if first == "" && (role == "system" || role == "assistant") {
			first = role
		}
	})
	return first == "system"
}

package claude

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host/claude/transcript"
)

func (agent) History() history.Log {
	dir := filepath.Join(userDir(), "projects")
	return history.Log{
		Where: dir, Files: history.Find(dir, ".jsonl"),
		Calls: readCalls, Conversations: transcript.Conversations, Advice: advice(),
	}
}

func readCalls(f history.File, visit func(history.Call)) (int, error) {
	open := map[string]history.Call{}
	skipped, err := history.Rows(f, []string{`"tool_use"`, `"tool_result"`}, func(row gjson.Result) {
		for _, block := range history.Elements(row.Get("message.content")) {
			if id := block.Get("tool_use_id").Str; id != "" {
				if call, ok := open[id]; ok {
					delete(open, id)
					visit(withResult(call, row, block))
				}
			} else if block.Get("name").Str == "Bash" {
				id := history.Keep(block.Get("id"))
				open[id] = history.Call{
					ID: id, Session: history.Keep(row.Get("sessionId")), Time: row.Get("timestamp").Time(),
					Dir: history.Keep(row.Get("cwd")), Command: history.Keep(block.Get("input.command")),
				}
			}
		}
	})
	for _, call := range open {
		visit(call)
	}
	return skipped, err
}

func withResult(call history.Call, row, result gjson.Result) history.Call {
	call.Output, call.Failed = history.Text(result.Get("content")), result.Get("is_error").Bool()
	switch {
	case call.Failed && !strings.HasPrefix(call.Output, "Exit code "):
		call.Outcome = history.Refused
	case strings.Contains(row.Raw, `"executedInput":`): // in a string, the quotes would be escaped
		call.Outcome = history.Ran // some hook changed it
	default:
		call.Outcome = history.AsTyped
	}
	return call
}

package transcript

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

// Conversations visits the events of a session and its subagents.
func Conversations(f history.File, visit func(history.Event)) (skipped int, err error) {
	threads := map[string]*thread{}
	words := []string{
		`.message"`, `"session.usage_record"`, `"tool.execution_complete"`, `"session.compaction_complete"`,
		`"system.notification"`,
	}
	return history.Rows(f, words, func(row gjson.Result) {
		agent := history.Keep(row.Get("agentId"))
		t := threads[agent]
		if t == nil {
			t = &thread{Thread: history.Thread{ID: cmp.Or(agent, sessionOf(f)), Visit: visit}, shell: map[string]bool{}}
			threads[agent] = t
			t.Emit(history.Event{
				Kind: history.Start, Session: sessionOf(f), Time: row.Get("timestamp").Time(),
				Subagent: agent != "", Unrecorded: []history.Layer{history.Schemas},
			})
		}
		t.row(row)
	})
}

type thread struct {
	history.Thread
	shell map[string]bool // the open calls of the shell's tools
}

func (t *thread) row(row gjson.Result) {
	data, now := row.Get("data"), row.Get("timestamp").Time()
	add := func(layer history.Layer, text string) { t.Add(0, history.Event{Time: now, Layer: layer, Text: text}) }
	switch row.Get("type").Str {
	case "system.message":
		prompt, memory := splitInstructions(data.Get("content").Str)
		piece := history.Event{Time: now, Layer: history.Prompt, Standing: true, Text: prompt}
		t.Add(0, piece)
		if memory != "" {
			piece.Text, piece.Part, piece.Name = memory, history.Memory, "custom instructions"
			t.Add(0, piece)
		}
	case "system.notification":
		add(history.Prompt, data.Get("content").Str)
	case "user.message":
		typed := data.Get("content").Str
		add(history.User, typed)
		add(history.Prompt, strings.Replace(data.Get("transformedContent").Str, typed, "", 1))
	case "session.usage_record": // it comes before the reply
		usage := data.Get("usage")
		t.Emit(history.Event{Kind: history.Request, Time: now, ID: history.Keep(row.Get("id")), Usage: history.Usage{
			Input: usage.Get("inputTokens").Int(), Cached: usage.Get("cacheReadTokens").Int(),
			Output: usage.Get("outputTokens").Int(),
		}})
	case "assistant.message":
		add(history.Model, data.Get("content").Str)
		for _, call := range data.Get("toolRequests").Array() {
			name := history.Keep(call.Get("name"))
			if name == "bash" || strings.HasSuffix(name, "_bash") {
				t.shell[history.Keep(call.Get("toolCallId"))] = true
			}
			t.Emit(history.Event{Kind: history.Use, Time: now, Part: history.Tool, Name: name})
			add(history.Model, call.Get("arguments").Raw)
		}
	case "tool.execution_complete":
		id, layer := data.Get("toolCallId").Str, history.OtherTools
		if t.shell[id] {
			layer = history.Terminal
		}
		delete(t.shell, id)
		add(layer, cmp.Or(data.Get("result.content").Str, data.Get("error.message").Str))
	case "session.compaction_complete":
		if data.Get("success").Bool() {
			t.Compact()
			add(history.Prompt, data.Get("summaryContent").Str)
		}
	}
}

// splitInstructions takes the user's instruction files out of a system prompt.
func splitInstructions(system string) (prompt, instructions string) {
	from, to := strings.Index(system, "<custom_instruction>"), strings.LastIndex(system, "</custom_instruction>")
	if from < 0 || to < from {
		return system, ""
	}
	return system[:from] + system[to:], system[from:to]
}

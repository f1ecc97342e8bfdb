//go:build e2e

package model

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
)

// Messages is Anthropic's Messages API, with Claude Code's Bash tool.
type Messages struct{}

type messageBlock struct {
	Text      string
	Input     json.RawMessage
	Content   text
	ToolUseID string `json:"tool_use_id"`
	IsError   bool   `json:"is_error"`
}

// Parse implements API.
func (Messages) Parse(r *Request) error {
	var body struct {
		System   text
		Tools    []json.RawMessage
		Messages []struct{ Content json.RawMessage }
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return err
	}
	r.Main = len(body.Tools) > 0 && !countsTokens(r)
	r.Texts = append(r.Texts, string(body.System))
	r.addTools(body.Tools)
	for i, message := range body.Messages {
		blocks := make([]messageBlock, 1)
		if json.Unmarshal(message.Content, &blocks[0].Text) != nil {
			if err := json.Unmarshal(message.Content, &blocks); err != nil {
				return err
			}
		}
		for _, block := range blocks {
			r.Texts = append(r.Texts, block.Text+string(block.Input)+string(block.Content))
			r.Subagent = r.Subagent || i == 0 && block.Text == SubagentTask
			if strings.Contains(block.Text, "Your task is to create a detailed summary") {
				r.Main, r.Compaction = false, true
			}
			if block.ToolUseID != "" {
				// Claude Code appends notes of its own, such as the tokens that are left.
				shown, _, _ := strings.Cut(string(block.Content), "\n\n<system-reminder>")
				r.Results[block.ToolUseID] = Result{Text: shown, IsError: block.IsError}
			}
		}
	}
	return nil
}

func countsTokens(r *Request) bool { return strings.HasSuffix(r.Path, "/count_tokens") }

// Write implements API.
func (Messages) Write(w http.ResponseWriter, r *Request, reply Reply) {
	if countsTokens(r) {
		writeJSON(w, object{"input_tokens": reply.InputTokens})
		return
	}
	block := object{"type": "text", "text": ""}
	delta, stop := object{"type": "text_delta", "text": reply.Text}, "end_turn"
	if reply.Call != nil {
		tool, input := reply.Call.resolve("Bash", "command")
		block = object{"type": "tool_use", "id": reply.ID, "name": tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": encode(input)}, "tool_use"
	}
	event(w, "message_start", object{"message": object{
		"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": "claude-sonnet-4-5",
		"content": []any{}, "usage": object{"input_tokens": reply.InputTokens, "output_tokens": 0},
	}})
	event(w, "content_block_start", object{"index": 0, "content_block": block})
	event(w, "content_block_delta", object{"index": 0, "delta": delta})
	event(w, "content_block_stop", object{"index": 0})
	usage := object{"output_tokens": reply.OutputTokens}
	event(w, "message_delta", object{"delta": object{"stop_reason": stop}, "usage": usage})
	event(w, "message_stop", object{})
}

//go:build e2e

package model

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// Chat is OpenAI's Chat Completions API, streamed or not. It alone plays
// Call.With and Call.Subagent.
type Chat struct {
	Shell string // the agent's shell tool, whose line is the argument "command"
}

// Parse implements API.
func (Chat) Parse(r *Request) error {
	if !strings.HasSuffix(r.Path, "/chat/completions") {
		return errUnknownPath
	}
	var body struct {
		Tools    []json.RawMessage
		Messages []struct {
			Role       string
			Content    text
			ToolCallID string                                          `json:"tool_call_id"`
			ToolCalls  []struct{ Function struct{ Arguments string } } `json:"tool_calls"`
		}
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return err
	}
	r.Main = len(body.Tools) > 0
	r.addTools(body.Tools)
	answered := false // a later user message may quote the subagent's task to its parent
	for _, message := range body.Messages {
		content := string(message.Content)
		r.Texts = append(r.Texts, content)
		for _, call := range message.ToolCalls {
			r.Texts = append(r.Texts, call.Function.Arguments)
		}
		switch message.Role {
		case "user":
			r.Subagent = r.Subagent || !answered && strings.Contains(content, SubagentTask)
		case "assistant":
			answered = true
		case "tool":
			r.Results[message.ToolCallID] = Result{Text: content}
		}
	}
	return nil
}

// Write implements API.
func (api Chat) Write(w http.ResponseWriter, r *Request, reply Reply) {
	message, finish := object{"role": "assistant", "content": reply.Text}, "stop"
	if reply.Call != nil {
		var calls []object
		for i, call := range append([]Call{*reply.Call}, reply.Call.With...) {
			tool, input := call.resolve(api.Shell, "command")
			calls = append(calls, object{
				"index": i, "id": nthID(reply.ID, i), "type": "function",
				"function": object{"name": tool, "arguments": encode(input)},
			})
		}
		message["content"], message["tool_calls"], finish = nil, calls, "tool_calls"
	}
	usage := object{
		"prompt_tokens": reply.InputTokens, "completion_tokens": reply.OutputTokens,
		"total_tokens": reply.InputTokens + reply.OutputTokens,
	}
	var asked struct {
		Model  string
		Stream bool
	}
	_ = json.Unmarshal(r.Body, &asked) // Parse has read it
	completion := func(kind string, choice, usage object) object {
		choice["index"] = 0
		return object{
			"id": "chatcmpl_" + reply.ID, "object": kind, "created": 1, "model": asked.Model,
			"choices": []object{choice}, "usage": usage,
		}
	}
	if !asked.Stream {
		writeJSON(w, completion("chat.completion", object{"message": message, "finish_reason": finish}, usage))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\ndata: %s\n\ndata: [DONE]\n\n",
		encode(completion("chat.completion.chunk", object{"delta": message}, nil)),
		encode(completion("chat.completion.chunk", object{"delta": object{}, "finish_reason": finish}, usage)))
}

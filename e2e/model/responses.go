//go:build e2e

package model

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
)

// Responses is OpenAI's Responses API, with Codex's exec_command tool.
type Responses struct {
	// CodeMode sends each call as JavaScript that prints the exit code and the output.
	CodeMode bool
}

// Parse implements API.
func (Responses) Parse(r *Request) error {
	var body struct {
		Instructions string
		Tools        []json.RawMessage
		Input        []struct {
			Type, Arguments, Input string
			CallID                 string `json:"call_id"`
			Content, Output        text
			Tools                  []json.RawMessage
		}
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return err
	}
	r.Texts = append(r.Texts, body.Instructions)
	for _, item := range body.Input {
		body.Tools = append(body.Tools, item.Tools...)
		r.Texts = append(r.Texts, item.Arguments+item.Input+string(item.Content)+string(item.Output))
		r.Subagent = r.Subagent || item.Type == "agent_message" && strings.Contains(string(item.Content), "NEW_TASK")
		r.Compaction = strings.Contains(string(item.Content), "CONTEXT CHECKPOINT COMPACTION")
		if strings.HasSuffix(item.Type, "_call_output") {
			r.Results[item.CallID] = Result{Text: string(item.Output)}
		}
	}
	r.addTools(body.Tools)
	r.Main = len(body.Tools) > 0 && !r.Compaction
	return nil
}

// Write implements API.
func (api Responses) Write(w http.ResponseWriter, _ *Request, reply Reply) {
	id := "resp_" + rand.Text()
	event(w, "response.created", object{"response": object{"id": id}})
	event(w, "response.output_item.done", object{"output_index": 0, "item": api.item(reply)})
	event(w, "response.completed", object{"response": object{"id": id, "usage": object{
		"input_tokens": reply.InputTokens, "output_tokens": reply.OutputTokens,
		"total_tokens": reply.InputTokens + reply.OutputTokens,
	}}})
}

func (api Responses) item(reply Reply) object {
	if reply.Call == nil {
		content := []object{{"type": "output_text", "text": reply.Text}}
		return object{"type": "message", "role": "assistant", "id": reply.ID, "content": content}
	}
	tool, input := reply.Call.resolve("exec_command", "cmd")
	direct := object{"type": "function_call", "call_id": reply.ID, "name": tool, "arguments": encode(input)}
	if namespace, name, ok := strings.Cut(tool, "."); ok { // these are called directly in both modes
		direct["namespace"], direct["name"] = namespace, name
		return direct
	}
	if !api.CodeMode {
		return direct
	}
	script := "const r = await tools." + tool + "(" + encode(input) + ");\n" +
		"text(`Process exited with code ${r.exit_code}\\nOutput:\\n${r.output}`);"
	script = cmp.Or(reply.Call.Script, script)
	return object{"type": "custom_tool_call", "call_id": reply.ID, "name": "exec", "input": script}
}

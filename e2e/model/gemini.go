//go:build e2e

package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// Gemini is Google's generateContent API, with Gemini CLI's run_shell_command tool.
type Gemini struct{}

func (Gemini) streams(r *Request) bool { return strings.HasSuffix(r.Path, ":streamGenerateContent") }

// Parse implements API.
func (api Gemini) Parse(r *Request) error {
	var body struct {
		SystemInstruction struct{ Parts text }
		Tools             []json.RawMessage
		Contents          []struct {
			Parts []struct {
				Text             string
				FunctionCall     struct{ Args json.RawMessage }
				FunctionResponse struct {
					ID, Name string
					Response struct{ Output, Error string }
				}
			}
		}
	}
	if err := json.Unmarshal(r.Body, &body); err != nil {
		return err
	}
	r.Texts = append(r.Texts, string(body.SystemInstruction.Parts))
	for _, content := range body.Contents {
		for _, part := range content.Parts {
			answer := part.FunctionResponse
			shown := cmp.Or(answer.Response.Output, answer.Response.Error)
			r.Texts = append(r.Texts, part.Text+string(part.FunctionCall.Args)+shown)
			if answer.ID != "" {
				id := strings.TrimPrefix(answer.ID, answer.Name+"__")
				r.Results[id] = Result{Text: shown, IsError: answer.Response.Error != ""}
			}
		}
	}
	r.addTools(body.Tools)
	r.Main = api.streams(r) && len(body.Tools) > 0
	return nil
}

// Write implements API.
func (api Gemini) Write(w http.ResponseWriter, r *Request, reply Reply) {
	part := object{"text": reply.Text}
	if reply.Call != nil {
		tool, input := reply.Call.resolve("run_shell_command", "command")
		part = object{"functionCall": object{"id": reply.ID, "name": tool, "args": input}}
	}
	answer := object{
		"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{
			"promptTokenCount": reply.InputTokens, "candidatesTokenCount": reply.OutputTokens,
			"totalTokenCount": reply.InputTokens + reply.OutputTokens,
		},
	}
	if !api.streams(r) {
		writeJSON(w, answer)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\n", encode(answer))
}

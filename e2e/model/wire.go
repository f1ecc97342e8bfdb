//go:build e2e

package model

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
)

type object = map[string]any

// text is content that is either a string or a list of parts with a "text".
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(t)) == nil {
		return nil
	}
	var parts []struct{ Text string }
	if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	for i, part := range parts {
		if i > 0 {
			*t += "\n"
		}
		*t += text(part.Text)
	}
	return nil
}

// resolve returns the tool to call and its arguments, given the agent's shell
// tool and the name of that tool's command argument.
func (c *Call) resolve(shell, key string) (string, object) {
	input := object{}
	maps.Copy(input, c.Input)
	if c.Tool != "" {
		return c.Tool, input
	}
	input[key] = c.Command
	return shell, input
}

func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// addTools counts the schemas of tools among what the model reads.
func (r *Request) addTools(tools []json.RawMessage) {
	for _, tool := range tools {
		r.Texts = append(r.Texts, string(tool))
	}
}

func writeJSON(w http.ResponseWriter, value object) {
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, encode(value))
}

// event writes a named server-sent event whose data repeats the name as "type".
func event(w http.ResponseWriter, name string, data object) {
	w.Header().Set("Content-Type", "text/event-stream")
	data["type"] = name
	fmt.Fprintf(w, "event: %s\ndata: %s\n\n", name, encode(data))
}

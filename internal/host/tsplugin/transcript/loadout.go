package transcript

import (
	"maps"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

// A loadout is the sizes, in tokens, of the prompt's sections and of the tools' schemas.
// Pi records it in system messages, each of which amends those before.
type loadout map[slot]int64

type slot struct {
	layer history.Layer
	name  string
}

// after returns the loadout that holds after an entry.
func (l loadout) after(row gjson.Result) loadout {
	if checkpoint := row.Get("systemMessage"); checkpoint.Exists() {
		return loadout{}.amended(checkpoint)
	}
	if row.Get("message.role").Str == "system" {
		return l.amended(row.Get("message"))
	}
	return l
}

func (l loadout) amended(message gjson.Result) loadout {
	size := func(text string) int64 { return history.Sized(history.Event{Text: text}).Tokens }
	next := loadout{}
	maps.Copy(next, l)
	next[slot{layer: history.Prompt}] += size(history.Text(message.Get("content")))
	for name, text := range message.Get("sections").Map() {
		next[slot{history.Prompt, name}] = size(text.Str)
	}
	for _, tool := range history.Elements(message.Get("toolsRemoved")) {
		delete(next, slot{history.Schemas, tool.Get("name").Str})
	}
	for _, tool := range history.Elements(message.Get("toolsAdded")) {
		sent := tool.Get("{name,description,parameters}").Raw
		next[slot{history.Schemas, history.Keep(tool.Get("name"))}] = size(sent)
	}
	return next
}

// changesTo returns the pieces that turn l into next.
func (l loadout) changesTo(next loadout) (pieces []history.Event) {
	either := loadout{}
	maps.Copy(either, l)
	maps.Copy(either, next)
	for s := range either {
		if l[s] == next[s] {
			continue
		}
		piece := history.Event{Layer: s.layer, Name: s.name, Tokens: next[s], Standing: true}
		if s.layer == history.Schemas {
			piece.Part = history.Tool
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// toolsUsed names the tools that a message calls, or that a script called to make it.
func toolsUsed(message gjson.Result) (names []string) {
	direct := history.Elements(message.Get(`content.#(type=="toolCall")#.name`))
	for _, name := range append(direct, history.Elements(message.Get("nestedCalls.calls.#.name"))...) {
		names = append(names, history.Keep(name))
	}
	return names
}

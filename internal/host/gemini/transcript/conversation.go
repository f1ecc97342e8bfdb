package transcript

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

// A conversation is a transcript that is being read.
type conversation struct {
	history.Thread
	marks  map[string]int  // each message's place
	seen   map[string]bool // the messages and calls that have been emitted
	billed map[string]bool // the messages whose request has been
	older  bool            // a result is recorded only with its call
}

// Conversations visits all that a transcript says was sent to the model.
func Conversations(f history.File, visit func(history.Event)) (int, error) {
	c := conversation{
		Thread: history.Thread{ID: "main", Visit: visit}, older: isOlder(f),
		marks: map[string]int{}, seen: map[string]bool{}, billed: map[string]bool{},
	}
	started := false
	skipped, err := rows(f, nil, func(row gjson.Result) {
		if !started {
			started = true
			c.Emit(history.Event{
				Kind: history.Start, Session: sessionOf(f), Time: row.Get("startTime").Time(),
				Subagent:   row.Get("kind").Str == "subagent",
				Unrecorded: []history.Layer{history.Prompt, history.Schemas},
			})
		}
		if from, ok := c.marks[row.Get("$rewindTo").Str]; ok {
			c.Drop(func(mark int) bool { return mark >= from })
		} else if messages := row.Get("$set.messages"); messages.IsArray() { // the history has been replaced
			c.Release(nil)
			c.Compact()
			clear(c.seen)
			for _, message := range messages.Array() {
				c.message(message)
			}
		} else {
			c.message(row)
		}
	})
	c.Release(nil)
	return skipped, err
}

func (c *conversation) first(id string) bool {
	seen := c.seen[id]
	c.seen[id] = true
	return !seen
}

func (c *conversation) message(row gjson.Result) {
	id, kind, at := history.Keep(row.Get("id")), row.Get("type").Str, row.Get("timestamp").Time()
	if id == "" || kind != "user" && kind != "gemini" {
		return
	}
	mark, known := c.marks[id]
	if !known {
		mark = len(c.marks)
		c.marks[id] = mark
	}
	fresh := c.first(id)
	add := func(layer history.Layer, text string) {
		c.Add(mark, history.Event{Layer: layer, Text: text, Time: at, Kept: known && fresh})
	}
	if fresh {
		c.Release(nil)
	}
	if kind == "user" {
		if fresh {
			userParts(row.Get("content"), add)
		}
		return
	}
	if fresh {
		c.Hold() // its usage may come only with a later copy
		add(history.Model, history.Text(row.Get("content")))
	}
	if usage := row.Get("tokens"); usage.IsObject() && !c.billed[id] {
		c.billed[id] = true
		c.Release(&history.Event{ID: id, Time: at, Usage: history.Usage{
			Input: usage.Get("input").Int(), Cached: usage.Get("cached").Int(),
			Output: usage.Get("output").Int() + usage.Get("thoughts").Int(),
		}})
	}
	for _, use := range row.Get("toolCalls").Array() {
		if c.first(history.Keep(use.Get("id"))) {
			add(history.Model, use.Get("args").Raw)
			c.Emit(history.Event{Kind: history.Use, Part: history.Tool, Name: history.Keep(use.Get("name")), Time: at})
			if c.older && use.Get("result").IsArray() {
				userParts(use.Get("result"), add)
			}
		}
	}
}

func userParts(content gjson.Result, add func(history.Layer, string)) {
	if !content.IsArray() {
		add(history.User, content.String())
		return
	}
	for _, part := range content.Array() {
		answer, text := part.Get("functionResponse"), part.Get("text").Str
		result := answer.Get("response.output").String() + answer.Get("response.error").String()
		switch {
		case answer.Get("name").Str == shellTool:
			add(history.Terminal, result)
		case answer.Exists():
			add(history.OtherTools, result)
		case strings.HasPrefix(text, "<session_context>"):
			add(history.Prompt, text)
		default:
			add(history.User, text)
		}
	}
}

package transcript

import (
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

// A shape is the system prompt and the tool schemas of a request, as standing pieces.
type shape struct {
	pieces        []history.Event
	prompt, tools bool // which of them are recorded
	hash          string
}

func (s shape) unrecorded() []history.Layer {
	switch {
	case s.tools:
		return nil
	case s.prompt:
		return []history.Layer{history.Schemas}
	}
	return []history.Layer{history.Prompt, history.Schemas}
}

func newShape(system string, tools gjson.Result) shape {
	s := shape{prompt: true, tools: tools.IsArray()}
	s.pieces = append(s.pieces, history.Sized(history.Event{Layer: history.Prompt, Standing: true, Text: system}))
	for _, tool := range tools.Array() {
		if schema := tool.Get("schema"); schema.IsObject() {
			tool = schema
		}
		piece := history.Event{Layer: history.Schemas, Part: history.Tool, Standing: true, Text: tool.Raw}
		piece.Name = history.Keep(tool.Get("name"))
		if parts := strings.SplitN(piece.Name, "__", 3); len(parts) == 3 && parts[0] == "mcp" {
			piece.Group = "mcp__" + parts[1]
		}
		s.pieces = append(s.pieces, history.Sized(piece))
	}
	return s
}

func requestShape(row fields) shape {
	s := newShape(history.Text(row["shape"].Get("system")), row["shape"].Get("tools"))
	s.tools, s.hash = true, history.Keep(row["shapeHash"])
	return s
}

func snapshotShape(snapshot gjson.Result) shape {
	parts := []string{snapshot.Get("cliPrefix").Str}
	for _, part := range snapshot.Get("systemPrompt").Array() {
		parts = append(parts, part.Str)
	}
	return newShape(strings.Join(parts, "\n\n"), snapshot.Get("tools"))
}

// firstShapes looks ahead for each thread's first shape, since a snapshot has
// the tools only after the first request, and a fork copies nothing else.
func firstShapes(f history.File) map[string]shape {
	first := map[string]shape{}
	// The second pass reports what cannot be read.
	// The kinds are sought by their ends, which begin with a rarer byte than a quote, and so are quicker to find.
	_, _ = history.Rows(f, []string{`quest-shape"`, `_snapshot"`}, func(line gjson.Result) {
		row := line.Map()
		switch id := threadID(row); {
		case first[id].tools:
		case row["type"].Str == "api-request-shape":
			first[id] = requestShape(row)
		case row["attachment"].Get("type").Str == "prompt_snapshot":
			first[id] = snapshotShape(row["attachment"])
		}
	})
	return first
}

func (t *thread) learn(row fields) {
	if _, known := t.byHash[row["shapeHash"].Str]; !known {
		s := requestShape(row)
		t.byHash[s.hash] = s
	}
}

// adopt makes s the shape of the requests that follow.
func (t *thread) adopt(s shape) {
	if s.hash != "" && s.hash == t.current.hash {
		return
	}
	for _, old := range t.current.pieces {
		if !slices.ContainsFunc(s.pieces, func(p history.Event) bool { return p.Name == old.Name }) {
			old.Tokens = 0
			t.Emit(old)
		}
	}
	for _, piece := range s.pieces {
		same := func(p history.Event) bool { return p.Name == piece.Name && p.Tokens == piece.Tokens }
		if !slices.ContainsFunc(t.current.pieces, same) {
			t.Emit(piece)
		}
	}
	t.current = s
}

// attachment reads what Claude Code adds to the conversation. Its "rendered"
// text is what was sent. Older versions have only the data for that text.
func (t *thread) attachment(row fields) {
	a, text := row["attachment"].Map(), ""
	for _, part := range row["rendered"].Array() {
		text += history.Text(part.Get("content"))
	}
	orData := func(data gjson.Result) {
		if !row["rendered"].Exists() {
			text = history.Text(data)
		}
	}
	// lift makes a piece of its own from a part of the text.
	lift := func(part history.Part, name, content string) {
		if before, after, ok := strings.Cut(text, content); ok && content != "" {
			text = before + after
			t.Add(t.at, history.Event{Layer: history.Prompt, Part: part, Name: strings.Clone(name), Text: content})
		}
	}
	layer := history.Prompt
	switch a["type"].Str {
	case "prompt_snapshot":
		if t.current.hash == "" && a["tools"].IsArray() {
			t.adopt(snapshotShape(row["attachment"]))
		}
	case "instructions":
		for _, file := range a["files"].Array() {
			lift(history.Memory, file.Get("path").Str, file.Get("content").Str)
		}
	case "nested_memory":
		orData(a["content"].Get("content"))
		lift(history.Memory, a["path"].Str, a["content"].Get("content").Str)
	case "skill_listing":
		orData(a["content"])
		for name, entry := range skillEntries(a["content"].Str, a["names"].Array()) {
			lift(history.Skill, name, entry)
		}
	case "agent_listing_delta": // sent only with the Agent tool, so it is a part of that tool's size
		if t.current.tools {
			t.Add(t.at, history.Event{Layer: layer, Part: history.Tool, Name: "Agent", Text: text})
			return
		}
	case "queued_command":
		orData(a["prompt"])
		layer = history.User
		if a["commandMode"].Str == "task-notification" {
			layer = history.OtherTools
		}
	}
	t.add(row, layer, text)
}

// skillEntries yields each "- name: description" of a listing, with the lines that continue it.
func skillEntries(listing string, names []gjson.Result) iter.Seq2[string, string] {
	return func(yield func(name, entry string) bool) {
		var name, entry string
		for line := range strings.Lines(listing) {
			rest, listed := strings.CutPrefix(strings.TrimRight(line, "\n"), "- ")
			next, _, _ := strings.Cut(rest, ": ")
			named := slices.ContainsFunc(names, func(n gjson.Result) bool { return n.Str == next })
			if listed && (named || len(names) == 0) {
				if name != "" && !yield(name, entry) {
					return
				}
				name, entry = next, ""
			}
			entry += line
		}
		if name != "" {
			yield(name, entry)
		}
	}
}

// Package transcript reads what Claude Code sent to the model from its transcripts.
package transcript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

// Conversations visits the events of a session's or a subagent's file.
func Conversations(f history.File, visit func(history.Event)) (skipped int, err error) {
	first, unknown := firstShapes(f), 0
	threads := map[string]*thread{}
	skipped, err = history.Rows(f, nil, func(line gjson.Result) {
		row := line.Map()
		switch kind := row["type"].Str; kind {
		case "user", "assistant", "attachment", "system", "api-request", "api-request-shape":
			id := threadID(row)
			if threads[id] == nil {
				threads[id] = start(id, row, first[id], visit)
			}
			if !threads[id].row(kind, row) {
				unknown++
			}
		default:
			if !bookkeeping(kind) {
				unknown++
			}
		}
	})
	for _, t := range threads {
		t.settle()
	}
	return skipped + unknown, err
}

// bookkeeping reports the kinds of row that add nothing to a request.
func bookkeeping(kind string) bool {
	switch kind {
	case "api-request-blob", "api-request-route", "atis-latch", "call-started", "cost-state", "tools-used",
		"last-prompt", "queue-operation", "mode", "permission-mode", "progress", "summary",
		"custom-title", "ai-title", "tag", "agent-name", "agent-color", "agent-setting", "pr-link",
		"file-history-snapshot", "file-history-delta", "attribution-snapshot", "worktree-state", "bridge-session":
		return true
	}
	return false
}

type fields = map[string]gjson.Result

// threadID is empty for the main thread. Older versions keep subagents in its file.
func threadID(row fields) string {
	if id := row["agentId"]; id.Str != "" || !row["isSidechain"].Bool() {
		return history.Keep(id)
	}
	return "sidechain"
}

type thread struct {
	history.Thread
	byHash     map[string]shape
	current    shape
	at         int            // the number of the row being read, which marks its pieces
	rows       map[string]int // since the last compaction, by UUID
	lastPrompt int
	calls      map[string]string // the tools of the calls that have no result yet
	request    *history.Event    // its usage may yet be corrected by a later row
}

func start(id string, row fields, first shape, visit func(history.Event)) *thread {
	t := &thread{Thread: history.Thread{ID: id, Visit: visit}, rows: map[string]int{}, calls: map[string]string{}}
	t.Emit(history.Event{
		Kind: history.Start, Session: history.Keep(row["sessionId"]), Time: row["timestamp"].Time(),
		Subagent: id != "", Unrecorded: first.unrecorded(),
	})
	t.byHash = map[string]shape{}
	t.adopt(first)
	if first.hash != "" {
		t.byHash[first.hash] = first
	}
	return t
}

// row reports whether it understood the row.
func (t *thread) row(kind string, row fields) (known bool) {
	t.at++
	if uuid := row["uuid"]; uuid.Str != "" {
		if t.rows[uuid.Str] != 0 {
			return true // written twice
		}
		t.rows[history.Keep(uuid)] = t.at
	}
	switch kind {
	case "assistant":
		return t.assistant(row)
	case "user":
		return t.user(row)
	case "attachment":
		t.attachment(row)
	case "api-request-shape":
		t.learn(row)
	case "api-request":
		if s, ok := t.byHash[row["shapeHash"].Str]; ok {
			t.adopt(s)
		}
	case "system":
		if row["subtype"].Str == "compact_boundary" {
			t.compact(row)
		}
	}
	return true
}

func (t *thread) add(row fields, layer history.Layer, text string) {
	t.Add(t.at, history.Event{Layer: layer, Text: text, Time: row["timestamp"].Time()})
}

func (t *thread) settle() {
	t.Release(t.request)
	t.request = nil
}

// assistant reads one block of a reply. Each has a row, which repeats the usage so far.
func (t *thread) assistant(row fields) (known bool) {
	message := row["message"].Map()
	if message["model"].Str == "<synthetic>" {
		return true // an error or a notice of Claude Code's own
	}
	if !message["content"].IsArray() {
		return false
	}
	if id := message["id"]; t.request == nil || t.request.ID != id.Str || id.Str == "" {
		t.settle()
		t.request = &history.Event{ID: history.Keep(id), Time: row["timestamp"].Time()}
		t.Hold()
	}
	usage, known := message["usage"].Map(), true
	cached := usage["cache_read_input_tokens"].Int()
	if input := usage["input_tokens"].Int() + usage["cache_creation_input_tokens"].Int() + cached; input > 0 {
		t.request.Usage = history.Usage{Input: input, Cached: cached, Output: usage["output_tokens"].Int()}
	}
	for _, block := range message["content"].Array() {
		switch block := block.Map(); block["type"].Str {
		case "text", "thinking", "redacted_thinking":
			t.add(row, history.Model, block["text"].Str+block["thinking"].Str)
		case "tool_use", "server_tool_use":
			name := history.Keep(block["name"])
			t.calls[history.Keep(block["id"])] = name
			t.Emit(history.Event{Kind: history.Use, Part: history.Tool, Name: name})
			if name == "Task" { // as older versions call it
				t.Emit(history.Event{Kind: history.Use, Part: history.Tool, Name: "Agent"})
			}
			if name == "Skill" {
				t.opened(block["input"].Get("skill").Str)
			}
			t.add(row, history.Model, block["input"].Raw)
		default:
			known = false
		}
	}
	return known
}

func (t *thread) opened(skill string) {
	t.Emit(history.Event{Kind: history.Use, Part: history.Skill, Name: strings.Clone(strings.TrimPrefix(skill, "/"))})
}

func (t *thread) user(row fields) (known bool) {
	content := row["message"].Get("content")
	if content.Type == gjson.String {
		t.said(row, content.Str)
		return true
	}
	known = content.IsArray()
	for _, block := range content.Array() {
		switch block := block.Map(); block["type"].Str {
		case "text":
			t.said(row, block["text"].Str)
		case "tool_result":
			layer, id := history.OtherTools, block["tool_use_id"].Str
			if slices.Contains([]string{"Bash", "BashOutput", "PowerShell"}, t.calls[id]) {
				layer = history.Terminal
			}
			delete(t.calls, id)
			t.addWithReminder(row, layer, history.Text(block["content"]))
		case "image", "document": // not text, so they are left unexplained
		default:
			known = false
		}
	}
	return known
}

// said takes text in the user's role, which is often not the user's.
func (t *thread) said(row fields, text string) {
	layer := history.User
	switch {
	case row["isCompactSummary"].Bool():
		layer = history.Model
	case row["sourceToolUseID"].Exists(), strings.HasPrefix(text, "<task-notification>"):
		layer = history.OtherTools
	case row["isMeta"].Bool(), strings.HasPrefix(text, "<system-reminder>"):
		layer = history.Prompt
	default:
		t.rewind(row["parentUuid"])
		if _, rest, ok := strings.Cut(text, "<command-name>"); ok {
			name, _, _ := strings.Cut(rest, "<")
			t.opened(name)
		}
	}
	t.addWithReminder(row, layer, text)
}

// addWithReminder counts a note of Claude Code's own within a text as prompt.
func (t *thread) addWithReminder(row fields, layer history.Layer, text string) {
	const opening, closing = "\n\n<system-reminder>\n", "\n</system-reminder>"
	before, rest, _ := strings.Cut(text, opening)
	if note, after, ok := strings.Cut(rest, closing); ok {
		t.add(row, history.Prompt, opening+note+closing)
		text = before + after
	}
	t.add(row, layer, text)
}

// rewind takes back what a new prompt replaces. Only prompts tell: the results
// of parallel calls also have an earlier row as their parent.
func (t *thread) rewind(parent gjson.Result) {
	to, found := t.rows[parent.Str]
	skipsPrompt := to < t.lastPrompt && t.lastPrompt < t.at
	if skipsPrompt && (found || parent.Raw == "null") {
		t.Drop(func(at int) bool { return at > to && at < t.at })
	}
	t.lastPrompt = t.at
}

func (t *thread) compact(row fields) {
	t.settle()
	meta, preserved := row["compactMetadata"], map[int]bool{}
	for _, uuid := range meta.Get("preservedMessages.uuids").Array() {
		preserved[t.rows[uuid.Str]] = true
	}
	head := cmp.Or(t.rows[meta.Get("preservedSegment.headUuid").Str], t.at)
	tail := t.rows[meta.Get("preservedSegment.tailUuid").Str]
	kept := t.Drop(func(at int) bool { return preserved[at] || head <= at && at <= tail })
	// The rest was sent once more to be summarised. That request's usage is not recorded.
	t.Release(&history.Event{ID: history.Keep(row["uuid"]), Time: row["timestamp"].Time()})
	t.Compact()
	clear(t.rows)
	t.lastPrompt = 0
	for _, piece := range kept {
		piece.Kept = true
		t.Add(t.at, piece)
	}
}

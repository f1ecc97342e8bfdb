package transcript

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

// A tree is a transcript, in which each entry names its parent. A request
// sends the path from the root, so going back to an entry takes pieces back.
type tree struct {
	history.Thread
	entries []node
	byID    map[string]int // one more than the index, which is also an entry's mark

	format     Format
	hasLoadout bool // the transcript records the prompt and the schemas from its start
}

type node struct {
	parent   int
	compacts bool
	keepFrom int // the first entry that a compaction kept
	replaces int // the entry whose content this one takes out, and gives pieces for
	pieces   []history.Event
	loadout  loadout
}

// Conversation starts the conversation that has that header, and returns the reader of its rows.
// hasLoadout says that it records the prompt and the schemas from its start.
func (f Format) Conversation(header gjson.Result, hasLoadout bool, visit func(history.Event)) func(gjson.Result) {
	t := &tree{
		Thread: history.Thread{ID: header.Get("id").Str, Visit: visit},
		byID:   map[string]int{}, format: f, hasLoadout: hasLoadout,
	}
	start := history.Event{Kind: history.Start, Session: t.ID, Time: header.Get("timestamp").Time()}
	if !hasLoadout {
		start.Unrecorded = []history.Layer{history.Prompt, history.Schemas}
	}
	t.Emit(start)
	return t.read
}

// at returns the entry with that mark, or an empty one for 0.
func (t *tree) at(mark int) node {
	if mark == 0 {
		return node{}
	}
	return t.entries[mark-1]
}

func (t *tree) nodeOf(row gjson.Result) node {
	last := len(t.entries)
	entry := node{parent: last, compacts: row.Get("type").Str == "compaction", pieces: t.piecesOf(row)}
	entry.keepFrom = t.byID[row.Get("firstKeptEntryId").Str]
	parent, known := t.byID[row.Get("parentId").Str]
	newRoot := row.Get("parentId").Raw == "null" && last > 1
	if known || newRoot {
		entry.parent = parent
	}
	if t.hasLoadout {
		entry.loadout = t.at(entry.parent).loadout.after(row)
	}
	if row.Get("type").Str == "context_edit" {
		entry.replaces = t.byID[row.Get("targetId").Str]
		if original := t.at(entry.replaces).pieces; len(original) > 0 {
			text := history.Text(row.Get("replacement.content"))
			piece := history.Event{Layer: original[0].Layer, Text: text, Time: row.Get("timestamp").Time()}
			entry.pieces = []history.Event{history.Sized(piece)}
		}
	}
	return entry
}

func (t *tree) read(row gjson.Result) {
	last, entry, at := len(t.entries), t.nodeOf(row), row.Get("timestamp").Time()
	t.entries = append(t.entries, entry)
	t.byID[history.Keep(row.Get("id"))] = last + 1
	switch {
	case entry.compacts:
		t.Compact()
		t.addKept(last + 1)
	case entry.parent != last || entry.replaces != 0:
		t.Drop(func(int) bool { return true })
		t.addKept(last + 1)
	}
	for _, piece := range t.at(last).loadout.changesTo(entry.loadout) {
		piece.Time = at
		t.Add(last+1, piece)
	}
	message := row.Get("message")
	usage := message.Get("usage")
	cached := usage.Get("cacheRead").Int()
	input := usage.Get("input").Int() + cached + usage.Get("cacheWrite").Int()
	if input > 0 && message.Get("role").Str == "assistant" { // a tool's usage is for requests of its own
		t.Emit(history.Event{
			Kind: history.Request, ID: row.Get("id").Str + " " + row.Get("timestamp").Str, Time: at,
			Usage: history.Usage{Input: input, Cached: cached, Output: usage.Get("output").Int()},
		})
	}
	for _, piece := range entry.pieces {
		t.Add(last+1, piece)
	}
	for _, name := range toolsUsed(message) {
		t.Emit(history.Event{Kind: history.Use, Part: history.Tool, Name: name, Time: at})
	}
}

// addKept adds again what is sent before leaf. Of several edits of an entry, the latest holds.
func (t *tree) addKept(leaf int) {
	replaced := map[int]bool{}
	for _, mark := range t.path(leaf) {
		entry := t.at(mark)
		superseded := replaced[mark] || replaced[entry.replaces]
		if entry.replaces != 0 {
			replaced[entry.replaces] = true
		}
		if mark == leaf || superseded {
			continue
		}
		for _, piece := range entry.pieces {
			piece.Kept = true
			t.Add(mark, piece)
		}
	}
}

// path returns the entries that are sent with leaf, starting with it.
func (t *tree) path(leaf int) (marks []int) {
	first := 0
	for mark := leaf; mark > 0 && mark >= first; mark = t.entries[mark-1].parent {
		entry := t.entries[mark-1]
		if entry.compacts && first != 0 {
			continue // only the latest summary is sent
		}
		marks = append(marks, mark)
		if entry.compacts && entry.keepFrom == 0 {
			break
		}
		if entry.compacts {
			first = entry.keepFrom
		}
	}
	return marks
}

func (t *tree) piecesOf(row gjson.Result) (pieces []history.Event) {
	add := func(layer history.Layer, text string) {
		piece := history.Event{Layer: layer, Text: text, Time: row.Get("timestamp").Time()}
		pieces = append(pieces, history.Sized(piece))
	}
	message := row.Get("message")
	text := history.Text(message.Get("content"))
	switch role := message.Get("role").Str; {
	case role == "user":
		add(history.User, text)
	case role == "assistant":
		add(history.Model, text)
		for _, block := range history.Elements(message.Get("content")) {
			add(history.Model, block.Get("thinking").Str+block.Get("arguments").Raw)
		}
	case role == "toolResult" && t.format.isShell(message.Get("toolName").Str):
		add(history.Terminal, text)
	case role == "toolResult":
		add(history.OtherTools, text)
	case role == "bashExecution" && !message.Get("excludeFromContext").Bool(): // the user's own !command
		add(history.User, message.Get("command").Str+"\n"+message.Get("output").Str)
	case row.Get("type").Str == "custom_message":
		add(history.Prompt, history.Text(row.Get("content")))
	default:
		add(history.Model, row.Get("summary").Str)
	}
	return slices.DeleteFunc(pieces, func(e history.Event) bool { return e.Tokens == 0 })
}

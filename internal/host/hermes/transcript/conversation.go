package transcript

import (
	"cmp"
	"hash/maphash"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/sqlite"
)

// conversations reads the messages twice: first in outline, since only
// later rows show where a compaction began, and then for their text.
func conversations(f history.File, visit func(history.Event)) (int, error) {
	return withMessages(f, func(db *sqlite.DB, messages *sqlite.Table) (int, error) { return narrate(f, db, messages, visit) })
}

func narrate(f history.File, db *sqlite.DB, messages *sqlite.Table, visit func(history.Event)) (int, error) {
	persona, _ := os.ReadFile(filepath.Join(filepath.Dir(f.Path), Persona))
	n := narrator{visit: visit, persona: strings.TrimSpace(string(persona))}
	var err error
	if n.sessions, err = db.Table("sessions"); err != nil {
		return 0, err
	}
	threads, byID, err := readThreads(n.sessions)
	if err != nil {
		return 0, err
	}
	n.findPrompts(db)
	seed := maphash.MakeSeed()
	err = messages.Scan(sqlite.First, func(row *sqlite.Row) bool {
		if t := byID[row.Text("session_id")]; t != nil {
			t.marks = append(t.marks, markOf(row, seed))
		}
		return true
	})
	if err != nil {
		return 0, err
	}
	offers, skipped := readOffers()
	for _, t := range threads {
		t.offers = offers[t.id]
		t.outline()
	}
	err = messages.Scan(sqlite.First, func(row *sqlite.Row) bool {
		if t := byID[row.Text("session_id")]; t != nil {
			n.advance(t, row)
		}
		return true
	})
	for _, t := range threads {
		if !t.finished && (t.begun || t.calls > 0) {
			n.finish(t)
		}
	}
	return skipped + n.skipped, cmp.Or(err, n.err)
}

// A narrator turns rows into events.
type narrator struct {
	visit             func(history.Event)
	sessions, prompts *sqlite.Table
	promptRows        map[string]int64 // by hash
	persona           string
	skipped           int
	err               error
}

// findPrompts indexes the table in which schema 33 keeps each distinct prompt once.
// A prompt that is not found is reported as unrecorded.
func (n *narrator) findPrompts(db *sqlite.DB) {
	var err error
	if n.prompts, err = db.Table("system_prompts"); err != nil {
		return
	}
	n.promptRows = map[string]int64{}
	n.err = n.prompts.Scan(sqlite.First, func(row *sqlite.Row) bool {
		n.promptRows[row.Text("hash")] = row.ID()
		return true
	})
}

func (n *narrator) prompt(t *thread) string {
	value := func(table *sqlite.Table, id int64, column string) (text string) {
		n.err = cmp.Or(n.err, table.Scan(id, func(row *sqlite.Row) bool {
			if row.ID() == id {
				text = n.text(row, column)
			}
			return false
		}))
		return text
	}
	if id, ok := n.promptRows[value(n.sessions, t.row, "system_prompt_hash")]; ok {
		return value(n.prompts, id, "prompt")
	}
	return value(n.sessions, t.row, "system_prompt")
}

func (n *narrator) text(row *sqlite.Row, column string) string {
	if row.Len(column) > sqlite.MaxValue {
		n.skipped++
		return ""
	}
	text := row.Text(column)
	if parts, ok := strings.CutPrefix(text, "\x00json:"); ok {
		return history.Text(gjson.Parse(parts))
	}
	return text
}

func (n *narrator) tell(t *thread, events ...history.Event) {
	for _, e := range events {
		e.Thread, e.Time = t.id, t.time
		n.visit(e)
	}
}

func (n *narrator) piece(t *thread, layer history.Layer, text string) {
	if text != "" {
		n.tell(t, history.Event{Kind: history.Piece, Layer: layer, Text: text})
	}
}

func (n *narrator) use(t *thread, part history.Part, name string) {
	if name != "" {
		n.tell(t, history.Event{Kind: history.Use, Part: part, Name: strings.Clone(name)})
	}
}

func (n *narrator) begin(t *thread) {
	if t.begun {
		return
	}
	t.begun = true
	prompt, start := n.prompt(t), history.Event{Kind: history.Start, Session: t.conversation(), Subagent: t.subagent}
	// Where many messages are lost, to infer a layer would be to charge it with them.
	if t.unanswered*10 <= t.calls {
		if prompt == "" || t.subagent { // a subagent's brief is added to what is stored
			start.Unrecorded = append(start.Unrecorded, history.Prompt)
		}
		if len(t.offers) == 0 {
			start.Unrecorded = append(start.Unrecorded, history.Schemas)
		}
	}
	n.tell(t, start)
	if prompt != "" {
		n.tell(t, promptPieces(prompt, n.persona)...)
	}
}

func (n *narrator) request(t *thread) {
	for len(t.offers) > 0 && (t.tools == nil || !t.offers[0].Time.After(t.time)) {
		n.tell(t, schemaPieces(t.tools, t.offers[0].Tools)...)
		t.tools, t.offers = t.offers[0].Tools, t.offers[1:]
	}
	n.tell(t, history.Event{Kind: history.Request})
}

func (n *narrator) finish(t *thread) {
	const most = 10_000 // far more than a turn makes, so the count is damaged
	n.begin(t)
	if t.unanswered > most {
		n.skipped++
	} else {
		for range t.unanswered {
			n.request(t)
		}
	}
	n.tell(t, history.Event{Kind: history.Totals, Usage: t.usage})
	t.finished = true
}

// advance reports a row, unless it was written after the outline was made.
func (n *narrator) advance(t *thread, row *sqlite.Row) {
	for ; t.read < len(t.marks) && t.marks[t.read].row <= row.ID(); t.read++ {
		if m := t.marks[t.read]; m.row == row.ID() {
			n.begin(t)
			n.message(t, m, row)
			if t.read == len(t.marks)-1 {
				n.finish(t)
			}
		}
	}
}

func (n *narrator) message(t *thread, m messageMark, row *sqlite.Row) {
	if at := timeOf(row); at.After(t.time) { // a copy may keep its original's time
		t.time = at
	}
	if m.first {
		n.tell(t, history.Event{Kind: history.Compact})
	}
	if m.reply {
		n.request(t)
	}
	content := cmp.Or(n.text(row, "api_content"), n.text(row, "content"))
	switch role, tool := row.Text("role"), row.Text("tool_name"); {
	case m.summary:
		n.piece(t, history.Prompt, content)
		n.calls(t, m, row)
	case role == "assistant":
		n.piece(t, history.Model, content)
		if t.reasoning {
			n.piece(t, history.Model, n.text(row, "reasoning_content"))
		}
		n.calls(t, m, row)
	case role == "tool" && tool == "terminal":
		n.piece(t, history.Terminal, content)
	case role == "tool", role == "user" && strings.HasPrefix(content, "[ASYNC DELEGATION "):
		n.piece(t, history.OtherTools, content)
	case role == "user":
		n.piece(t, history.User, content)
		n.use(t, history.Skill, invokedSkill(content))
	}
}

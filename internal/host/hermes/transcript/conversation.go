package transcript

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/sqlite"
)

// sources are what is read beside the database, once for all its batches.
type sources struct {
	persona func() string
	offers  func() (bySession map[string][]toolOffer, skipped int)
}

func sourcesIn(home string) sources {
	persona := func() string {
		text, _ := os.ReadFile(filepath.Join(home, Persona))
		return strings.TrimSpace(string(text))
	}
	return sources{sync.OnceValue(persona), sync.OnceValues(readOffers)}
}

func (s sources) conversations(f history.File, visit func(history.Event)) (skipped int, err error) {
	offers, badOffers := s.offers()
	err = sqlite.Read(f.Path, tablesOf(f), func(db *sqlite.DB) {
		n := narrator{db: db, visit: visit, persona: s.persona()}
		n.narrate(offers)
		skipped = n.skipped + db.Skipped
		if f.Batch == nil || f.Batch.First {
			skipped += badOffers
		}
	})
	return skipped, err
}

// A narrator turns rows into events.
type narrator struct {
	db      *sqlite.DB
	visit   func(history.Event)
	persona string
	skipped int
}

// narrate reads the messages twice: first in outline, since only
// later rows show where a compaction began, and then for their text.
func (n *narrator) narrate(offers map[string][]toolOffer) {
	threads, byID := readThreads(n.db)
	readMarks(n.db, byID)
	n.db.Skipped = 0 // the second reading meets the same values
	for _, t := range threads {
		t.offers = offers[t.id]
		t.outline()
	}
	const query = `SELECT session_id, role, timestamp, tool_name, content, api_content, reasoning_content, tool_calls
		FROM messages ORDER BY rowid`
	for row := range n.db.Query(query) {
		if t := byID[row.Text("session_id")]; t != nil && t.read < len(t.marks) {
			n.advance(t, row)
		}
	}
	for _, t := range threads {
		if !t.finished && (t.begun || t.calls > 0) {
			n.finish(t)
		}
	}
}

// prompt returns a thread's system prompt, or "". From schema 33 on, each distinct one is kept once, by its hash.
func (n *narrator) prompt(t *thread) string {
	const query = `SELECT coalesce((SELECT prompt FROM system_prompts WHERE hash = system_prompt_hash), system_prompt)
		AS prompt FROM sessions WHERE id = ?`
	for row := range n.db.Query(query, t.id) {
		return textOf(row, "prompt")
	}
	return ""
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
	prompt := n.prompt(t)
	start := history.Event{Kind: history.Start, Session: t.conversation(), Subagent: t.subagent}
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
		if short := t.offers[0].ShortSkills; !slices.Equal(short, t.shortSkills) {
			n.tell(t, skillPieces(n.prompt(t), short)...)
			t.shortSkills = short
		}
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

// advance reports a thread's next message.
func (n *narrator) advance(t *thread, row sqlite.Row) {
	n.begin(t)
	n.message(t, t.marks[t.read], row)
	t.read++
	if t.read == len(t.marks) {
		n.finish(t)
	}
}

func (n *narrator) message(t *thread, m messageMark, row sqlite.Row) {
	if at := timeOf(row, "timestamp"); at.After(t.time) { // a copy may keep its original's time
		t.time = at
	}
	if m.first {
		n.tell(t, history.Event{Kind: history.Compact})
	}
	if m.reply {
		n.request(t)
	}
	content := cmp.Or(textOf(row, "api_content"), textOf(row, "content"))
	switch role, tool := row.Text("role"), row.Text("tool_name"); {
	case m.summary:
		n.piece(t, history.Prompt, content)
		n.calls(t, m, row)
	case role == "assistant":
		n.piece(t, history.Model, content)
		if t.reasoning {
			n.piece(t, history.Model, textOf(row, "reasoning_content"))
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

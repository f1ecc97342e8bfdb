package transcript

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/sqlite"
)

// A thread is a row of sessions, with an outline of its messages.
type thread struct {
	id          string
	parent      *thread
	successor   *thread // took over when this one was compacted
	subagent    bool
	copied      bool // it began with copies of its parent's messages
	reasoning   bool // its provider is sent the model's reasoning back
	calls       int  // as Hermes counted them
	usage       history.Usage
	marks       []messageMark
	time        time.Time // of the start, then of the latest message read
	ended       time.Time
	endReason   string
	read        int // how many of the marks have been reported
	begun       bool
	offers      []toolOffer // those still to come
	tools       []schemaSize
	shortSkills []string // as of the last request
	finished    bool
	unanswered  int // requests that left no message
}

// A messageMark is what must be known of a message before any is reported.
type messageMark struct {
	print   uint64 // the same in a copy, though compaction shortens arguments and results
	reply   bool   // the model's answer to a request; a copy of one is not
	summary bool
	retired bool // by a compaction within the session
	first   bool // of those that such a compaction inserted
}

func (m messageMark) resembles(other messageMark) bool { return m.print == other.print }

// conversation returns the ID by which Hermes lists the whole conversation: its latest.
func (t *thread) conversation() string {
	for t.subagent && t.parent != nil {
		t = t.parent
	}
	for t.successor != nil {
		t = t.successor
	}
	return t.id
}

// readThreads reads the sessions, oldest first. A parent always precedes its children.
func readThreads(db *sqlite.DB) (threads []*thread, byID map[string]*thread) {
	const query = `SELECT id, parent_session_id, source, model, model_config, started_at, ended_at, end_reason,
		api_call_count, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens FROM sessions ORDER BY rowid`
	byID = map[string]*thread{}
	for row := range db.Query(query) {
		t := threadOf(row)
		t.parent = byID[row.Text("parent_session_id")]
		follows := func(reason string) bool {
			return t.parent != nil && t.parent.endReason == reason && !t.time.Before(t.parent.ended)
		}
		switch {
		case follows("compression") && t.parent.successor == nil:
			t.copied, t.subagent = true, t.parent.subagent
			t.parent.successor = t
		case follows("branched") || gjson.Get(row.Text("model_config"), "_branched_from").Exists():
			t.copied = t.parent != nil
		default:
			t.subagent = t.parent != nil || row.Text("source") == "subagent"
		}
		threads = append(threads, t)
		byID[t.id] = t
	}
	return threads, byID
}

func threadOf(row sqlite.Row) *thread {
	model, cached := strings.ToLower(row.Text("model")), row.Int("cache_read_tokens")
	isModel := func(family string) bool { return strings.Contains(model, family) }
	return &thread{
		id: row.Text("id"), calls: int(row.Int("api_call_count")),
		time: timeOf(row, "started_at"), ended: timeOf(row, "ended_at"), endReason: row.Text("end_reason"),
		reasoning: isModel("deepseek") || isModel("kimi") || isModel("mimo"),
		usage: history.Usage{
			Input:  row.Int("input_tokens") + cached + row.Int("cache_write_tokens"),
			Cached: cached,
			Output: row.Int("output_tokens"),
		},
	}
}

// readMarks gives each thread the marks of its messages.
func readMarks(db *sqlite.DB, threads map[string]*thread) {
	const query = `SELECT session_id, role, compacted, tool_call_id, tool_calls,
		iif(role = 'tool', NULL, content) AS content FROM messages ORDER BY rowid`
	seed := maphash.MakeSeed()
	for row := range db.Query(query) {
		if t := threads[row.Text("session_id")]; t != nil {
			t.marks = append(t.marks, markOf(row, seed))
		}
	}
}

func markOf(row sqlite.Row, seed maphash.Seed) messageMark {
	role, content := row.Text("role"), row.Text("content")
	identity := row.Text("tool_call_id")
	if role != "tool" {
		identity = cmp.Or(gjson.Get(row.Text("tool_calls"), "0.id").Str, content)
	}
	summary := isSummary(content)
	return messageMark{
		print: maphash.String(seed, role+identity), summary: summary,
		reply: role == "assistant" && !summary, retired: row.Int("compacted") == 1,
	}
}

func isSummary(content string) bool {
	return strings.HasPrefix(content, "[CONTEXT COMPACTION") || strings.HasPrefix(content, "[CONTEXT SUMMARY]") ||
		strings.HasPrefix(content, "[PRIOR CONTEXT — ")
}

// outline finds the compactions and the copies. Compaction inserts the first few
// messages again, then a summary, then the last few, and marks none as a copy.
func (t *thread) outline() {
	var earlier []messageMark
	if t.copied {
		earlier = t.parent.marks
	}
	for rest := t.marks; len(rest) > 0; {
		n := untilCompaction(rest, earlier)
		dismissCopies(rest[:n], earlier)
		earlier, rest = rest[:n], rest[n:]
		if len(rest) > 0 {
			rest[0].first = true
		}
	}
	t.unanswered = t.calls
	for _, m := range t.marks {
		if m.reply {
			t.unanswered--
		}
	}
	// Hermes 0.15.1 never writes the originals of a turn that it compacts midway.
	for i := 0; t.copied && t.calls > 0 && t.unanswered < 0; i++ {
		if t.marks[i].reply {
			t.marks[i].reply = false
			t.unanswered++
		}
	}
}

// untilCompaction returns how many marks precede the next compaction's.
// A compaction may keep older summaries, so only one after a new reply begins the next.
func untilCompaction(marks, earlier []messageMark) int {
	const longestHead = 16
	resumed := false
	for i, m := range marks {
		switch {
		case i == 0 && !m.retired:
			return len(marks)
		case !m.retired:
			return i
		case m.reply && !resumed:
			resumed = !slices.ContainsFunc(earlier, m.resembles)
		case m.summary && resumed:
			head := min(longestHead, i/2)
			for !slices.EqualFunc(marks[:head], marks[i-head:i], messageMark.resembles) {
				head--
			}
			return i - head
		}
	}
	return len(marks)
}

// dismissCopies unmarks the replies at the start of marks that earlier has too.
func dismissCopies(marks, earlier []messageMark) {
	last := -1 // copies keep their order, so a like reply after the last one is new
	for i, m := range marks {
		if !m.reply {
			continue
		}
		found := slices.IndexFunc(earlier[last+1:], m.resembles)
		if found < 0 {
			return
		}
		marks[i].reply, last = false, last+1+found
	}
}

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
	row        int64
	id         string
	parent     *thread
	successor  *thread // took over when this one was compacted
	subagent   bool
	copied     bool // it began with copies of its parent's messages
	reasoning  bool // its provider is sent the model's reasoning back
	calls      int  // as Hermes counted them
	usage      history.Usage
	marks      []messageMark
	time       time.Time // of the start, then of the latest message read
	read       int       // marks
	begun      bool
	offers     []toolOffer // those still to come
	tools      []schemaSize
	finished   bool
	unanswered int // requests that left no message
}

// A messageMark is what must be known of a message before any is reported.
type messageMark struct {
	row     int64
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
func readThreads(sessions *sqlite.Table) (threads []*thread, byID map[string]*thread, err error) {
	type ending struct {
		reason string
		at     float64
	}
	byID, endings := map[string]*thread{}, map[*thread]ending{}
	err = sessions.Scan(sqlite.First, func(row *sqlite.Row) bool {
		started, cached := row.Float("started_at"), row.Int("cache_read_tokens")
		t := &thread{
			row: row.ID(), id: row.Text("id"), parent: byID[row.Text("parent_session_id")],
			calls: int(row.Int("api_call_count")), time: time.UnixMicro(int64(started * 1e6)),
			usage: history.Usage{Input: row.Int("input_tokens") + cached + row.Int("cache_write_tokens"), Cached: cached, Output: row.Int("output_tokens")},
		}
		model, config := strings.ToLower(row.Text("model")), row.Text("model_config")
		t.reasoning = strings.Contains(model, "deepseek") || strings.Contains(model, "kimi") || strings.Contains(model, "mimo")
		switch end := endings[t.parent]; {
		case end.reason == "compression" && started >= end.at && t.parent.successor == nil:
			t.copied, t.subagent, t.parent.successor = true, t.parent.subagent, t
		case end.reason == "branched" && started >= end.at || gjson.Get(config, "_branched_from").Exists():
			t.copied = t.parent != nil
		default:
			t.subagent = t.parent != nil || row.Text("source") == "subagent"
		}
		threads, byID[t.id], endings[t] = append(threads, t), t, ending{row.Text("end_reason"), row.Float("ended_at")}
		return true
	})
	return threads, byID, err
}

func markOf(row *sqlite.Row, seed maphash.Seed) messageMark {
	role := row.Text("role")
	m := messageMark{row: row.ID(), retired: row.Int("compacted") == 1}
	identity := row.Text("tool_call_id")
	if role != "tool" && max(row.Len("content"), row.Len("tool_calls")) <= sqlite.MaxValue {
		content, call := row.Text("content"), gjson.Get(row.Text("tool_calls"), "0.id").Str
		m.summary, identity = isSummary(content), cmp.Or(call, content)
	}
	m.reply, m.print = role == "assistant" && !m.summary, maphash.String(seed, role+identity)
	return m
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
		if earlier, rest = rest[:n], rest[n:]; len(rest) > 0 {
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

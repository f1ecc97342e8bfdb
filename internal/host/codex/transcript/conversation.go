package transcript

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

// maxForks is how many forks of forks are followed.
const maxForks = 64

// Conversations visits the events of a session's or a subagent's file. A fork
// may begin in another of the files.
func Conversations(f history.File, files []history.File, visit func(history.Event)) (skipped int, err error) {
	c := conversation{
		Thread: history.Thread{Visit: visit}, files: files, calls: map[string]history.Layer{},
		skills: map[string]string{},
	}
	skipped, err = history.Rows(f, nil, c.row)
	c.Release(nil)
	return skipped + c.unknown, err
}

type conversation struct {
	history.Thread
	files          []history.File
	forks, unknown int

	start        history.Event
	started      bool
	origin       string // the session that the rows were first written to
	instructions string
	now          time.Time

	turn             int // the user's messages so far, which mark the pieces
	calls            map[string]history.Layer
	script           history.Layer     // of the last script, which a wait continues
	skills           map[string]string // by the end of their path
	kept             bool              // the items being read are a compaction's
	recorded         bool              // usage comes in records, which token_count repeats
	total            string            // the last running total
	reasoned         bool              // the reply has a reasoning item
	resendsReasoning bool              // the model is sent the reasoning of earlier turns
}

func (c *conversation) row(line gjson.Result) {
	row := line.Map()
	payload := row["payload"]
	c.now = row["timestamp"].Time()
	switch row["type"].Str {
	case "session_meta":
		c.meta(payload)
	case "response_item":
		c.item(payload.Map(), row["metadata"])
	case "token_usage_record":
		c.recorded = true
		c.request(history.Keep(payload.Get("response_id")), payload.Get("usage"))
	case "event_msg":
		c.event(payload)
	case "compacted":
		c.compact(payload.Map())
	case "turn_context", "world_state", "inter_agent_communication_metadata": // what they add is an item too
	default:
		c.unknown++
	}
}

func (c *conversation) meta(payload gjson.Result) {
	meta := payload.Map()
	if c.origin == "" { // a fork goes on with its parent's rows
		c.start = history.Event{Session: sessionOf(payload), Time: c.now}
		c.start.Subagent = meta["source"].Get("subagent").Exists()
		parent := meta["source"].Get("subagent.thread_spawn.parent_thread_id")
		if parent.Exists() && !meta["session_id"].Exists() {
			c.start.Session = history.Keep(parent)
		}
		c.instructions = history.Keep(meta["base_instructions"].Get("text"))
	}
	c.origin = history.Keep(meta["id"])
	if base := meta["history_base"]; base.IsObject() {
		c.inherit(base.Get("thread_id").Str, base.Get("end_byte_offset").Int())
	}
}

// inherit reads the start of the session that this one was forked from.
func (c *conversation) inherit(id string, size int64) {
	i := slices.IndexFunc(c.files, func(f history.File) bool {
		return strings.HasSuffix(strings.TrimSuffix(f.Path, history.Compressed), "-"+id+".jsonl")
	})
	c.forks++
	if i < 0 || size <= 0 || c.forks > maxForks {
		c.unknown++
		return
	}
	unknown := c.unknown // the parent's own reading reports its rows
	parent := c.files[i]
	parent.Head, parent.Tail = size, 0
	if _, err := history.Rows(parent, nil, c.row); err != nil {
		unknown++
	}
	c.unknown = unknown
}

// begin starts the thread. Only in code mode are the tools recorded, as its first item.
func (c *conversation) begin(tools bool) {
	if c.started {
		return
	}
	c.started, c.start.Kind = true, history.Start
	if !tools {
		c.start.Unrecorded = []history.Layer{history.Schemas}
		if c.instructions == "" {
			c.start.Unrecorded = []history.Layer{history.Prompt, history.Schemas}
		}
	}
	c.Emit(c.start)
	c.Add(0, history.Event{Layer: history.Prompt, Standing: true, Text: c.instructions})
}

func (c *conversation) event(payload gjson.Result) {
	switch payload.Get("type").Str {
	case "token_count":
		info := payload.Get("info").Map()
		usage := info["last_token_usage"]
		billed := usage.Get("input_tokens").Int() > 0
		if billed {
			c.resendsReasoning = info["last_usage_includes_reasoning"].Bool()
		}
		// The row is written again whenever the rate limits change.
		if total := info["total_token_usage"].Raw; !c.recorded && total != "" && total != c.total {
			c.total = strings.Clone(total)
			if billed {
				c.request(c.origin+total, usage)
			}
		}
	case "task_started", "turn_aborted":
		c.Release(nil)
	case "thread_rolled_back":
		c.turn = max(0, c.turn-int(payload.Get("num_turns").Int()))
		c.Drop(func(mark int) bool { return mark > c.turn || -mark > c.turn })
	}
}

func (c *conversation) request(id string, usage gjson.Result) {
	c.begin(false)
	c.Release(&history.Event{ID: id, Time: c.now, Usage: history.Usage{
		Input: usage.Get("input_tokens").Int(), Cached: usage.Get("cached_input_tokens").Int(),
		Output: usage.Get("output_tokens").Int(),
	}})
	if c.reasoned { // it is sent back encrypted, so the provider's count is the only one
		c.Add(-c.turn, history.Event{Layer: history.Model, Tokens: usage.Get("reasoning_output_tokens").Int()})
	}
	c.reasoned = false
}

// newTurn is called for each message of the user's. Reasoning has a negative mark.
func (c *conversation) newTurn() {
	c.turn++
	if !c.resendsReasoning {
		c.Drop(func(mark int) bool { return mark < 0 })
	}
}

func (c *conversation) compact(payload fields) {
	c.Release(nil)
	c.Compact()
	if !payload["replacement_history"].IsArray() {
		c.add(history.Model, payload["message"].Str)
		return
	}
	c.kept = true
	for _, item := range payload["replacement_history"].Array() {
		c.item(item.Map(), gjson.Result{})
	}
	c.kept = false
	c.Release(nil)
}

func (c *conversation) add(layer history.Layer, text string) {
	c.Add(c.turn, history.Event{Layer: layer, Text: text, Time: c.now, Kept: c.kept})
}

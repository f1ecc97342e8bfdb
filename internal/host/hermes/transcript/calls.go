// Package transcript reads Hermes' state.db, and the sizes of tool schemas that the plugin reports.
package transcript

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/sqlite"
)

// Read returns the history in a Hermes home. Hermes 0.15.1 writes and dates a
// turn's messages only when the turn ends, so there a call may be dated well
// after its hook fired, and those of a running turn are absent.
func Read(home string) history.Log {
	s := sourcesIn(home)
	log := history.Log{
		Where: filepath.Join(home, "state.db"), Calls: calls, Conversations: s.conversations, Outlines: s.outlines,
	}
	if size, modified, err := sqlite.Stat(log.Where); err == nil {
		log.Files = []history.File{withSchemas(history.File{Path: log.Where, Size: size, Modified: modified})}
	}
	return log
}

// tables are what is read of state.db.
var tables = []sqlite.Table{
	messagesTable, sessionsTable, promptsTable, {Name: "schema_version", Columns: []string{"version"}},
}

var (
	messagesTable = sqlite.Table{
		Name:    "messages",
		Columns: []string{"session_id", "role", "tool_call_id", "tool_name", "timestamp", "active", "compacted"},
		Long:    []string{"content", "api_content", "reasoning_content", "tool_calls"},
	}
	sessionsTable = sqlite.Table{
		Name: "sessions",
		Columns: []string{
			"id", "parent_session_id", "source", "cwd", "model", "model_config", "started_at", "ended_at", "end_reason",
			"api_call_count", "input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens",
			"system_prompt_hash",
		},
		Long: []string{"system_prompt"},
	}
	promptsTable = sqlite.Table{Name: "system_prompts", Columns: []string{"hash"}, Long: []string{"prompt"}}
)

// SchemaVersion returns the version of the database at path, or 0 if it cannot be read.
func SchemaVersion(path string) (version int64) {
	_ = sqlite.Read(path, tables, func(db *sqlite.DB) {
		for row := range db.Query("SELECT max(version) AS version FROM schema_version") {
			version = row.Int("version")
		}
	})
	return version
}

func calls(f history.File, visit func(history.Call)) (skipped int, err error) {
	err = sqlite.Read(f.Path, tablesOf(f), func(db *sqlite.DB) {
		r := callReader{
			db: db, visit: visit, sessions: map[string]sessionInfo{},
			open: map[callKey]history.Call{}, retired: map[callKey]bool{},
		}
		r.read(f.Tail)
		skipped = r.skipped + db.Skipped
	})
	return skipped, err
}

// An ID alone does not name a call: some providers number each session's from 1.
type callKey struct{ session, id string }

// A callReader pairs the model's terminal calls with their results.
type callReader struct {
	db       *sqlite.DB
	visit    func(history.Call)
	sessions map[string]sessionInfo
	open     map[callKey]history.Call
	// retired has the calls that compaction may have inserted again: into a child
	// session in 0.15.1, and later into the same one, with the old rows inactive.
	retired map[callKey]bool
	skipped int
}

// read starts twice as far back as tail asks, since the calls found there tell which later ones are copies.
func (r *callReader) read(tail int64) {
	const query = `SELECT rowid, session_id, role, timestamp, active IS 0 AS inactive, tool_calls, tool_call_id, content
		FROM messages WHERE rowid >= ? ORDER BY rowid`
	firstWanted := r.db.TailStart("messages", tail)
	for row := range r.db.Query(query, r.db.TailStart("messages", 2*tail)) {
		switch row.Text("role") {
		case "assistant":
			r.request(row, row.Int("rowid") >= firstWanted)
		case "tool":
			r.result(row)
		}
	}
	byTime := func(a, b history.Call) int { return a.Time.Compare(b.Time) }
	for _, unanswered := range slices.SortedFunc(maps.Values(r.open), byTime) {
		r.visit(unanswered)
	}
}

func (r *callReader) request(row sqlite.Row, wanted bool) {
	calls := row.Text("tool_calls")
	if !strings.Contains(calls, `"terminal"`) {
		return
	}
	if !gjson.Valid(calls) {
		r.skipped++
		return
	}
	sessionID := row.Text("session_id")
	session := r.session(sessionID)
	continues := r.session(session.parent).continued
	for _, call := range history.Elements(gjson.Parse(calls)) {
		name, arguments := nameAndArguments(call)
		if name != "terminal" {
			continue
		}
		key := callKey{sessionID, history.Keep(call.Get("id"))}
		isCopy := r.retired[key] || continues && r.retired[callKey{session.parent, key.id}]
		if row.Int("inactive") == 1 || session.continued {
			r.retired[key] = true
		} else {
			delete(r.retired, key)
		}
		if isCopy || !wanted {
			continue
		}
		if unanswered, ok := r.open[key]; ok {
			r.visit(unanswered)
		}
		args := gjson.Parse(arguments)
		r.open[key] = history.Call{
			ID: key.id, Session: sessionID, Time: timeOf(row, "timestamp"),
			Command: history.Keep(args.Get("command")), Dir: workdirOf(session.dir, history.Keep(args.Get("workdir"))),
		}
	}
}

// nameAndArguments reads an element of tool_calls, in either of its forms.
func nameAndArguments(call gjson.Result) (name, arguments string) {
	name = cmp.Or(call.Get("function.name").Str, call.Get("name").Str)
	return name, cmp.Or(call.Get("function.arguments").String(), call.Get("arguments").String())
}

// textOf reads a column that Hermes fills with text, or with a list of parts behind a marker.
func textOf(row sqlite.Row, column string) string {
	text := row.Text(column)
	if parts, ok := strings.CutPrefix(text, "\x00json:"); ok {
		return history.Text(gjson.Parse(parts))
	}
	return text
}

func (r *callReader) result(row sqlite.Row) {
	if len(r.open) == 0 {
		return
	}
	key := callKey{row.Text("session_id"), row.Text("tool_call_id")}
	if call, ok := r.open[key]; ok {
		delete(r.open, key)
		call.Time = timeOf(row, "timestamp") // the nearer to when the hook fired
		r.visit(withOutcome(call, textOf(row, "content")))
	}
}

// withOutcome reads a terminal result. The record keeps the model's own
// command whatever a plugin made of it, so no call is known to have run as typed.
// A call whose output is not in the record, such as a background start, stays pending.
func withOutcome(call history.Call, content string) history.Call {
	if !strings.HasPrefix(content, "{") {
		call.Output = content
		switch {
		case strings.HasPrefix(content, "<persisted-output>"):
			call.Outcome = history.Ran
		case strings.HasPrefix(content, "[Tool execution "), strings.HasPrefix(content, "Error"):
			call.Outcome, call.Failed = history.Refused, true
		}
		return call
	}
	// Hints may follow the object, and are ignored.
	result := gjson.Parse(content)
	output, exit := result.Get("output"), result.Get("exit_code").Int()
	blocked := exit == -1 && (result.Get("error").Str != "" || result.Get("status").Str != "")
	call.Output, call.Failed = output.Str, exit != 0
	switch {
	case !output.Exists() || blocked:
		call.Outcome, call.Failed = history.Refused, true
	case !result.Get("pid").Exists():
		call.Outcome = history.Ran
	}
	return call
}

func timeOf(row sqlite.Row, column string) time.Time {
	return time.UnixMicro(int64(row.Float(column) * 1e6))
}

func workdirOf(sessionDir, workdir string) string {
	if filepath.IsAbs(workdir) {
		return workdir
	}
	return filepath.Join(sessionDir, workdir)
}

type sessionInfo struct {
	parent, dir string
	continued   bool // it ended by handing its messages to a child
}

func (r *callReader) session(id string) sessionInfo {
	const query = `SELECT parent_session_id, cwd, end_reason IN ('compression', 'branched') AS continued
		FROM sessions WHERE id = ?`
	info, known := r.sessions[id]
	if !known {
		for row := range r.db.Query(query, id) {
			info = sessionInfo{row.Text("parent_session_id"), row.Text("cwd"), row.Int("continued") == 1}
		}
		r.sessions[id] = info
	}
	return info
}

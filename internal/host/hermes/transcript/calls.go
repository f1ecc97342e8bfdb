// Package transcript reads Hermes' state.db, and the sizes of tool schemas that the plugin reports.
package transcript

import (
	"cmp"
	"errors"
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
	log := history.Log{Where: filepath.Join(home, "state.db"), Calls: calls, Conversations: conversations}
	if size, modified, err := sqlite.Stat(log.Where); err == nil {
		log.Files = []history.File{withSchemas(history.File{Path: log.Where, Size: size, Modified: modified})}
	}
	return log
}

// withMessages opens a database and calls read, unless Hermes has only just created the file.
func withMessages(f history.File, read func(db *sqlite.DB, messages *sqlite.Table) (int, error)) (int, error) {
	db, err := sqlite.Open(f.Path)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	messages, err := db.Table("messages")
	if errors.Is(err, sqlite.ErrNoTable) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return read(db, messages)
}

func calls(f history.File, visit func(history.Call)) (int, error) {
	return withMessages(f, func(db *sqlite.DB, messages *sqlite.Table) (int, error) { return scanCalls(f, db, messages, visit) })
}

func scanCalls(f history.File, db *sqlite.DB, messages *sqlite.Table, visit func(history.Call)) (int, error) {
	sessions, err := db.Table("sessions")
	if err != nil {
		return 0, err
	}
	r := callReader{
		visit: visit, marksInactive: messages.Has("active"),
		sessions: sessionIndex{table: sessions, next: sqlite.Last, known: map[string]sessionInfo{}},
		open:     map[callKey]history.Call{}, retired: map[callKey]bool{},
	}
	start, wanted, err := tailStart(messages, f.Tail)
	if err != nil {
		return 0, err
	}
	err = messages.Scan(start, func(row *sqlite.Row) bool {
		switch row.Text("role") {
		case "assistant":
			r.request(row, row.ID() >= wanted)
		case "tool":
			r.result(row)
		}
		return true
	})
	for _, call := range slices.SortedFunc(maps.Values(r.open), func(a, b history.Call) int { return a.Time.Compare(b.Time) }) {
		visit(call)
	}
	return r.skipped, cmp.Or(err, r.sessions.err)
}

// tailStart returns the first of the rows that make up the last tail bytes, and
// a row as far back again: calls found from there tell which later ones are copies.
func tailStart(messages *sqlite.Table, tail int64) (start, wanted int64, err error) {
	start, wanted = sqlite.First, sqlite.First
	if tail <= 0 {
		return start, wanted, nil
	}
	var size int64
	err = messages.ScanBack(sqlite.Last, func(row *sqlite.Row) bool {
		if start = row.ID(); size < tail {
			wanted = start
		}
		size += row.Size()
		return size/2 < tail
	})
	return start, wanted, err
}

// An ID alone does not name a call: some providers number each session's from 1.
type callKey struct{ session, id string }

// A callReader pairs the model's terminal calls with their results.
type callReader struct {
	visit         func(history.Call)
	sessions      sessionIndex
	marksInactive bool
	open          map[callKey]history.Call
	// retired has the calls that compaction may have inserted again: into a child
	// session in 0.15.1, and later into the same one, with the old rows inactive.
	retired map[callKey]bool
	skipped int
}

func (r *callReader) text(row *sqlite.Row, column string) string {
	if row.Len(column) > sqlite.MaxValue {
		r.skipped++
		return ""
	}
	return row.Text(column)
}

func (r *callReader) request(row *sqlite.Row, wanted bool) {
	calls := r.text(row, "tool_calls")
	if !strings.Contains(calls, `"terminal"`) {
		return
	}
	if !gjson.Valid(calls) {
		r.skipped++
		return
	}
	sessionID := row.Text("session_id")
	session := r.sessions.get(sessionID)
	continues := r.sessions.get(session.parent).continued
	for _, call := range history.Elements(gjson.Parse(calls)) {
		if cmp.Or(call.Get("function.name").Str, call.Get("name").Str) != "terminal" {
			continue
		}
		key := callKey{sessionID, history.Keep(call.Get("id"))}
		isCopy := r.retired[key] || continues && r.retired[callKey{session.parent, key.id}]
		if r.marksInactive && row.Int("active") == 0 || session.continued {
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
		args := gjson.Parse(cmp.Or(call.Get("function.arguments").String(), call.Get("arguments").String()))
		r.open[key] = history.Call{
			ID: key.id, Session: sessionID, Time: timeOf(row),
			Command: history.Keep(args.Get("command")), Dir: workdirOf(session.dir, history.Keep(args.Get("workdir"))),
		}
	}
}

func (r *callReader) result(row *sqlite.Row) {
	if len(r.open) == 0 {
		return
	}
	key := callKey{row.Text("session_id"), row.Text("tool_call_id")}
	if call, ok := r.open[key]; ok {
		delete(r.open, key)
		call.Time = timeOf(row) // the nearer to when the hook fired
		r.visit(withOutcome(call, r.text(row, "content")))
	}
}

// withOutcome reads a terminal result. The record keeps the model's own
// command whatever a plugin made of it, so no call is known to have run as typed.
// A call whose output is not in the record, such as a background start, stays pending.
func withOutcome(call history.Call, content string) history.Call {
	if parts, ok := strings.CutPrefix(content, "\x00json:"); ok {
		content = history.Text(gjson.Parse(parts))
	}
	if !strings.HasPrefix(content, "{") {
		switch call.Output = content; {
		case strings.HasPrefix(content, "<persisted-output>"):
			call.Outcome = history.Ran
		case strings.HasPrefix(content, "[Tool execution "), strings.HasPrefix(content, "Error"):
			call.Outcome, call.Failed = history.Refused, true
		}
		return call
	}
	// Hints may follow the object, and are ignored.
	result := gjson.GetMany(content, "output", "exit_code", "error", "status", "pid")
	output, exit, explained := result[0], result[1].Int(), result[2].Str != "" || result[3].Str != ""
	call.Output, call.Failed = output.Str, exit != 0
	switch {
	case !output.Exists() || exit == -1 && explained:
		call.Outcome, call.Failed = history.Refused, true
	case !result[4].Exists():
		call.Outcome = history.Ran
	}
	return call
}

func timeOf(row *sqlite.Row) time.Time {
	return time.UnixMicro(int64(row.Float("timestamp") * 1e6))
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

// sessionIndex reads sessions newest first, and only as far back as is needed.
type sessionIndex struct {
	table *sqlite.Table
	next  int64
	known map[string]sessionInfo
	err   error
}

func (s *sessionIndex) get(id string) sessionInfo {
	if _, ok := s.known[id]; !ok && id != "" && s.err == nil {
		s.err = s.table.ScanBack(s.next, func(row *sqlite.Row) bool {
			found, reason := row.Text("id"), row.Text("end_reason")
			s.known[found] = sessionInfo{row.Text("parent_session_id"), row.Text("cwd"), reason == "compression" || reason == "branched"}
			s.next = row.ID() - 1
			return found != id
		})
	}
	return s.known[id]
}

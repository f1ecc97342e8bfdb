package opencode

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/tsplugin"
	"github.com/rtk/rtk/internal/sqlite"
)

// History implements [host.Host].
func (a Agent) History() history.Log {
	log := history.Log{Calls: a.readCalls, Conversations: readConversations, Outlines: outlines}
	log.Where, log.Files = a.databases()
	return log
}

// databases returns the agent's usual database, and all that exist, newest first.
// A build of another channel than the released one has its own, such as opencode-CHANNEL.db.
func (a Agent) databases() (usual string, files []history.File) {
	data, named := a.Layout.DataDir(), a.Layout.Getenv("DB")
	usual = cmp.Or(named, a.ID+".db")
	if !filepath.IsAbs(usual) {
		usual = filepath.Join(data, usual)
	}
	paths := []string{usual}
	if named == "" {
		channels, _ := fs.Glob(os.DirFS(data), a.ID+"-*.db")
		for _, name := range channels {
			paths = append(paths, filepath.Join(data, name))
		}
	}
	for _, path := range paths {
		size, modified, err := sqlite.Stat(path)
		linked := slices.ContainsFunc(files, func(f history.File) bool { return host.SameFile(f.Path, path) })
		if err == nil && !linked {
			files = append(files, history.File{Path: path, Size: size, Modified: modified})
		}
	}
	slices.SortStableFunc(files, func(a, b history.File) int { return b.Modified.Compare(a.Modified) })
	return usual, files
}

// tablesOf returns the tables with only the sessions that f stands for.
func tablesOf(f history.File) []sqlite.Table {
	sessions := sqlite.Table{Name: "session", Columns: []string{"id", "parent_id", "directory"}}
	messages := sqlite.Table{Name: "message", Columns: []string{"id"}, Long: []string{"data"}}
	parts := sqlite.Table{
		Name: "part", Long: []string{"data"},
		Columns: []string{"session_id", "message_id", "time_created", "time_updated"},
	}
	if f.Batch != nil {
		wanted := " FROM main.part WHERE " + f.Among("session_id") + ")"
		sessions.Where = f.Among("id")
		messages.Where = "id IN (SELECT message_id" + wanted
		parts.Where = "rowid IN (SELECT rowid" + wanted // so that they come in order, and need no sorting
	}
	return []sqlite.Table{sessions, messages, parts}
}

// outlines looks at each part's time and size, since OpenCode changes parts in place.
func outlines(f history.File) ([]history.Outline, error) {
	const sessions = `SELECT id AS session, parent_id AS parent, 0 AS row_count, directory FROM session ORDER BY rowid`
	const parts = `SELECT session_id AS session, NULL AS parent, count(*) AS row_count,
		max(rowid), sum(time_updated), sum(row_size) FROM part GROUP BY session_id`
	return history.QueryOutlines(f, tablesOf(f), sessions, parts)
}

type sessionRow struct{ id, parent, dir string }

// A part is a piece of a message: a text, a tool's use, the start or end of a request.
type part struct {
	gjson.Result
	session sessionRow
	message string
	time    time.Time
}

// visitParts visits the parts in order, and first the messages, if those are wanted.
func visitParts(f history.File, message func(id string, data gjson.Result), visit func(part)) (int, error) {
	skipped := 0
	data := func(row sqlite.Row) gjson.Result {
		if text := row.Text("data"); gjson.Valid(text) {
			return gjson.Parse(text)
		}
		skipped++
		return gjson.Result{}
	}
	err := sqlite.Read(f.Path, tablesOf(f), func(db *sqlite.DB) {
		sessions := map[string]sessionRow{}
		for row := range db.Query("SELECT id, parent_id, directory FROM session") {
			sessions[row.Text("id")] = sessionRow{parent: row.Text("parent_id"), dir: row.Text("directory")}
		}
		if message != nil {
			for row := range db.Query("SELECT id, data FROM message") {
				message(row.Text("id"), data(row))
			}
		}
		const parts = "SELECT session_id, message_id, time_created, data FROM part WHERE rowid >= ? ORDER BY rowid"
		for row := range db.Query(parts, db.TailStart("part", f.Tail)) {
			session := sessions[row.Text("session_id")]
			session.id = row.Text("session_id")
			visit(part{data(row), session, row.Text("message_id"), time.UnixMilli(row.Int("time_created"))})
		}
	})
	return skipped, err
}

func (a Agent) readCalls(f history.File, visit func(history.Call)) (int, error) {
	settings, _ := a.Layout.Load("") // the history does not name the shell
	shell := string(shellOf(settings))
	return visitParts(f, nil, func(p part) {
		if p.Get("type").Str != "tool" {
			return
		}
		if p.Get("tool").Str != "bash" {
			p.visitOwnTool(visit)
			return
		}
		state := p.Get("state")
		call := history.Call{
			ID: history.Keep(p.Get("callID")), Session: p.session.id, Time: p.time, Dir: p.session.dir,
			Command: history.Keep(state.Get("input.command")), Shell: shell,
		}
		switch state.Get("status").Str {
		case "completed":
			exit := state.Get("metadata.exit")
			typedByUser := !exit.Exists() // no hook sees such a command
			if typedByUser || p.copiedByFork() {
				return
			}
			call.Output = a.readResult(state.Get("output").Str).Text
			call.Failed, call.Outcome = exit.Raw != "0", history.Ran
		case "error":
			call.Output, call.Failed, call.Outcome = state.Get("error").Str, true, history.Refused
		}
		visit(call)
	})
}

// copiedByFork reports a finished call that is older than its record.
func (p part) copiedByFork() bool {
	return p.Get("state.time.end").Int() < p.time.Add(-time.Second).UnixMilli()
}

// visitOwnTool visits a finished call of another tool than the shell, if the plugin serves that tool.
func (p part) visitOwnTool(visit func(history.Call)) {
	name, state := p.Get("tool").Str, p.Get("state")
	isMCP := strings.Contains(name, "_") && state.Get("title").Str == "" // it is named SERVER_TOOL
	served := isMCP || tsplugin.Searches(name)
	if !served || state.Get("status").Str != "completed" || p.copiedByFork() {
		return
	}
	visit(history.Call{
		ID: history.Keep(p.Get("callID")), Session: p.session.id, Time: p.time, Dir: p.session.dir,
		Tool: strings.Clone(name), Input: strings.Clone(state.Get("input").Raw),
		Output: state.Get("output").Str, Outcome: history.Ran,
	})
}

type messageKind struct{ user, summary bool }

// A conversation is a session. A piece's mark is its index in parts.
type conversation struct {
	history.Thread
	parts    []keptPiece
	keepFrom string // the first message that the coming compaction keeps
}

type keptPiece struct {
	history.Event
	message string
	cleared int64 // when OpenCode took an old result out, in Unix milliseconds
}

func readConversations(f history.File, visit func(history.Event)) (int, error) {
	messages, threads := map[string]messageKind{}, map[string]*conversation{}
	skipped, err := visitParts(f, func(id string, data gjson.Result) {
		messages[id] = messageKind{data.Get("role").Str == "user", data.Get("summary").Type == gjson.True}
	}, func(p part) {
		t := threads[p.session.id]
		if t == nil {
			t = &conversation{Thread: history.Thread{ID: p.session.id, Visit: visit}}
			threads[t.ID] = t
			t.Emit(history.Event{
				Kind: history.Start, Session: cmp.Or(p.session.parent, t.ID), Subagent: p.session.parent != "",
				Time: p.time, Unrecorded: []history.Layer{history.Prompt, history.Schemas},
			})
		}
		t.read(p, messages[p.message])
	})
	for _, t := range threads {
		t.Release(nil)
	}
	return skipped, err
}

func (t *conversation) read(p part, m messageKind) {
	add := func(layer history.Layer, text string, cleared int64) {
		piece := history.Sized(history.Event{Layer: layer, Text: text, Time: p.time})
		t.Add(len(t.parts), piece)
		t.parts = append(t.parts, keptPiece{piece, p.message, cleared})
	}
	switch p.Get("type").Str {
	case "step-start":
		t.Release(nil) // of a request that failed
		t.Drop(func(mark int) bool {
			cleared := t.parts[mark].cleared
			return cleared > 0 && cleared <= p.time.UnixMilli()
		})
		t.Hold()
	case "step-finish":
		count := func(key string) int64 { return p.Get("tokens." + key).Int() }
		t.Release(&history.Event{Time: p.time, Usage: history.Usage{
			Input:  count("input") + count("cache.read") + count("cache.write"),
			Cached: count("cache.read"),
			Output: count("output") + count("reasoning"),
		}})
		if m.summary {
			t.compact(cmp.Or(t.keepFrom, p.message), p.message)
		}
	case "compaction":
		t.keepFrom = strings.Clone(p.Get("tail_start_id").Str)
	case "text", "reasoning":
		switch text := p.Get("text").Str; {
		case p.Get("ignored").Bool():
		case !m.user:
			add(history.Model, text, 0)
		case p.Get("synthetic").Bool():
			add(history.Prompt, text, 0)
		default:
			add(history.User, text, 0)
		}
	case "tool":
		state, layer := p.Get("state"), history.OtherTools
		if p.Get("tool").Str == "bash" {
			layer = history.Terminal
		}
		add(history.Model, state.Get("input").Raw, 0)
		add(layer, state.Get("output").Str+state.Get("error").Str, state.Get("time.compacted").Int())
	}
}

// compact keeps the messages from first on. Their IDs sort by time.
func (t *conversation) compact(first, summary string) {
	t.Compact()
	t.parts = slices.DeleteFunc(t.parts, func(p keptPiece) bool { return p.message < first })
	for mark, p := range t.parts {
		p.Kept = p.message != summary
		t.Add(mark, p.Event)
	}
}

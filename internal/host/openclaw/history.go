package openclaw

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/tsplugin/transcript"
	"github.com/rtk/rtk/internal/sqlite"
)

// History has a database for each of OpenClaw's agents.
func (agent) History() history.Log {
	log := history.Log{
		Where: host.Below(stateDir(), "agents"), Calls: readCalls, Conversations: readConversations, Outlines: outlines,
	}
	names, _ := fs.Glob(os.DirFS(log.Where), "*/agent/openclaw-agent.sqlite")
	for _, name := range names {
		path := filepath.Join(log.Where, name)
		if size, modified, err := sqlite.Stat(path); err == nil {
			log.Files = append(log.Files, history.File{Path: path, Size: size, Modified: modified})
		}
	}
	slices.SortStableFunc(log.Files, func(a, b history.File) int { return b.Modified.Compare(a.Modified) })
	return log
}

var format = transcript.Format{Shell: "exec", Finish: finish}

func finish(call history.Call, message gjson.Result) history.Call {
	r, details := readResult(call.Output), message.Get("details")
	call.Output, call.Failed = r.text, r.failed
	// Of long details, OpenClaw may keep no status.
	started := slices.Contains([]string{"completed", "failed", "running"}, details.Get("status").Str) ||
		details.Get("originalSizeBytes").Exists()
	if !started {
		call.Outcome = history.Refused
	}
	return call
}

func readCalls(f history.File, visit func(history.Call)) (int, error) {
	var calls transcript.Calls
	defer func() { calls.End() }()
	return readSessions(f, func(header gjson.Result) func(gjson.Result) {
		calls.End()
		calls = format.Calls(header, visit)
		return calls.Read
	})
}

func readConversations(f history.File, visit func(history.Event)) (int, error) {
	return readSessions(f, func(header gjson.Result) func(gjson.Result) {
		return format.Conversation(header, false, visit)
	})
}

// ranScriptsLately reports a call in Code Mode near the end of the latest history.
func ranScriptsLately() (ran bool) {
	files := agent{}.History().Files
	if len(files) == 0 {
		return false
	}
	files[0].Tail = 256 << 10
	note := func(row gjson.Result) {
		ran = ran || row.Get(`message.content.#(name=="exec").arguments.code`).Exists()
	}
	// The doctor's own read reports errors.
	_, _ = readSessions(files[0], func(gjson.Result) func(gjson.Result) { return note })
	return ran
}

var eventsTable = sqlite.Table{
	Name: "transcript_events", Columns: []string{"session_id", "seq"}, Long: []string{"event_json", "event_zstd"},
}

func outlines(f history.File) ([]history.Outline, error) {
	const query = `SELECT session_id AS session, NULL AS parent, count(*) AS row_count,
		sum(rowid), sum(row_size) FROM transcript_events GROUP BY session_id ORDER BY session_id`
	return history.QueryOutlines(f, []sqlite.Table{eventsTable}, query)
}

// largestRow is the most that OpenClaw compresses into one row.
const largestRow = 4 << 20

// readSessions reads one session after another. begin is given its first row, and returns the reader of its rows.
func readSessions(f history.File, begin func(header gjson.Result) func(gjson.Result)) (skipped int, err error) {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(2*largestRow))
	if err != nil {
		return 0, err
	}
	defer decoder.Close()
	table := eventsTable
	table.Where = f.Among("session_id")
	// The first row is read even if it lies before the tail.
	const query = `SELECT session_id, event_json, event_zstd FROM transcript_events AS e
		WHERE rowid >= ? OR seq = (SELECT min(seq) FROM transcript_events WHERE session_id = e.session_id)
		ORDER BY session_id, seq`
	err = sqlite.Read(f.Path, []sqlite.Table{table}, func(db *sqlite.DB) {
		var session string
		var read func(gjson.Result)
		for row := range db.Query(query, db.TailStart(table.Name, f.Tail)) {
			text := row.Text("event_json")
			if text == "" {
				plain, _ := decoder.DecodeAll([]byte(row.Text("event_zstd")), nil) // a torn row is no JSON
				text = string(plain)
			}
			if !gjson.Valid(text) {
				skipped++
				continue
			}
			if id := row.Text("session_id"); read == nil || id != session {
				session, read = id, begin(gjson.Parse(text))
			}
			read(gjson.Parse(text))
		}
	})
	return skipped, err
}

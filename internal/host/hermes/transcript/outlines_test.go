package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/ncruces/go-sqlite3"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/sqlite"
)

func change(t *testing.T, sql string) {
	t.Helper()
	path := filepath.Join(os.Getenv("HERMES_HOME"), "state.db")
	if err := os.Chmod(path, 0o600); err != nil {
		t.Fatal(err)
	}
	conn, err := sqlite3.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if err := conn.Exec(sql); err != nil {
		t.Fatal(err)
	}
}

// record words the calls and events of each session in the files.
func record(t *testing.T, log history.Log, files []history.File) map[string]string {
	all := map[string]string{}
	for _, f := range files {
		part, err := history.Cached(fmt.Sprint("record", f.Batch == nil), f, func() (map[string]string, error) {
			part := map[string]string{}
			if _, err := log.Calls(f, func(c history.Call) { part[c.Session] += fmt.Sprint(c) }); err != nil {
				return nil, err
			}
			_, err := log.Conversations(f, func(e history.Event) { part[e.Thread] += fmt.Sprint(e) })
			return part, err
		})
		if err != nil {
			t.Fatal(err)
		}
		for session, text := range part {
			all[session] += text
		}
	}
	return all
}

func TestOutlinesReadOnlyAnIndexOfMessages(t *testing.T) {
	withFixture(t, "conversations13.db")
	for _, version := range []string{
		"CREATE INDEX idx_messages_session ON messages(session_id, timestamp)",
		`ALTER TABLE messages ADD COLUMN active;
		CREATE INDEX idx_messages_session_active ON messages(session_id, active, timestamp)`,
	} {
		change(t, version)
		var plan string
		err := sqlite.Read(Read(os.Getenv("HERMES_HOME")).Where, tables, func(db *sqlite.DB) {
			for row := range db.Query("EXPLAIN QUERY PLAN " + messageOutlines) {
				plan += row.Text("detail")
			}
		})
		if err != nil || !strings.Contains(plan, "COVERING INDEX") {
			t.Errorf("after %s: %s, %v", version, plan, err)
		}
	}
}

func TestCachedBatchesFollowEveryChange(t *testing.T) {
	withFixture(t, "conversations13.db")
	change(t, `ALTER TABLE messages ADD COLUMN active DEFAULT 1; ALTER TABLE messages ADD COLUMN compacted;
		INSERT INTO sessions (id) VALUES ('it''s long'), ('c');
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500)
		INSERT INTO messages (session_id, role, content) SELECT 'it''s long', 'assistant', i FROM n;
		INSERT INTO messages (session_id, role, content) VALUES ('c', 'assistant', 'x'), ('c', 'assistant', 'y')`)
	var before map[string]string
	for i, step := range []func(){
		func() {},
		func() { change(t, `INSERT INTO messages (session_id, role, content) VALUES ('sub', 'user', 'and')`) },
		func() { change(t, `UPDATE sessions SET input_tokens = 81 WHERE id = 'lost'`) },
		func() { change(t, `UPDATE messages SET active = 0, compacted = 1 WHERE content = 'x'`) },
		func() { offerHermes(`[{"name":"todo","schema":"{}"}]`, time.Now()) },
		func() { change(t, `DELETE FROM messages WHERE content = 'steps'`) },
		func() { change(t, `DELETE FROM sessions WHERE id = 'a'; DELETE FROM messages WHERE session_id = 'a'`) },
	} {
		step()
		log := Read(os.Getenv("HERMES_HOME"))
		log.Files[0].Modified = time.Unix(int64(i), 0) // the steps may share a tick of the clock
		batches, whole := log.Split(log.Files), record(t, log, log.Files)
		if len(batches) < 2 || cmp.Equal(whole, before) {
			t.Fatalf("step %d shows nothing, with %d batches", i, len(batches))
		}
		if diff := cmp.Diff(whole, record(t, log, batches)); diff != "" {
			t.Errorf("step %d: %s", i, diff)
		}
		before = whole
	}
}

package opencode

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/ncruces/go-sqlite3"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/history/historytest"
	"github.com/rtk/rtk/internal/system/systemtest"
)

const database = `PRAGMA locking_mode = exclusive; PRAGMA journal_mode = wal;
CREATE TABLE session (id TEXT PRIMARY KEY, parent_id TEXT, directory TEXT);
CREATE TABLE message (id TEXT PRIMARY KEY, data TEXT);
CREATE TABLE part (session_id TEXT, message_id TEXT, time_created INTEGER, data TEXT);
INSERT INTO session VALUES ('s', NULL, '/shop');
INSERT INTO message VALUES ('m1', '{"role":"user"}'), ('m2', '{"role":"assistant"}');
INSERT INTO part VALUES
	('s', 'm1', 1, '{"type":"text","text":"one two"}'),
	('s', 'm2', 2, '{"type":"step-start"}'),
	('s', 'm2', 3, '{"torn'),
	('s', 'm2', 4, '{"type":"tool","tool":"bash","callID":"c","state":{"status":"completed",
		"input":{"command":"ls"},"output":"a","metadata":{"exit":0},"time":{"end":5}}}'),
	('s', 'm2', 6, '{"type":"step-finish","tokens":{"input":9}}');`

func TestHistoryIsReadWhileOpenCodeRuns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "opencode.db")
	systemtest.Home(t)
	t.Setenv("OPENCODE_DB", path)
	t.Setenv("SHELL", "bash")
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE|sqlite3.OPEN_CREATE)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	err = conn.Exec(database)
	if errors.Is(err, sqlite3.IOERR_SHMMAP) {
		systemtest.SkipOnWindows(t, "a database can be shared only since 2018, and not under Wine 8")
	}
	must(t, err)
	log := Host.History()

	var calls []history.Call
	skipped, err := log.Calls(log.Files[0], func(c history.Call) { calls = append(calls, c) })
	want := history.Call{
		ID: "c", Session: "s", Time: time.UnixMilli(4), Dir: "/shop", Command: "ls", Output: "a", Outcome: history.Ran,
	}
	if diff := cmp.Diff([]history.Call{want}, calls); diff != "" || skipped != 1 || err != nil {
		t.Errorf("skipped %d, %v\n%s", skipped, err, diff)
	}

	var events historytest.Log
	_, err = log.Conversations(log.Files[0], events.Visit)
	lines := []string{"start s subagent=false unrecorded=[0 1]", "{9 0 0} [0 0 0 0 0 2]"}
	if diff := cmp.Diff(lines, events.Lines); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}

	var inBatch historytest.Log
	batch := log.Split(log.Files)[0]
	_, err = log.Conversations(batch, inBatch.Visit)
	if diff := cmp.Diff(lines, inBatch.Lines); diff != "" || err != nil || batch.Batch == nil {
		t.Errorf("in the batch %v: %v\n%s", batch.Batch, err, diff)
	}
	before, err := log.Outlines(log.Files[0])
	must(t, err)
	must(t, conn.Exec(`UPDATE part SET data = replace(data, 'two', 'three')`))
	if after, err := log.Outlines(log.Files[0]); err != nil || cmp.Equal(before, after) {
		t.Errorf("a part that was changed in place is not noticed (%v)", err)
	}
}

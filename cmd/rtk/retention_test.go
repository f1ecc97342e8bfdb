//go:build unix

package main

import (
	"os"
	"strings"
	"testing"
	"time"
)

const savedCap = 512 << 20

func TestRetentionNeedsNoReport(t *testing.T) {
	const call = `{"session_id":"s","tool_use_id":"c","hook_event_name":"PostToolUse","tool_name":"Bash",` +
		`"tool_input":{"command":"ls"},"tool_response":{"stdout":"a","stderr":""}}`
	for name, line := range map[string]string{
		"a command": "rtk ls",
		"a pipe":    "echo a | rtk pipe",
		"a rewrite": "rtk rewrite ls; true",
		"a hook":    "echo '" + call + "' | rtk hook claude",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, now := newAccount(t), time.Now()
			oldScan, newScan := "scans/"+strings.Repeat("0", 32)+".json", "scans/"+strings.Repeat("1", 32)+".json"
			gone := map[string]time.Duration{
				"saved/oldold": 8 * day, "saved/killedkilled.part": 2 * day, "expired/2020-01-01": 91 * day,
				"pending/2020-01-01.torntorntorn": day,
				"summaries/1999-01-01.json":       91 * day,
				oldScan:                           31 * day,
				"schemas/2020-01-01.jsonl":        91 * day,
				"unsupported/cursor":              8 * day, "totals/2020-01-01.abcdefgh.json.abcdefgh.tmp": 2 * day,
				"journal/2020-01-01.abcdefgh.jsonl.abcdefgh.tmp": 2 * day, "trust.json.abcdefgh.tmp": 2 * day,
			}
			kept := map[string]time.Duration{
				"saved/newnew": 6 * day, "saved/runningstill.part": time.Hour, "expired/2020-01-02": 89 * day,
				newScan:                    29 * day,
				"schemas/2020-01-02.jsonl": 89 * day, "unsupported/droid": 6 * day, "installs/pi.json": 999 * day,
				"trust.json": 999 * day, "history.db": 999 * day, "tee/upstream.log": 999 * day,
			}
			for _, folder := range strings.Fields("saved pending summaries expired scans schemas unsupported journal") {
				kept[folder+"/notes.txt"], kept[folder+"/2020-01-01.notes.jsonl"] = 999*day, 999*day
				kept[folder+"/notes.txt.abcdefgh.tmp"] = 999 * day
			}
			for _, files := range []map[string]time.Duration{gone, kept} {
				for file, age := range files {
					a.write("data/"+file, "", age)
				}
			}
			old, recent := now.Add(-92*day), now.Add(-89*day)
			a.write(journalOf(old), journalLine(old), 92*day)
			a.write(journalOf(recent), journalLine(recent), 89*day)
			a.write("data/tidied", "", time.Hour)

			a.sh(0, line)
			a.awaitTidying()

			for file := range gone {
				if a.has("data/" + file) {
					t.Errorf("%s outlived its limit", file)
				}
			}
			for file := range kept {
				if !a.has("data/" + file) {
					t.Errorf("%s was removed", file)
				}
			}
			date := old.UTC().Format(time.DateOnly)
			if a.has("data/journal/"+date+"*") || !a.has("data/totals/"+date+"*") || !a.has(journalOf(recent)) {
				t.Errorf("the journals are\n%s", a.sh(0, "ls data/journal data/totals"))
			}
			if m := a.metrics(); m.Executed+m.Attempted != 3 {
				t.Errorf("got %+v", m)
			}
		})
	}
}

// Each output is too small to spill to disk, and no tidying is due.
func TestFloodBetweenTidyingsStaysUnderTheCap(t *testing.T) {
	t.Parallel()
	a, text := newAccount(t), prose(1_000_000)
	a.write("data/saved/oldest", "", time.Hour)
	a.must(os.Truncate(a.path("data/saved/oldest"), savedCap-1)) // a hole, which takes no room
	a.must(os.Chtimes(a.path("data/saved/oldest"), time.Time{}, time.Now().Add(-time.Hour)))
	a.write("text", text, 0)
	a.checkNothingLost(a.sh(3, "for i in 1 2 3 4 5 6 7 8; do rtk ./grep text; done"), text)
	got := a.sh(1, "rtk recall oldest")
	if a.has("data/saved/oldest") || a.has("data/tidy.lock") {
		t.Errorf("the oldest output stayed, or a tidying ran: %s", got)
	}
}

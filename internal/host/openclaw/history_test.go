package openclaw

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ncruces/go-sqlite3"

	"github.com/rtk/rtk/internal/history"
)

func TestHistoryPairsCallsWithinTheirSession(t *testing.T) {
	newHome(t)
	const call = `{"message":{"role":"assistant","content":[{"type":"toolCall","id":%q,"name":"exec","arguments":%s}]}}`
	const result = `{"message":{"role":"toolResult","toolCallId":%q,"content":%q,"details":{"status":%q}}}`
	encoder, _ := zstd.NewWriter(nil)
	packed := encoder.EncodeAll(fmt.Appendf(nil, result, "1", "no\n\n(Command exited with code 2)", "completed"), nil)
	sql := "CREATE TABLE transcript_events (session_id, seq, event_json, event_zstd);"
	for seq, row := range [][2]string{
		{"a", `{"type":"session","id":"a","cwd":"/shop"}`},
		{"b", `{"type":"session","id":"b","cwd":"/farm"}`},
		{"a", fmt.Sprintf(call, "1", `{"command":"make"}`)},
		{"b", fmt.Sprintf(call, "1", `{"command":"rm x"}`)},
		{"b", fmt.Sprintf(result, "1", "exec denied", "error")},
		{"b", fmt.Sprintf(call, "2", `{"code":"return 1"}`)},
		{"b", `{"torn`},
		{"b", fmt.Sprintf(call, "3", `{"command":"ls"}`)},
	} {
		sql += fmt.Sprintf("INSERT INTO transcript_events VALUES ('%s', %d, '%s', NULL);", row[0], seq, row[1])
	}
	sql += fmt.Sprintf("INSERT INTO transcript_events VALUES ('a', 9, NULL, x'%x');", packed)
	path := filepath.Join(stateDir(), "agents", "main", "agent", "openclaw-agent.sqlite")
	write(t, path, "")
	conn, err := sqlite3.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if err := conn.Exec(sql); err != nil {
		t.Fatal(err)
	}

	log := Host.History()
	var got []string
	skipped, err := log.Calls(log.Files[0], func(c history.Call) {
		got = append(got, fmt.Sprintln(c.Session, c.Dir, c.Command, c.Output, c.Failed, c.Outcome))
	})
	want := []string{
		fmt.Sprintln("a /shop make no true", history.Ran),
		fmt.Sprintln("b /farm rm x exec denied false", history.Refused),
		fmt.Sprintln("b /farm ls  false", history.Pending),
	}
	if !slices.Equal(got, want) || skipped != 1 || err != nil {
		t.Errorf("got %q, skipped %d, %v", got, skipped, err)
	}
	outlines, err := log.Outlines(log.Files[0])
	if err != nil || len(outlines) != 2 || outlines[0].Session != "a" || outlines[0].Rows != 3 {
		t.Errorf("the outlines are %v, %v", outlines, err)
	}
	var commands []string
	log.Files[0].Batch = &history.Batch{Sessions: []string{"b"}}
	_, err = log.Calls(log.Files[0], func(c history.Call) { commands = append(commands, c.Command) })
	if !slices.Equal(commands, []string{"rm x", "ls"}) || err != nil {
		t.Errorf("a batch of one session has %q, %v", commands, err)
	}
	if !ranScriptsLately() {
		t.Error("the call in Code Mode was not noticed")
	}
}

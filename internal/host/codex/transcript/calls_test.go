package transcript

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/internal/history"
)

func TestCalls(t *testing.T) {
	const thread = "01a2acc7-d844-7de0-9c3a-5ddb153d252d"
	asked := func(id, line string) string {
		return `{"payload":{"type":"function_call","name":"exec_command","arguments":"{\"cmd\":\"` + line +
			`\"}","call_id":"` + id + "\"}}\n"
	}
	answered := func(id, text string) string {
		return `{"payload":{"type":"function_call_output","call_id":"` + id + `","output":"` + text + "\"}}\n"
	}
	ran := func(id, line, rest string) string {
		return `{"payload":{"type":"item_completed","started_at_ms":5,"item":{"type":"CommandExecution","id":"` + id +
			`","command":["/bin/bash","-lc","` + line + `"],"cwd":"file:///tmp/my%20shop",` + rest + "}}}\n"
	}
	rows := `{"type":"session_meta","payload":{"session_id":"s","cwd":"/tmp","cli_version":"0.177.3"}}` + "\n" +
		asked("slow", "make") + answered("slow", `Process running with session ID 1\nOutput:\n`) +
		ran("slow", "'/my opt/rtk' make",
			`"status":"failed","source":"unified_exec_startup","exit_code":2,"aggregated_output":"no"`) +
		ran("exec-1", "rtk ls", `"status":"completed"`) +
		ran("unapproved", "/opt/rtk ls", `"status":"failed","source":"agent","exit_code":-1`) +
		ran("typed", "ls", `"source":"user_shell"`) +
		asked("forbidden", "git push") + answered("forbidden", "exec_command failed") +
		asked("older", "ls") + answered("older", `Process exited with code 0\nOutput:\na`) +
		asked("open", "sleep 9") + `{"payload":{"type":"function_call`

	home := t.TempDir()
	file := filepath.Join(home, "sessions/2026/12/24/rollout-2026-12-24T23-38-27-"+thread+".jsonl")
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := Locate(home, thread); got != file {
		t.Errorf("Locate = %q", got)
	}
	f := history.Find(home, ".jsonl")[0]
	if got := Version(f); got != "0.177.3" {
		t.Errorf("Version = %q", got)
	}
	var got []history.Call
	if skipped, err := Calls(f, "/opt/rtk", func(c history.Call) { got = append(got, c) }); skipped != 1 || err != nil {
		t.Errorf("skipped %d, %v", skipped, err)
	}
	at, shop := time.UnixMilli(5), "/tmp/my shop"
	want := []history.Call{
		{ID: "slow", Session: "s", Time: at, Dir: shop, Command: "make", Output: "no", Failed: true,
			Outcome: history.Rewritten},
		{ID: "exec-1", Session: "s", Time: at, Dir: shop, Command: "rtk ls", Outcome: history.AsTyped},
		{ID: "unapproved", Session: "s", Time: at, Dir: shop, Command: "/opt/rtk ls", Failed: true,
			Outcome: history.Refused},
		{ID: "forbidden", Session: "s", Dir: "/tmp", Command: "git push", Output: "exec_command failed", Failed: true,
			Outcome: history.Refused},
		{ID: "older", Session: "s", Dir: "/tmp", Command: "ls", Output: "a", Outcome: history.Ran},
		{ID: "open", Session: "s", Dir: "/tmp", Command: "sleep 9"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkCalls(b *testing.B) {
	output := strings.Repeat(`line of output here\n`, 200)
	call := `{"type":"response_item","payload":{"type":"function_call","name":"exec_command",` +
		`"arguments":"{\"cmd\":\"ls\"}","call_id":"c"}}
{"type":"event_msg","payload":{"type":"item_completed","thread_id":"t","item":{"type":"CommandExecution","id":"c",` +
		`"command":["sh","-c","ls"],"aggregated_output":"` + output + `","exit_code":0},"started_at_ms":5}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"c","output":"` + output + "\"}}\n"
	dir := b.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.jsonl"), []byte(strings.Repeat(call, 1000)), 0o600); err != nil {
		b.Fatal(err)
	}
	f := history.Find(dir, ".jsonl")[0]
	b.SetBytes(f.Size)
	for b.Loop() {
		calls := 0
		if _, err := Calls(f, "/opt/rtk", func(history.Call) { calls++ }); err != nil || calls != 1000 {
			b.Fatal(calls, err)
		}
	}
}

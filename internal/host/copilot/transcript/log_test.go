package transcript

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/internal/history"
)

func session(t *testing.T) history.File {
	t.Helper()
	const rows = `{"type":"session.start","data":{"context":{"cwd":"/tmp/shop"}}}
{"type":"system.message","data":{"content":"Help.<custom_instruction>Use cents.</custom_instruction>"}}
{"type":"user.message","data":{"content":"go","transformedContent":"go"}}
{"type":"session.usage_record","data":{"usage":{"inputTokens":9}}}
{"type":"assistant.message","data":{"toolRequests":[{"toolCallId":"a","name":"bash","arguments":{"command":"make"}}]}}
{"type":"tool.execution_start","data":{"toolCallId":"a","toolName":"bash","arguments":{"command":"make"}}}
{"type":"tool.execution_start","data":{"toolCallId":"b","toolName":"bash","arguments":{"command":"git push"}},"agentId":"sub"}
{"type":"hook.start","data":{"hookType":"postToolUse","input":{"timestamp":7,"toolName":"bash","toolArgs":{"command":"make"},"toolResult":{}}}}
{"type":"tool.execution_complete","data":{"toolCallId":"b","success":false,"error":{"message":"denied"}},"agentId":"sub"}
{"type":"tool.execution_complete","data":{"toolCallId":"a","success":true,"result":{"content":"no\n<shellId: 0 completed with exit code 10>"}}}
{"type":"tool.execution_st`
	dir := filepath.Join(t.TempDir(), "s")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "events.jsonl"), []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	return history.Find(dir, ".jsonl")[0]
}

func TestCalls(t *testing.T) {
	var got []history.Call
	if skipped, err := Calls(session(t), func(c history.Call) { got = append(got, c) }); skipped != 1 || err != nil {
		t.Errorf("skipped %d, %v", skipped, err)
	}
	want := []history.Call{
		{Session: "sub", Dir: "/tmp/shop", Command: "git push", Output: "denied", Failed: true, Outcome: history.Refused},
		{ID: "7-4", Session: "s", Dir: "/tmp/shop", Command: "make", Output: "no\n", Failed: true, Outcome: history.Ran},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestConversations(t *testing.T) {
	got := map[string][]history.Layer{}
	var input int64
	if _, err := Conversations(session(t), func(e history.Event) {
		if input += e.Usage.Input; e.Kind == history.Piece {
			got[e.Thread] = append(got[e.Thread], e.Layer)
		}
	}); err != nil || input != 9 {
		t.Errorf("input %d, %v", input, err)
	}
	want := map[string][]history.Layer{
		"s": {history.Prompt, history.Prompt, history.User, history.Model, history.Terminal}, "sub": {history.OtherTools},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

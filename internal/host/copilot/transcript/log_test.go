package transcript

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/internal/history"
)

// session is a log whose last row is torn.
func session() history.File { return history.Find("testdata/s", ".jsonl")[0] }

func TestCalls(t *testing.T) {
	var got []history.Call
	if skipped, err := Calls(session(), func(c history.Call) { got = append(got, c) }); skipped != 1 || err != nil {
		t.Errorf("skipped %d, %v", skipped, err)
	}
	want := []history.Call{
		{Session: "sub", Dir: "/tmp/shop", Command: "git push", Output: "denied", Failed: true,
			Outcome: history.Refused},
		{ID: "7-4", Session: "s", Dir: "/tmp/shop", Command: "make", Output: "no\n", Failed: true,
			Outcome: history.Ran},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestConversations(t *testing.T) {
	got := map[string][]history.Layer{}
	var input int64
	if _, err := Conversations(session(), func(e history.Event) {
		input += e.Usage.Input
		if e.Kind == history.Piece {
			got[e.Thread] = append(got[e.Thread], e.Layer)
		}
	}); err != nil || input != 9 {
		t.Errorf("input %d, %v", input, err)
	}
	want := map[string][]history.Layer{
		"s":   {history.Prompt, history.Prompt, history.User, history.Model, history.Terminal},
		"sub": {history.OtherTools},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

package opencode

import (
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/history/historytest"
)

// Each word is one token.
func TestOpenCodeConversationFollowsPruningAndCompactions(t *testing.T) {
	var got []int64
	thread, clock := conversation{Thread: history.Thread{Visit: historytest.RequestSizes(&got)}}, int64(0)
	say := func(id string, m messageKind, content string) {
		parts := []string{content}
		clock++
		if !m.user {
			parts = []string{`{"type":"step-start"}`, content, `{"type":"step-finish"}`}
		}
		for _, p := range parts {
			thread.read(part{Result: gjson.Parse(p), message: id, time: time.UnixMilli(clock)}, m)
		}
	}
	const yes = `{"type":"text","text":"yes"}`
	say("a", messageKind{user: true}, `{"type":"text","text":"one two three"}`)
	say("b", messageKind{}, `{"type":"tool","tool":"bash",`+
		`"state":{"output":"one two three four","time":{"compacted":4}}}`)
	say("c", messageKind{}, yes)
	say("d", messageKind{}, yes)
	say("e", messageKind{user: true}, `{"type":"compaction","tail_start_id":"d"}`)
	say("f", messageKind{summary: true}, yes)
	say("g", messageKind{}, yes)
	if want := []int64{3, 7, 4, 5, 2}; !slices.Equal(got, want) {
		t.Errorf("the requests held %v tokens, want %v", got, want)
	}
}

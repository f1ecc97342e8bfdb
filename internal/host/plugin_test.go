package host

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

func TestPiShowsNoMoreThanItWould(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "RTK_DATA_DIR"} {
		t.Setenv(name, dir)
	}
	var lines []string
	for i := range 20_000 {
		lines = append(lines, fmt.Sprint(i))
	}
	file := filepath.Join(dir, "pi-bash-1.log")
	if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	shown := strings.Join(lines[18_000:], "\n") + "\n\n[Showing lines 18001-20000 of 20000. Full output: " + file + "]"
	answer := func(command string) string {
		payload := gjson.Parse(`{"event":"after","command":"` + command + `","output":` + jsonString(shown) + `}`)
		return gjson.GetBytes(pi{}.Answer(Hook{Payload: payload}), "text").Str
	}
	if got := answer("./report"); !strings.HasPrefix(got, "0\n") || !strings.Contains(got, "rtk recall") || len(got) > len(shown) {
		t.Errorf("got %d bytes for Pi's %d: %.80q", len(got), len(shown), got)
	}
	for _, uncut := range []string{"cat report.txt", "gh auth token"} {
		if got := answer(uncut); got != "" {
			t.Errorf("%s: got %d bytes in place of Pi's result", uncut, len(got))
		}
	}
}

// requestSizes returns a visitor that notes how many tokens each request held.
func requestSizes(sizes *[]int64) func(history.Event) {
	var held int64
	return func(e history.Event) {
		switch held += e.Tokens; e.Kind {
		case history.Compact:
			held = 0
		case history.Request:
			*sizes = append(*sizes, held)
		default:
		}
	}
}

// In both conversations below, each word is one token.

func TestPiConversationFollowsBranchesAndCompactions(t *testing.T) {
	var got []int64
	tree := piTree{Thread: history.Thread{Visit: requestSizes(&got)}, byID: map[string]int{}}
	const reply = `"message":{"role":"assistant","content":"yes","usage":{"input":1}}`
	for _, row := range [][3]string{
		{"a", "", `"message":{"role":"user","content":"one two three"}`}, {"b", "a", reply},
		{"c", "b", `"message":{"role":"user","content":"one two three four five"}`}, {"d", "c", reply},
		{"e", "b", `"message":{"role":"user","content":"one two"}`}, {"f", "e", reply},
		{"g", "f", `"type":"compaction","summary":"done","firstKeptEntryId":"e"`}, {"h", "g", reply},
	} {
		tree.read(gjson.Parse(fmt.Sprintf(`{"id":%q,"parentId":%q,%s}`, row[0], row[1], row[2])))
	}
	if want := []int64{3, 9, 6, 4}; !slices.Equal(got, want) {
		t.Errorf("the requests held %v tokens, want %v", got, want)
	}
}

func TestOpenCodeConversationFollowsPruningAndCompactions(t *testing.T) {
	var got []int64
	thread, clock := opencodeThread{Thread: history.Thread{Visit: requestSizes(&got)}}, int64(0)
	say := func(id string, m opencodeMessage, part string) {
		parts := []string{part}
		if clock++; !m.user {
			parts = []string{`{"type":"step-start"}`, part, `{"type":"step-finish"}`}
		}
		for _, p := range parts {
			thread.read(opencodePart{Result: gjson.Parse(p), message: id, time: time.UnixMilli(clock)}, m)
		}
	}
	const yes = `{"type":"text","text":"yes"}`
	say("a", opencodeMessage{user: true}, `{"type":"text","text":"one two three"}`)
	say("b", opencodeMessage{}, `{"type":"tool","tool":"bash","state":{"output":"one two three four","time":{"compacted":4}}}`)
	say("c", opencodeMessage{}, yes)
	say("d", opencodeMessage{}, yes)
	say("e", opencodeMessage{user: true}, `{"type":"compaction","tail_start_id":"d"}`)
	say("f", opencodeMessage{summary: true}, yes)
	say("g", opencodeMessage{}, yes)
	if want := []int64{3, 7, 4, 5, 2}; !slices.Equal(got, want) {
		t.Errorf("the requests held %v tokens, want %v", got, want)
	}
}

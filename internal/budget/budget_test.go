package budget

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/internal/history"
)

type event = history.Event

func at(minute int) time.Time { return time.Unix(int64(1e9+60*minute), 0) }

func piece(layer history.Layer, n int64) event {
	return event{Kind: history.Piece, Layer: layer, Tokens: n}
}

func standing(layer history.Layer, part history.Part, name, group string, n int64) event {
	return event{Kind: history.Piece, Layer: layer, Part: part, Name: name, Group: group, Tokens: n, Standing: true}
}

func request(minute int, input int64) event {
	return event{Kind: history.Request, ID: fmt.Sprint(minute), Time: at(minute), Usage: history.Usage{Input: input}}
}

// read takes files oldest first.
func read(t *testing.T, filter Filter, files ...[]event) Report {
	t.Setenv("RTK_DATA_DIR", t.TempDir())
	log := history.Log{Conversations: func(f history.File, visit func(event)) (int, error) {
		for _, e := range files[f.Size] {
			visit(e)
		}
		return 0, nil
	}}
	for i := range slices.Backward(files) {
		log.Files = append(log.Files, history.File{Path: fmt.Sprint(i), Size: int64(i), Modified: at(999)})
	}
	return Read(log, filter, func(int64) {})
}

func wantLayers(t *testing.T, r Report, want string) {
	t.Helper()
	var got []string
	for _, l := range r.Layers {
		if l.Tokens > 0 {
			got = append(got, fmt.Sprint(l.Name, " ", l.Tokens, " ", l.Basis))
		}
	}
	if diff := cmp.Diff(want, strings.Join(append(got, fmt.Sprint("rest ", r.Unexplained)), ", ")); diff != "" {
		t.Error(diff)
	}
}

func conversation() []event {
	return []event{
		{Kind: history.Start, Session: "abc", Unrecorded: []history.Layer{history.Prompt, history.Schemas}},
		piece(history.User, 10), request(1, 1010),
		piece(history.Terminal, 100), request(2, 1110), request(3, 1117),
	}
}

func TestPiecesAreWeighedAndTheRestIsNotSpread(t *testing.T) {
	wantLayers(t, read(t, Filter{}, conversation()),
		"prompt_and_schemas 3000 inferred, terminal 200 counted, user 30 counted, rest 7")
}

func TestFilters(t *testing.T) {
	r := read(t, Filter{Since: at(3), Session: "ab"}, conversation())
	wantLayers(t, r, "prompt_and_schemas 1000 inferred, terminal 100 counted, user 10 counted, rest 7")
	wantLayers(t, read(t, Filter{Session: "x"}, conversation()), "rest 0")
}

func TestAForkCountsOnlyItsOwnRequests(t *testing.T) {
	r := read(t, Filter{}, conversation(), append(conversation(), request(4, 1110)))
	wantLayers(t, r, "prompt_and_schemas 4000 inferred, terminal 300 counted, user 40 counted, rest 7")
}

func TestCompactionKeepsOnlyWhatStands(t *testing.T) {
	r := read(t, Filter{}, []event{
		standing(history.Prompt, history.Plain, "", "", 50), piece(history.Terminal, 100), request(1, 0),
		{Kind: history.Compact}, piece(history.Model, 5), request(2, 0),
		standing(history.Prompt, history.Plain, "", "", 20), request(3, 0),
		{Kind: history.Totals, Usage: history.Usage{Input: 240}},
	})
	wantLayers(t, r, "prompt 120 counted, model 10 counted, terminal 100 counted, rest 10")
}

func TestLeversAreRankedByWhatTheyWouldHaveSaved(t *testing.T) {
	events := []event{
		standing(history.Schemas, history.Tool, "read", "file", 70),
		standing(history.Schemas, history.Tool, "write", "file", 70),
		standing(history.Schemas, history.Tool, "click", "browser", 200),
		standing(history.Schemas, history.Tool, "type", "browser", 100),
		standing(history.Schemas, history.Tool, ownTool, "rtk", 1),
		standing(history.Prompt, history.Skill, "pdf", "", 40), standing(history.Prompt, history.Skill, "git", "", 30),
		standing(history.Prompt, history.Memory, "AGENTS.md", "", 90),
		{Kind: history.Use, Name: "read"}, {Kind: history.Use, Part: history.Skill, Name: "git"},
		piece(history.Terminal, 50_000),
	}
	for minute := range 10 {
		events = append(events, request(minute, 0))
	}
	r := read(t, Filter{}, events)
	names := func(names []string) string { return strings.Join(names, "+") }
	r.Complete(Savings{Saved: 100, Missed: 1}, history.Advice{
		Tools: names, Skills: names, Memory: func(name string) string { return name },
		Needed: func(name string) bool { return name == "rtk" }, Compact: func(n int64) string { return fmt.Sprint(n) },
	})
	var got []string
	for _, l := range r.Levers {
		got = append(got, fmt.Sprintf("%s %d %d %.9s", l.Kind, l.Tokens, l.PerRequest, l.Advice))
	}
	// Each request would be 42,000 shorter, for one summary of 50,601.
	want := []string{
		"history 369399 0 40000", "tools 3000 300 browser", "memory 900 90 AGENTS.md", "skills 400 40 pdf",
		"rtk 10 0 Run `rtk ",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if r.Rtk.Saved != 990 {
		t.Errorf("rtk saved %d, want 100 in each of ten requests, less its schema", r.Rtk.Saved)
	}
}

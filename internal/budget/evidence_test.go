package budget

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/internal/history"
)

// chat is a conversation of one request, at the given minute.
func chat(minute int, input int64, events ...event) []event {
	start := event{Kind: history.Start, Session: fmt.Sprint("s", minute)}
	return append(append([]event{start}, events...), request(minute, input))
}

func TestAGroupIsAsNewAsItsNewestTool(t *testing.T) {
	tool := func(name, group string) event { return standing(history.Schemas, history.Tool, name, group, 10) }
	search, fetch, speak := tool("search", "web"), tool("fetch", "web"), tool("speak", "voice")
	skill := event{Kind: history.Piece, Part: history.Skill, Name: "pdf", Tokens: 7}
	subagent := []event{
		{Kind: history.Start, Session: "s1", Subagent: true}, speak, skill, request(2, 0),
		{Kind: history.Use, Part: history.Tool, Name: "speak"},
	}
	compacted := append(chat(3, 0, search, fetch, speak, skill), event{Kind: history.Compact}, request(4, 0))
	var got []string
	for _, f := range read(t, Filter{}, chat(1, 0, search, speak, skill), subagent, compacted).Findings() {
		got = append(got, fmt.Sprint(f.Name, f.Members, f.Tokens, f.Used, f.Conversations, f.Last.Sub(f.First)))
	}
	want := []string{"web[fetch search] 20 false 1 1m0s", "voice[speak] 10 true 2 3m0s", "pdf[pdf] 7 false 2 3m0s"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOpeningIsTheMedianFirstRequest(t *testing.T) {
	long := append(chat(2, 1010), request(3, 50_000))
	unreported := chat(6, 0, piece(history.User, 600))
	r := read(t, Filter{}, chat(1, 1000), long, chat(4, 9000), unreported)
	got := []Opening{r.Opening(time.Time{}, at(5)), r.Opening(at(5), time.Time{}), r.Opening(at(7), time.Time{})}
	if diff := cmp.Diff([]Opening{{1010, 3}, {600, 1}, {}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestOpeningIsAShareOfAConversationsTotal(t *testing.T) {
	totals := event{Kind: history.Totals, Usage: history.Usage{Input: 1500}}
	recorded := append(chat(1, 0, piece(history.Prompt, 1000)), piece(history.Model, 1000), request(2, 0), totals)
	if got := read(t, Filter{}, recorded).Opening(time.Time{}, time.Time{}); got.Tokens != 500 {
		t.Errorf("got %+v, want 500 tokens", got)
	}
}

package doctor

import (
	"testing"
	"time"

	"github.com/rtk/rtk/internal/history"
)

func TestMatch(t *testing.T) {
	minute := int64(time.Minute)
	offers := []*offer{
		{key: keyOf("s1", "call_1")},
		{key: keyOf("parent", "call_7"), time: minute},
		{time: 2 * minute},
		{time: 200 * minute},
	}
	calls := []call{
		{key: keyOf("s2", "call_1"), time: -100 * minute}, // an ID that another session used too
		{key: keyOf("s1", "call_1")},
		{key: keyOf("child", "call_7"), time: minute},
		{key: keyOf("s1", "call_2"), time: 2 * minute}, // offered by a plugin that passes on no ID
		{key: keyOf("s1", "call_3"), time: 3 * minute},
	}
	match(calls, offers)
	for i, want := range []*offer{nil, offers[0], offers[1], offers[2], nil} {
		if calls[i].offer != want {
			t.Errorf("call %d got %+v, want %+v", i, calls[i].offer, want)
		}
	}
}

func TestDelivered(t *testing.T) {
	after, wrap := &offer{before: 1000, after: 200}, &offer{wraps: true}
	for _, c := range []struct {
		call call
		want bool
	}{
		{call{offer: after, shown: 199}, true},
		{call{offer: after, shown: 300}, true},
		{call{offer: after, shown: 999}, false},
		{call{offer: after, shown: 20}, false},
		{call{offer: wrap, outcome: history.Rewritten}, true},
		{call{offer: wrap, outcome: history.Ran}, false},
		{call{offer: &offer{wraps: true, ran: true}, outcome: history.Ran}, true},
		{call{offer: &offer{wraps: true, ran: true}, outcome: history.AsTyped}, false},
	} {
		if c.call.delivered() != c.want {
			t.Errorf("%+v with %+v: want %v", c.call, *c.call.offer, c.want)
		}
	}
}

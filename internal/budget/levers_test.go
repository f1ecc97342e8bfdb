package budget

import (
	"fmt"
	"testing"

	"github.com/rtk/rtk/internal/history"
)

func TestAToolCalledWhereSchemasWereNotRecordedIsInUse(t *testing.T) {
	r := read(t, Filter{},
		[]event{{Kind: history.Use, Name: "click"}, request(1, 10)},
		[]event{standing(history.Schemas, history.Tool, "click", "browser", 200), request(2, 200)})
	r.Complete(Savings{}, history.Advice{Tools: func([]string) string { return "off" }})
	if len(r.Levers) > 0 {
		t.Errorf("advised %+v", r.Levers)
	}
}

func TestCompactionIsAdvisedAboveTheAgentsFloor(t *testing.T) {
	var events []event
	for minute := range 45 {
		events = append(events, piece(history.Terminal, 2000), request(minute, 0))
	}
	r := read(t, Filter{}, events)
	r.Complete(Savings{}, history.Advice{Compact: func(n int64) string {
		if n < 64_000 {
			return ""
		}
		return fmt.Sprint(n)
	}})
	if len(r.Levers) != 1 || r.Levers[0].Advice != "80000" {
		t.Errorf("advised %+v", r.Levers)
	}
}

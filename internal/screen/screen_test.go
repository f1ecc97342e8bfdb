package screen

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestText(t *testing.T) {
	for _, c := range [][2]string{
		{Plain("a\x1b[31m\n\t\r\x7f\xff\u009b\u202e商店"), `a\x1b[31m\n\t\x0d\x7f\xff\u009b\u202e商店`},
		{Fit("商店", 6), "商店  "},
		{Fit("商店", 4), "商店"},
		{Fit("商店后台", 5), "商店…"},
		{Fit("商店后台", 4), "商… "},
		{Fit("e\u0301", 2), "e\u0301 "},
		{Fit("abc", 1), "…"},
		{Fit("abc", -1), ""},
		{bar(0.5, 3), "█▌"},
		{bar(0.0001, 2), "▏"},
		{bar(7, 2), "██"},
		{bar(-1, 2), ""},
		{bar(math.NaN(), 2), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestColour(t *testing.T) {
	for _, c := range []struct {
		terminal            bool
		term, noColor, want string
	}{
		{true, "xterm", "", "\x1b[1mx\x1b[0m"},
		{true, "xterm", "1", "x"},
		{true, "dumb", "", "x"},
		{false, "xterm", "", "x"},
	} {
		t.Setenv("TERM", c.term)
		t.Setenv("NO_COLOR", c.noColor)
		if got := styled(bold, "x", c.terminal); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestProgressWaitsThenErasesItself(t *testing.T) {
	var out strings.Builder
	p := &Progress{out: &out, label: "Reading", total: 4, next: time.Now().Add(time.Hour)}
	p.Add(1)
	p.next = time.Time{}
	p.Add(1)
	p.Done()
	p.next = time.Time{}
	p.Add(1)
	if want := eraseLine + "Reading  50% " + bar(0.5, 20) + eraseLine; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

package diag

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rtk/rtk/compress/internal/engine"
)

func parseLine(lines []string) (Diagnostic, int) {
	d, ok := Split(lines[0])
	if !ok {
		return d, 0
	}
	d.Minor = strings.HasPrefix(d.Message, "warning")
	return d, 1
}

// numbered returns a line for each number from 1 to last.
func numbered(format string, last int) (lines []string) {
	for n := 1; n <= last; n++ {
		lines = append(lines, fmt.Sprintf(format, n))
	}
	return lines
}

func canCut() *engine.Sink {
	return &engine.Sink{Cuts: &engine.Cuts{Save: func() (string, bool) { return "id", true }}}
}

func TestARareErrorComesBeforeAFloodOfWarnings(t *testing.T) {
	out := canCut()
	Start(parseLine)(engine.Call{}).Fold(append(numbered("a.c:%d: warning: old", 50), "b.c:7: error: rare"), out)
	const want = `[51 diagnostics, 2 causes]
[1 other diagnostic:]
b.c:7: error: rare
[50 places have this message: a.c:1, a.c:2, a.c:3 and 47 more. The first:]
a.c:1: warning: old
`
	if diff := cmp.Diff(want, engine.Render(out.Lines)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAFloodThatGoesOnIsCountedAtTheEnd(t *testing.T) {
	out, l := canCut(), &linter{parse: parseLine}
	l.Fold(numbered("a.c:%d: error: no tax", 50), out)
	l.Fold(append(numbered("b.c:%d: error: no tax", 20), "b.c:30: error: rare"), out)
	l.Finish(out)
	const want = `[50 places have this message: a.c:1, a.c:2, a.c:3 and 47 more. The first:]
a.c:1: error: no tax
b.c:30: error: rare
[70 places in all have this message: error: no tax]
[those places include b.c:1, b.c:2, b.c:3]
`
	if diff := cmp.Diff(want, engine.Render(out.Lines)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if n := out.Cuts.Tally[0].N; n != 69 {
		t.Errorf("cut %d, want 69", n)
	}
}

func TestAFloodKeepsEveryPlaceWhereNothingMayBeCut(t *testing.T) {
	out := &engine.Sink{Cuts: &engine.Cuts{}}
	Start(parseLine)(engine.Call{}).Fold(numbered("a.c:%d:1: error: no tax", 60), out)
	got := engine.Render(out.Lines)
	for _, place := range numbered("a.c:%d:1", 60) {
		if !strings.Contains(got, place) {
			t.Fatalf("%s is not in:\n%s", place, got)
		}
	}
}

package meter

import (
	"bytes"
	"testing"
)

func TestBaselineIsWhatTheHostWouldHaveShown(t *testing.T) {
	original := bytes.Repeat([]byte(" word"), 8_000) // a token in every five bytes
	piped := Event{
		Kind: Run, Route: Pipe, Session: "s", Baseline: 10_000, BaselineOK: 2_000,
		Original: original, BytesBefore: int64(len(original)), Shown: []byte("ok"), BytesAfter: 2,
	}
	for name, c := range map[string]struct {
		next Event
		want int64
	}{
		"failed":          {Event{Kind: Offer, Session: "s"}, 2_000},
		"succeeded":       {Event{Kind: Offer, Session: "s", Succeeded: true}, 400},
		"another session": {Event{Kind: Offer, Session: "t", Succeeded: true}, 2_000},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("RTK_DATA_DIR", t.TempDir())
			Record(piped)
			Record(c.next)
			if got := Read(Filter{}).TokensBefore; got != c.want {
				t.Errorf("%d tokens before, want %d", got, c.want)
			}
		})
	}
}

func TestOwnToolsSayNothingAboutTheShell(t *testing.T) {
	t.Setenv("RTK_DATA_DIR", t.TempDir())
	original := bytes.Repeat([]byte(" word"), 8_000)
	Record(Event{
		Kind: Run, Route: Pipe, Session: "s", Baseline: 10_000, BaselineOK: 2_000,
		Original: original, BytesBefore: int64(len(original)), Shown: []byte("ok"), BytesAfter: 2,
	})
	Record(Event{Kind: Offer, Route: Wrap, Command: "make", Rewritten: true, Observable: true})
	Record(Event{
		Kind: Offer, Route: After, Session: "s", OwnTool: true, Rewritten: true, BytesBefore: 8, BytesAfter: 4,
	})
	Record(Event{Kind: Offer, Session: "s", Succeeded: true})

	report := Read(Filter{})
	if report.TokensBefore != 402 {
		t.Errorf("%d tokens before, want 400 of the run that succeeded and 2 of the tool", report.TokensBefore)
	}
	if waiting := report.EvidenceOf(func(string) bool { return true }).Unexecuted; waiting != 1 {
		t.Errorf("%d rewrites are unexecuted, want 1", waiting)
	}
}

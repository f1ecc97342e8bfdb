package compress

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
)

func TestSmallSavingsLeaveTheOriginal(t *testing.T) {
	const output = "\x1b[32mok\x1b[0m\r\nno final newline"
	if got, summary := Text(output, Options{}); got != output || summary.Changed {
		t.Errorf("got %q, %+v", got, summary)
	}
}

func TestReadsAndBinaryStayWhole(t *testing.T) {
	repeated := strings.Repeat("\x1b[1mthe same line\r\n", 9000)
	for name, c := range map[string]struct {
		output  string
		sources []Source
	}{
		"file":           {repeated, []Source{{Read: true}}},
		"binary":         {"\x00" + repeated, nil},
		"unbounded read": {repeated, []Source{{}, {Read: true}, {}}},
	} {
		if got, _ := Text(c.output, Options{Sources: c.sources, Save: saved}); got != c.output {
			t.Errorf("%s was changed to %.200q", name, got)
		}
	}
}

func TestBoundsFreeTheRestOfAChain(t *testing.T) {
	file, noise := strings.Repeat("a line of the file\n", 10), strings.Repeat("a line of noise\n", 50)
	read := Source{Read: true, MaxLines: 10}

	got, _ := Text(file+noise, Options{Sources: []Source{read, {}}})
	wantAll(t, got, file, "comes 48 times")
	got, _ = Text(noise+file, Options{Sources: []Source{{}, read}})
	wantAll(t, got, file, "comes 48 times")
}

func TestLimitKeepsErrorsFromAnywhere(t *testing.T) {
	const middle = "a.c:7: error: bad type\n    want int\n    got string\n"
	steps := numbered("step %d of the build", 200_000)
	output := steps + middle + numbered("ERROR retry %d", 5000) + "fatal: disk on fire\n" + steps + "the end\n"
	for level, limit := range map[Level]int{Default: 30_000, Tight: 4_000} {
		got, summary := Text(output, Options{Level: level, Save: saved})
		wantAll(t, got, "step 1 of", middle, "ERROR retry 1\n", "disk on fire", "the end\n", notice)
		if size := utf8.RuneCountInString(got); size > limit || size < limit*3/4 || !summary.Cut {
			t.Errorf("level %s: %d characters, %+v", level, size, summary)
		}
		if n := strings.Count(got, notice); n > 15 {
			t.Errorf("level %s: %d notices", level, n)
		}
	}
}

func TestLimitCountsCharacters(t *testing.T) {
	output := numbered("第%d行的内容在这里", 2000)
	if got, _ := Text(output, Options{Save: saved}); got != output {
		t.Errorf("%d characters were cut", utf8.RuneCountInString(output))
	}
}

func TestHugeLineIsClipped(t *testing.T) {
	for _, size := range []int{200_000, 5 * maxBatch} {
		got, _ := Text("start"+strings.Repeat("é", size)+"end\n", Options{Save: saved})
		wantAll(t, got, "start", "end\n", notice)
		if utf8.RuneCountInString(got) > DefaultLimit || !utf8.ValidString(got) {
			t.Errorf("size %d: %d bytes, valid UTF-8: %t", size, len(got), utf8.ValidString(got))
		}
	}
}

func TestNothingIsCutThatCannotBeRecalled(t *testing.T) {
	output := numbered("line %d", 300_000)
	for name, opts := range map[string]Options{
		"no store":  {},
		"full disk": {Save: func() (string, bool) { return "", false }},
		"lossless":  {Save: saved, Level: Lossless},
		"follow":    {Save: saved, Sources: []Source{{Follow: true}}},
	} {
		if got, summary := Text(output, opts); got != output || summary.Cut {
			t.Errorf("%s: %d of %d bytes, %+v", name, len(got), len(output), summary)
		}
	}
}

func TestStoreThatFillsUpStopsTheCutting(t *testing.T) {
	full := false
	r := record(Options{Save: func() (string, bool) { return "abc123", !full }})
	r.feed(numbered("early %d", 200_000))
	full = true
	late := numbered("late %d", 200_000)
	r.feed(late)
	_ = r.Close()
	wantAll(t, r.shown.String(), notice, late)
}

func TestMachineFormatsAreOnlyMinified(t *testing.T) {
	indented := "{\n  \"n\": 1.50,\n  \"list\": [\n" + numbered("    \"é<%d>\",", 9000) + "    null\n  ]\n}\n"
	got, _ := Text(indented, Options{Save: saved})
	if want := strings.NewReplacer(" ", "", "\n", "").Replace(indented) + "\n"; got != want {
		t.Errorf("got %.200q", got)
	}
	lines := strings.Repeat("M  same\n", 9000)
	opts := Options{Save: saved, Sources: []Source{{Args: []string{"--porcelain=v1"}}}}
	if got, _ := Text(lines, opts); got != lines {
		t.Errorf("got %.200q", got)
	}
}

func TestPromptGoesOutAtTheSecondFlush(t *testing.T) {
	r := record(Options{Save: saved})
	r.feed("a line\nContinue? ")
	for _, want := range []string{"a line\n", "a line\nContinue? "} {
		_ = r.Flush()
		if r.shown.String() != want {
			t.Fatalf("got %q, want %q", &r.shown, want)
		}
	}
	r.feed("yes\ndone")
	_ = r.Close()
	if r.shown.String() != "a line\nContinue? yes\ndone" {
		t.Errorf("got %q", &r.shown)
	}
}

func TestFlushShowsTheLatestAfterAFlood(t *testing.T) {
	r := record(Options{Save: saved})
	for round := range 3 {
		ready := fmt.Sprintf("READY %d\n", round)
		r.feed(numbered("starting part %d", 1500) + "error: no cache\n" + numbered("starting part %d", 1500) + ready)
		_ = r.Flush()
		if got := r.shown.String(); !strings.HasSuffix(got, ready) || strings.Count(got, "no cache") != round+1 {
			t.Fatalf("round %d ends in %q", round, got[len(got)-300:])
		}
	}
	wantAll(t, r.shown.String(), notice)
}

func TestLongRunStaysNearTheLimit(t *testing.T) {
	r := record(Options{Save: saved})
	for range 2000 {
		r.feed(numbered("compiling unit %d of the project", 40))
		_ = r.Flush()
	}
	r.feed("error: link failed\n")
	_ = r.Close()
	if got := r.shown.String(); len(got) > DefaultLimit*11/10 || !strings.HasSuffix(got, "error: link failed\n") {
		t.Errorf("%d bytes, ending in %q", len(got), got[len(got)-100:])
	}
}

func TestPanicCostsOnlyTheSaving(t *testing.T) {
	r := record(Options{})
	r.feed("first\n")
	_ = r.Flush()
	faulty := engine.FoldFunc(func([]string, *engine.Sink) { panic("bug") })
	r.batcher.pipeline.Narrow(func(bool) engine.Compressor { return faulty })
	rest := strings.Repeat("again and again\n", 30)
	r.feed(rest)
	if err := r.Close(); err != nil || r.shown.String() != "first\n"+rest || r.Summary().Fault == nil {
		t.Errorf("got %q, %v, %+v", &r.shown, err, r.Summary())
	}
}

type brokenWriter struct{}

var errBroken = errors.New("broken")

func (brokenWriter) Write([]byte) (int, error) { return 0, errBroken }

func TestWriteErrorsAreReported(t *testing.T) {
	s := NewStream(brokenWriter{}, Options{})
	_, _ = s.Write([]byte("text\n"))
	if err := s.Close(); !errors.Is(err, errBroken) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkHugeOutput(b *testing.B) {
	chunk := []byte(numbered("gcc -O2 -Wall -c src/module/unit%d.c -o build/unit.o", 20_000))
	const chunks = 100
	b.SetBytes(int64(chunks * len(chunk)))
	for b.Loop() {
		r := record(Options{Save: saved})
		for range chunks {
			_, _ = r.Write(chunk)
		}
		_ = r.Close()
	}
}

func TestALoneLongLineGetsTheWholeLimit(t *testing.T) {
	got, summary := Text(strings.Repeat("word ", 20_000)+"\n", Options{Save: saved})
	if !summary.Cut || len(got) < DefaultLimit*9/10 || len(got) > DefaultLimit {
		t.Errorf("cut: %v, to %d bytes", summary.Cut, len(got))
	}
}

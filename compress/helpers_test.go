package compress

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const notice = "rtk recall abc123 --"

func saved() (string, bool) { return "abc123", true }

// numbered returns n lines, formatted with the numbers from 1.
func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i+1)
	}
	return b.String()
}

// recorder is a Stream together with what it has shown.
type recorder struct {
	*Stream
	shown strings.Builder
}

func record(opts Options) *recorder {
	r := &recorder{}
	r.Stream = NewStream(&r.shown, opts)
	return r
}

func (r *recorder) feed(text string) { _, _ = r.Write([]byte(text)) }

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%.3000s", want, got)
		}
	}
}

// wantSavingWhenTrickling flushes after every so many lines, and wants four fifths of what is saved at once.
func wantSavingWhenTrickling(t *testing.T, output string, opts Options, every int) {
	t.Helper()
	r := record(opts)
	for i, line := range slices.Collect(strings.Lines(output)) {
		r.feed(line)
		if i%every == 0 {
			_ = r.Flush()
		}
	}
	_ = r.Close()
	atOnce, _ := Text(output, opts)
	if slow, fast := len(output)-r.shown.Len(), len(output)-len(atOnce); fast < len(output)/2 || slow*5 < fast*4 {
		t.Errorf("of %d bytes, saved %d at once and %d trickling:\n%s", len(output), fast, slow, &r.shown)
	}
}

func toolOptions(tool string, args ...string) Options {
	return Options{Sources: []Source{{Tool: tool, Args: args}}}
}

func foldedAs(output string, sources ...Source) string {
	got, _ := Text(output, Options{Sources: sources, Level: Lossless})
	return got
}

func benchmarkText(b *testing.B, output string, opts Options) {
	b.SetBytes(int64(len(output)))
	for b.Loop() {
		Text(output, opts)
	}
}

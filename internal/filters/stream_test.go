package filters

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type sink struct{ strings.Builder }

func (*sink) Flush() error { return nil }
func (*sink) Close() error { return nil }

const noise = "noise, and a good deal of it, so that a notice pays for itself " +
	"even after a single line of it, or at most two, and though the notice names a command\n"

// streamed writes each part, and flushes for each empty one.
func streamed(f *Filter, canSave bool, parts ...string) (*Stream, *sink) {
	out := new(sink)
	var size int64
	s := f.NewStream(out, Options{
		Size:   func() int64 { return size },
		MayCut: func([]byte) bool { return true }, Failed: func() bool { return false },
		Save: func() (string, bool) { return "abcdef", canSave },
	})
	for _, part := range parts {
		size += int64(len(part))
		_, _ = s.Write([]byte(part))
		if part == "" {
			_ = s.Flush()
		}
	}
	return s, out
}

func TestNothingWaitsPastTwoFlushes(t *testing.T) {
	f := filterOf(t, "strip_lines_matching = ['^noise']\ntail_lines = 5")
	s, out := streamed(f, true, noise+"result\nnoise? ", "", "")
	const first = "result\n[cut 1 line so far by filter f. To search: rtk recall abcdef --grep PATTERN --lines 50]\n" +
		"noise? "
	if out.String() != first {
		t.Errorf("got %q", out.String())
	}
	_, _ = s.Write([]byte("yes\n" + noise))
	_ = s.Close()
	if !strings.HasPrefix(out.String(), first+"yes\n[cut 2 lines by filter f. The whole output") {
		t.Errorf("got %q", out.String())
	}
}

func TestAGapSaysHowToFetchIt(t *testing.T) {
	const search = ". To search: rtk recall abcdef --grep PATTERN --lines 50]\n"
	line := strings.Repeat("x", 99) + "\n"
	for _, c := range []struct {
		keys  string
		parts []string
		want  string
	}{
		{"strip_lines_matching = ['^-']\nhead_lines = 1\ntail_lines = 1",
			[]string{"-\na\n" + strings.Repeat(line+"-\n", 5) + "z\n"},
			"a\n[cut 9 lines by filter f (508 B): rtk recall abcdef --from 3 --lines 9]\nz\n" +
				"[cut 11 lines in all by filter f. The whole output, 516 B: rtk recall abcdef]\n"},
		{"max_lines = 1", []string{"a\nprompt? ", "", "", "yes\n" + strings.Repeat(line, 200)},
			"a\nprompt? yes\n[cut 200 lines by filter f. The first 80 lines (8.0 kB): " +
				"rtk recall abcdef --from 3 --lines 80]\n[cut 200 lines in all by filter f" + search},
		{"tail_lines = 1", []string{strings.Repeat(line, 3) + "z\n"},
			"[cut 3 lines by filter f (300 B): rtk recall abcdef --from 1 --lines 3]\nz\n"},
		{"truncate_lines_at = 5", []string{strings.Repeat("x", 9_006)},
			"xx...\n[cut 9.0 kB by filter f, which ends the lines it shortens with \"...\"" + search},
	} {
		s, out := streamed(filterOf(t, c.keys), true, c.parts...)
		_ = s.Close()
		if out.String() != c.want {
			t.Errorf("%s: got\n%s", c.keys, out.String())
		}
	}
}

func TestAGapNamesNoLinesIfAnotherStreamIsSavedToo(t *testing.T) {
	s, out := streamed(filterOf(t, "max_lines = 1"), true, "a\n"+strings.Repeat(noise, 5))
	s.opts.Size = func() int64 { return s.received + 1 }
	_ = s.Close()
	if !strings.HasPrefix(out.String(), "a\n[cut 5 lines by filter f]\n[cut 5 lines") {
		t.Errorf("got %q", out.String())
	}
}

func TestMatchOutputReadsWhatAlreadyWentOut(t *testing.T) {
	f := filterOf(t, "match_output = [{pattern = 'done', message = 'ok', unless = 'error'}]")
	for start, replaced := range map[string]bool{
		"fine\n": true, "error\n": false, strings.Repeat("x\n", maxHeld): false,
	} {
		s, out := streamed(f, true, start, "", "", noise+"done\n")
		_ = s.Close()
		if strings.Contains(out.String(), "\nok\n") != replaced {
			t.Errorf("after %.10q, the message's presence should be %v", start, replaced)
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	s, _ := streamed(filterOf(t, "tail_lines = 1"), true, strings.Repeat("x", maxHeld), strings.Repeat("x\n", maxHeld))
	if len(s.pending) != 0 {
		t.Errorf("%d bytes wait", len(s.pending))
	}
}

func TestAnySplitIsNeverWorseAndAnnouncesItsCuts(t *testing.T) {
	var all []*Filter
	for _, keys := range []string{
		"strip_lines_matching = ['^noise']\non_empty = 'ok'", "head_lines = 1\ntail_lines = 1",
		"max_lines = 2", "truncate_lines_at = 9",
	} {
		all = append(all, filterOf(t, keys))
	}
	rapid.Check(t, func(t *rapid.T) {
		part := rapid.SampledFrom([]string{noise, noise, "kept\n", "half", "\n", "", ""})
		parts := rapid.SliceOf(part).Draw(t, "parts")
		canSave, input := rapid.Bool().Draw(t, "canSave"), strings.Join(parts, "")
		s, out := streamed(all[rapid.IntRange(0, len(all)-1).Draw(t, "filter")], canSave, parts...)
		_ = s.Close()
		announced := strings.Contains("\n"+out.String(), "\n[cut ")
		got := out.String()
		properCut := canSave && announced && len(got) < len(input)
		if (got != input && !properCut) || announced != s.Cut() {
			t.Fatalf("%q became %q", input, got)
		}
	})
}

//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkMillion runs the reports on a million counted events, over 90 days
// and in 200 rows a day. Today's summary is out of date, as it is while an
// agent works; "uncached" has none at all.
func BenchmarkMillion(b *testing.B) {
	const days, perDay = 90, 11112
	env, err := isolated(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	data := b.TempDir()
	for d := range days {
		writeJournal(b, data, time.Now().UTC().AddDate(0, 0, -d), perDay)
	}
	for _, c := range []struct{ name, args, stale string }{
		{"uncached", "gain", ""},
		{"gain", "gain", time.Now().UTC().Format(time.DateOnly) + ".json"},
		{"gain -a -g -H", "gain -a -g -H", time.Now().UTC().Format(time.DateOnly) + ".json"},
		{"metrics", "metrics", time.Now().UTC().Format(time.DateOnly) + ".json"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if err := os.RemoveAll(filepath.Join(data, "summaries", c.stale)); err != nil {
					b.Fatal(err)
				}
				cmd := exec.Command(filepath.Join(binDir, "rtk"), strings.Fields(c.args)...)
				cmd.Env = append([]string{"RTK_DATA_DIR=" + data}, env...)
				if out, err := cmd.Output(); err != nil || !strings.Contains(string(out), " 300,024,000 ") {
					b.Fatalf("want 300 tokens saved an event: %v\n%s", err, out)
				}
				b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "cpu-s")
			}
		})
	}
}

func writeJournal(b *testing.B, data string, at time.Time, events int) {
	var lines []byte
	stamp := at.Format(time.RFC3339Nano)
	for i := range events {
		lines = fmt.Appendf(lines, `{"v":1,"kind":"run","time":%q,"agent":"claude",`+
			`"project":"/home/dev/p%d","command":"tool%d",`+
			`"route":"wrap","compressor":"ls","bytes_before":1600,"bytes_after":400,`+
			`"duration_ns":5000000,"texts":"%012[4]d"}`+"\n"+
			`{"v":1,"kind":"count","time":%[1]q,"texts":"%012[4]d","tokens_before":400,"tokens_after":100}`+"\n",
			stamp, i%10, i/10%20, i)
	}
	if err := os.MkdirAll(filepath.Join(data, "journal"), 0o700); err != nil {
		b.Fatal(err)
	}
	journal := filepath.Join(data, "journal", at.Format(time.DateOnly)+".jsonl")
	if err := os.WriteFile(journal, lines, 0o600); err != nil {
		b.Fatal(err)
	}
}

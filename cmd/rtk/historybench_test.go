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

	"github.com/tidwall/gjson"
)

func BenchmarkDiscover(b *testing.B) { benchmarkHistory(b, "discover", "total_commands") }
func BenchmarkBudget(b *testing.B)   { benchmarkHistory(b, "budget", "agents.0.requests") }

// benchmarkHistory runs a report on Claude Code histories of 5 MB files, twice each, and
// checks that key counts every call. Half of the outputs are search hits, and half file reads.
func benchmarkHistory(b *testing.B, report, key string) {
	for _, megabytes := range []int{60, 250, 1000} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			dir := b.TempDir()
			env, err := isolated(dir)
			if err != nil {
				b.Fatal(err)
			}
			var calls int64
			for session := range megabytes / 5 {
				transcript, n := searchesAndReads(session, 5e6)
				appendFile(b, filepath.Join(dir, "home/.claude/projects/p", fmt.Sprint(session, ".jsonl")), transcript)
				calls += n
			}
			data := filepath.Join(dir, "data")
			env = append(env, "RTK_DATA_DIR="+data)
			for b.Loop() {
				if err := os.RemoveAll(data); err != nil {
					b.Fatal(err)
				}
				for _, run := range []string{"first", "second"} {
					cmd := exec.Command(filepath.Join(binDir, "rtk"), report, "--json")
					cmd.Dir, cmd.Env = dir, env
					started := time.Now()
					out, err := cmd.Output()
					if err != nil || gjson.GetBytes(out, key).Int() != calls {
						b.Fatalf("%v\n%s", err, out)
					}
					b.ReportMetric(time.Since(started).Seconds(), run+"-s")
					cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
					b.ReportMetric(cpu.Seconds(), run+"-cpu-s")
					b.ReportMetric(peakMB(cmd), run+"-peak-MB")
				}
			}
		})
	}
}

func searchesAndReads(session, size int) (transcript string, calls int64) {
	var text strings.Builder
	start := fmt.Sprintf(`{"sessionId":"s%d","cwd":"/tmp/shop","timestamp":%q,`,
		session, time.Now().Format(time.RFC3339))
	parent := "null"
	row := func(kind, message string) string {
		id := fmt.Sprintf(`"%s%d-%d"`, kind, session, calls)
		defer func() { parent = id }()
		return fmt.Sprintf(`%s"type":%q,"uuid":%s,"parentUuid":%s,"message":{"id":%[3]s,"role":%[2]q,%[5]s"content":[`,
			start, kind, id, parent, message)
	}
	for ; text.Len() < size; calls++ {
		var output strings.Builder
		for line := range 40 {
			fmt.Fprintf(&output, `internal/cart/price%d.go:%d:\treturn total(items[%d], \"EUR\")\n`,
				line/8, line+1, calls)
		}
		command := [...]string{"rg -n total", "cat hits.txt"}[calls%2]
		fmt.Fprintf(&text, `%s{"type":"tool_use","id":"t%d-%d","name":"Bash","input":{"command":%q}}]}}`+"\n",
			row("assistant", `"usage":{"input_tokens":9000,"output_tokens":9},`), session, calls, command)
		fmt.Fprintf(&text, `%s{"type":"tool_result","tool_use_id":"t%d-%d","content":"%s"}]},`+
			`"toolUseResult":{"stdout":"%[4]s"}}`+"\n",
			row("user", ""), session, calls, output.String())
	}
	return text.String(), calls
}

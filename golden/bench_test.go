//go:build unix

package golden

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rtk/rtk/compress"
)

// BenchmarkCompressors runs each compressor's largest case, repeated.
func BenchmarkCompressors(b *testing.B) {
	largest := map[string]goldenCase{}
	for _, c := range loadCases(b) {
		if tool := path.Dir(c.name); len(c.output) > len(largest[tool].output) {
			largest[tool] = c
		}
	}
	for _, tool := range compress.Tools() {
		c := largest[tool]
		small := strings.Repeat(c.output, 1+smallInput/len(c.output))
		b.Run(tool, func(b *testing.B) { benchmarkGrowth(b, c.opts, small, strings.Repeat(small, 10)) })
	}
}

// smallInput is such that ten times as much is still compressed as one batch.
const smallInput = 90_000

// benchmarkGrowth reports the speed on the large input, and how many times
// longer it takes than the small one, a tenth of its size. Both are medians of
// processor time, which other work on the machine disturbs least. It uses the
// lossless level, at which no output is skimmed.
func benchmarkGrowth(b *testing.B, opts compress.Options, small, large string) {
	opts.Level = compress.Lossless
	perByte := func(input string, times int) float64 {
		start := cpuTime(b)
		for range times {
			if _, summary := compress.Text(input, opts); summary.Fault != nil {
				b.Fatal(summary.Fault)
			}
		}
		return (cpuTime(b) - start).Seconds() / float64(times*len(input))
	}
	var smalls, larges []float64
	for b.Loop() {
		smalls, larges = append(smalls, perByte(small, 10)), append(larges, perByte(large, 1))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e-6/median(larges), "MB/cpu-s")
	b.ReportMetric(10*median(larges)/median(smalls), "x-for-10x")
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// A shape is output that could make a compressor compare everything with
// everything. Its body and its closer are repeated, and each § in them becomes a
// serial number.
type shape struct{ name, tool, command, flag, head, body, middle, closer string }

var shapes = []shape{
	{name: "diagnostics", tool: "tsc", body: "src/a.ts(§,1): error TS2304: Cannot find name 'n§'.\n"},
	{name: "diagnostic-places", tool: "mypy", body: "src/m§.py:§: error: Missing return statement  [return]\n"},
	{name: "warnings", tool: "cc", body: "src/p§.c:7:5: warning: unused variable 'n§' [-Wunused-variable]\n"},
	{name: "lint-rules", tool: "eslint", body: "/tmp/shop/f§.js\n  1:1  error  Bad thing §  rule-§\n\n"},
	{
		name: "rust-warnings",
		tool: "cargo",
		body: "warning: unused variable: `n§`\n --> src/m§.rs:2:9\n  |\n2 |     let n = 1;\n  |         ^\n\n",
	},
	{name: "go-failures", tool: "go", body: "=== RUN   Test§\n    a_test.go:§: got §\n--- FAIL: Test§ (0.00s)\n"},
	{name: "go-unfinished", tool: "go", body: "=== RUN   Test§\n=== PAUSE Test§\n"},
	{name: "goroutines", tool: "go-stack", body: "goroutine § [select]:\nmain.f§()\n\t/tmp/shop/m.go:§ +0x1d\n\n"},
	{
		name:   "pytest-failures",
		tool:   "pytest",
		head:   "=== FAILURES ===\n",
		body:   "___ test_§ ___\n\nE   assert § == 0\n\nt.py:§: AssertionError\n",
		middle: "=== short test summary info ===\n",
		closer: "FAILED t.py::test_§ - assert § == 0\n",
	},
	{
		name: "jest-failures",
		tool: "jest",
		body: "FAIL src/t§.test.js\n  ● cart › case §\n\n    Expected: §\n\n      at f (src/t§.test.js:1:1)\n\n",
	},
	{name: "compile-commands", tool: "make", body: "gcc -O2 -DPART=§ -Iinclude/p§ -c src/p§.c -o p§.o\n"},
	{name: "task-prefixes", tool: "task-runner", body: "[task§] $ echo §\n[task§] line §\n"},
	{name: "services", tool: "task-runner", body: "web-1  | served page §\ndb-1   | ran query §\n"},
	{name: "build-steps", tool: "docker-build", body: "#§ [stage 1/2] RUN step §\n#§ 0.1 line §\n"},
	{name: "ci-jobs", tool: "ci-log", body: "job§\tstep§\t2026-01-01T00:00:00.0000000Z line §\n"},
	{name: "job-steps", tool: "gh", command: "gh run view", flag: "-v", head: "✓ a (ID 1)\n", body: "  ✓ Step §\n"},
	{name: "log-lines", tool: "logs", body: "2026-01-01T00:00:00Z INFO worker§ took job k§x\n"},
	{name: "files", tool: "paths", body: "src/d§/e§/f§.go\n"},
	{name: "deep-path", tool: "paths", body: "d§/", middle: "a.go\n", closer: "d§/"},
	{name: "hits", tool: "grep", body: "src/d§/f§.go:§:func f§() {\n"},
	{name: "diffs", tool: "diff", body: "diff --git a/f§ b/f§\n--- a/f§\n+++ b/f§\n@@ -1 +1 @@\n-a§\n+b§\n"},
	{
		name: "paths-in-prose",
		body: "wrote /tmp/shop/packages/part§/build/output/f§.js and /tmp/shop/packages/part§/build/output/g.js\n",
	},
	{name: "frames", head: "Error: deep\n", body: "    at f§ (/tmp/shop/node_modules/p§/index.js:1:1)\n"},
	{name: "json-keys", tool: "json", head: "{\n", body: "  \"key§\": §,\n", middle: "  \"end\": 0\n}\n"},
	{name: "json-columns", tool: "json", head: "[\n", body: "  {\"id\": §, \"key§\": 1},\n", middle: "  {}\n]\n"},
	{
		name:   "json-wide-rows",
		tool:   "json",
		head:   "[{",
		body:   "\"key§\": §, ",
		middle: "\"end\": 0}, {\"end\": 0, ",
		closer: "\"key§\": §, ",
	},
	{name: "json-lines", tool: "json", body: "{\"id\": §, \"key§\": 1}\n"},
	{name: "json-nesting", tool: "json", body: "{\"key§\": [\n", middle: "0\n", closer: "]}\n"},
	{name: "json-unclosed", body: "{\n  \"key§\": [\n"},
	{name: "columns", tool: "kubectl-get", head: "NAME   ", body: "COL§   ", middle: "AGE\npod    ", closer: "val§   "},
	{name: "markup", tool: "gh", head: "title:\tt\n--\n", body: "<details><!-- [a§](<b ![c \n"},
	{name: "long-line", body: "word§ /tmp/shop/src/f§.c:1: "},
	{name: "open-escapes", body: "\x1b[§;\x1b]§"},
	{name: "redrawn", body: "step §\r"},
}

func (s shape) text(size int) string {
	var opening, closing strings.Builder
	for i := 100_000; opening.Len()+closing.Len() < size; i++ {
		opening.WriteString(strings.ReplaceAll(s.body, "§", strconv.Itoa(i)))
		closing.WriteString(strings.ReplaceAll(s.closer, "§", strconv.Itoa(i)))
	}
	return strings.TrimSuffix(s.head+opening.String()+s.middle+closing.String(), "\n") + "\n"
}

// BenchmarkShapes looks for work that grows faster than the output.
func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			source := compress.Source{Tool: s.tool, Name: s.command, Args: strings.Fields(s.flag)}
			opts := compress.Options{Sources: []compress.Source{source}, Reshape: true}
			benchmarkGrowth(b, opts, s.text(smallInput), s.text(10*smallInput))
		})
	}
}

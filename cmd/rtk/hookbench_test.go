//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// BenchmarkHook runs each installed hook's command, and the same shell line with
// an empty Go program in rtk's place, in turns. It reports medians.
func BenchmarkHook(b *testing.B) {
	dir, rtk := b.TempDir(), filepath.Join(binDir, "rtk")
	empty := filepath.Join(dir, "empty")
	if err := build("./testdata/empty", empty); err != nil {
		b.Fatal(err)
	}
	env, err := isolated(dir)
	if err != nil {
		b.Fatal(err)
	}
	listing := strings.Repeat(`-rw-r--r-- 1 dev dev 9276 Jan  1 12:00 init.py\n`, 30)
	for _, c := range []struct{ name, agent, file, event, line string }{
		{"claude/before", "claude", ".claude/settings.json", "PreToolUse", "git status"},
		{"claude/pipe form", "claude", ".claude/settings.json", "PreToolUse", "go test ./..."},
		{"claude/after", "claude", ".claude/settings.json", "PostToolUse", "ls -la"},
		{"codex", "codex", ".codex/hooks.json", "PreToolUse", "git status"},
	} {
		b.Run(c.name, func(b *testing.B) {
			timed(b, dir, env, rtk, "init", "-g", "--agent", c.agent)
			settings, err := os.ReadFile(filepath.Join(dir, "home", c.file))
			if err != nil {
				b.Fatal(err)
			}
			command := gjson.GetBytes(settings, "hooks."+c.event+".0.hooks.0.command").Str
			payload := fmt.Sprintf(`{"hook_event_name":%q,"cwd":%q,"tool_name":"Bash","tool_input":{"command":%q},`+
				`"tool_response":{"stdout":"%s"}}`,
				c.event, dir, c.line, listing)
			if err := os.WriteFile(filepath.Join(dir, "payload"), []byte(payload), 0o600); err != nil {
				b.Fatal(err)
			}
			var ours, floor []time.Duration
			for b.Loop() {
				ours = append(ours, timed(b, dir, env, "/bin/sh", "-c", "exec <payload; "+command))
				withoutRTK := strings.Replace(command, rtk, empty, 1)
				floor = append(floor, timed(b, dir, env, "/bin/sh", "-c", "exec <payload; "+withoutRTK))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(medianMillis(ours), "hook-ms")
			b.ReportMetric(medianMillis(ours)/medianMillis(floor), "x-empty")
		})
	}
}

// BenchmarkDoctor reads 1 GB of Claude Code's history: 200,000 calls in 200 files.
func BenchmarkDoctor(b *testing.B) {
	dir, rtk := b.TempDir(), filepath.Join(binDir, "rtk")
	env, err := isolated(dir)
	if err != nil {
		b.Fatal(err)
	}
	timed(b, dir, env, rtk, "init", "-g", "--agent", "claude")
	now := time.Now().UTC().Format(time.RFC3339Nano)
	output := strings.Repeat(`main.go:12: some \"text\" of a result\n`, 60)
	for session := range 200 {
		var transcript, journal strings.Builder
		for call := range 1000 {
			row := fmt.Sprintf(`{"sessionId":"s%d","timestamp":%q,"message":{"content":[`, session, now)
			fmt.Fprintf(&transcript,
				`%s{"type":"tool_use","id":"t%d-%d","name":"Bash","input":{"command":"rg x"}}]}}`+"\n",
				row, session, call)
			fmt.Fprintf(&transcript, `%s{"type":"tool_result","tool_use_id":"t%d-%d","content":"%s"}]},`+
				`"toolUseResult":{"stdout":"%[4]s"}}`+"\n",
				row, session, call, output)
			fmt.Fprintf(&journal,
				`{"v":1,"kind":"offer","time":%q,"agent":"claude","session":"s%d","call":"t%[2]d-%d"}`+"\n",
				now, session, call)
		}
		appendFile(b, filepath.Join(dir, "home/.claude/projects/p", fmt.Sprint(session, ".jsonl")), transcript.String())
		appendFile(b, filepath.Join(dir, "home/.local/share/rtk/journal", now[:10]+".jsonl"), journal.String())
	}
	for b.Loop() {
		cmd := exec.Command(rtk, "doctor", "--json")
		cmd.Dir, cmd.Env = dir, env
		if out, err := cmd.Output(); err != nil || gjson.GetBytes(out, "agents.0.funnel.shell_calls").Int() != 200_000 {
			b.Fatalf("%v\n%s", err, out)
		}
		b.ReportMetric(peakMB(cmd), "peak-MB")
	}
}

func appendFile(tb testing.TB, path, text string) {
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	f, openErr := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil || openErr != nil {
		tb.Fatal(err, openErr)
	}
	defer f.Close()
	if _, err := f.WriteString(text); err != nil {
		tb.Fatal(err)
	}
}

// peakMB returns the most memory that an ended command held.
func peakMB(cmd *exec.Cmd) float64 {
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1e6
	if runtime.GOOS == "linux" {
		return peak * 1024
	}
	return peak
}

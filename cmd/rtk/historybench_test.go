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

	"github.com/ncruces/go-sqlite3"
	"github.com/tidwall/gjson"
)

// olderVariable names another build of rtk, which BenchmarkHistory then measures too.
const olderVariable = "RTK_BENCH_OLDER"

// A historyWriter adds a conversation of about size bytes to an agent's history, and returns how many calls it has.
type historyWriter func(b *testing.B, home string, session, size int) (calls int64)

// BenchmarkHistory runs each report on a history that it has not seen, and again after one new conversation.
// Half of the outputs are search hits, and half file reads. One case is selected as in
//
//	go test ./cmd/rtk -run '^$' -bench 'History/1000MB/hermes/budget' -benchtime 1x
func BenchmarkHistory(b *testing.B) {
	agents := []struct {
		name  string
		write historyWriter
	}{{"claude", writeClaude}, {"codex", writeCodex}, {"hermes", writeHermes}}
	for _, megabytes := range []int{60, 250, 1000} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			for _, agent := range agents {
				b.Run(agent.name, func(b *testing.B) { benchmarkReports(b, agent.write, megabytes) })
			}
		})
	}
}

func benchmarkReports(b *testing.B, write historyWriter, megabytes int) {
	h := benchHistory{dir: b.TempDir(), write: write}
	var err error
	h.env, err = isolated(h.dir)
	if err != nil {
		b.Fatal(err)
	}
	for range megabytes / 5 {
		h.add(b, 5e6)
	}
	rtk, older := filepath.Join(binDir, "rtk"), os.Getenv(olderVariable)
	for _, report := range []string{"discover", "budget"} {
		b.Run(report, func(b *testing.B) {
			for b.Loop() {
				data, olderData := b.TempDir(), b.TempDir()
				first := h.measure(b, "first", rtk, report, data)
				if older != "" {
					b.ReportMetric(first/h.measure(b, "older-first", older, report, olderData), "first/older")
				}
				h.add(b, 5e5)
				h.measure(b, "second", rtk, report, data)
				if older != "" {
					h.measure(b, "older-second", older, report, olderData)
				}
			}
		})
	}
}

type benchHistory struct {
	dir      string
	env      []string
	write    historyWriter
	sessions int
	calls    int64
}

func (h *benchHistory) add(b *testing.B, size int) {
	h.calls += h.write(b, filepath.Join(h.dir, "home"), h.sessions, size)
	h.sessions++
}

// measure runs a report with its cache in data, checks that it counts every call, and returns its seconds.
func (h *benchHistory) measure(b *testing.B, label, binary, report, data string) float64 {
	key := map[string]string{"discover": "total_commands", "budget": "agents.0.requests"}[report]
	cmd := exec.Command(binary, report, "--json")
	cmd.Dir, cmd.Env = h.dir, append([]string{"RTK_DATA_DIR=" + data}, h.env...)
	started := time.Now()
	out, err := cmd.Output()
	seconds := time.Since(started).Seconds()
	if err != nil || gjson.GetBytes(out, key).Int() != h.calls {
		b.Fatalf("%s: want %d calls: %v\n%s", label, h.calls, err, out)
	}
	b.ReportMetric(seconds, label+"-s")
	b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), label+"-cpu-s")
	b.ReportMetric(peakMB(cmd), label+"-peak-MB")
	return seconds
}

// searchOrRead returns a call's command, and its output as the inside of a JSON string.
func searchOrRead(call int64) (command, output string) {
	var hits strings.Builder
	for line := range 40 {
		fmt.Fprintf(&hits, `internal/cart/price%d.go:%d:\treturn total(items[%d], \"EUR\")\n`, line/8, line+1, call)
	}
	return [...]string{"rg -n total", "cat hits.txt"}[call%2], hits.String()
}

func writeClaude(b *testing.B, home string, session, size int) (calls int64) {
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
		command, output := searchOrRead(calls)
		fmt.Fprintf(&text, `%s{"type":"tool_use","id":"t%d-%d","name":"Bash","input":{"command":%q}}]}}`+"\n",
			row("assistant", `"usage":{"input_tokens":9000,"output_tokens":9},`), session, calls, command)
		fmt.Fprintf(&text, `%s{"type":"tool_result","tool_use_id":"t%d-%d","content":"%s"}]},`+
			`"toolUseResult":{"stdout":"%[4]s"}}`+"\n",
			row("user", ""), session, calls, output)
	}
	appendFile(b, filepath.Join(home, ".claude/projects/p", fmt.Sprint(session, ".jsonl")), text.String())
	return calls
}

func writeCodex(b *testing.B, home string, session, size int) (calls int64) {
	var text strings.Builder
	now := time.Now().Format(time.RFC3339)
	row := func(kind, payload string, args ...any) {
		fmt.Fprintf(&text, `{"timestamp":%q,"type":%q,"payload":{%s}}`+"\n", now, kind, fmt.Sprintf(payload, args...))
	}
	row("session_meta", `"id":"s%d","cwd":"/tmp/shop"`, session)
	for ; text.Len() < size; calls++ {
		command, output := searchOrRead(calls)
		id := fmt.Sprintf("t%d-%d", session, calls)
		row("response_item", `"type":"function_call","name":"exec_command","arguments":%q,"call_id":%q`,
			fmt.Sprintf(`{"cmd":%q}`, command), id)
		row("token_usage_record", `"response_id":%q,"usage":{"input_tokens":9000,"output_tokens":9}`, id)
		row("event_msg", `"type":"item_completed","item":{"type":"CommandExecution","id":%q,`+
			`"command":["bash","-lc",%q],"cwd":"/tmp/shop","aggregated_output":"%s"},"started_at_ms":%d`,
			id, command, output, time.Now().UnixMilli())
		row("response_item", `"type":"function_call_output","call_id":%q,"output":"%s"`, id, output)
	}
	appendFile(b, filepath.Join(home, ".codex/sessions", fmt.Sprintf("rollout-s%d.jsonl", session)), text.String())
	return calls
}

// hermesTables are the columns that rtk reads, with Hermes' indexes.
const hermesTables = `PRAGMA journal_mode = wal; PRAGMA synchronous = off;
CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, parent_session_id TEXT, system_prompt TEXT,
	started_at REAL, api_call_count INTEGER, input_tokens INTEGER, cwd TEXT);
CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT, role TEXT, content TEXT,
	tool_call_id TEXT, tool_calls TEXT, tool_name TEXT, timestamp REAL, active INTEGER DEFAULT 1);
CREATE INDEX IF NOT EXISTS idx_messages_session ON messages(session_id, timestamp);
CREATE INDEX IF NOT EXISTS idx_messages_session_active ON messages(session_id, active, timestamp);`

func writeHermes(b *testing.B, home string, session, size int) (calls int64) {
	const callSize = 4300 // about what a call adds to the file
	var sql strings.Builder
	id, now := fmt.Sprintf("20260131_120000_%06x", session), time.Now().Unix()
	for ; calls*callSize < int64(size); calls++ {
		command, output := searchOrRead(calls)
		arguments := fmt.Sprintf(`{"command":%q}`, command)
		fmt.Fprintf(&sql, `INSERT INTO messages (session_id, timestamp, role, tool_calls)
			VALUES ('%s', %d, 'assistant', '[{"id":"t%d-%d","function":{"name":"terminal","arguments":%q}}]');`,
			id, now, session, calls, arguments)
		fmt.Fprintf(&sql, `INSERT INTO messages (session_id, timestamp, role, tool_call_id, tool_name, content)
			VALUES ('%s', %d, 'tool', 't%d-%d', 'terminal', '{"output":"%s","exit_code":0}');`,
			id, now, session, calls, output)
	}
	fmt.Fprintf(&sql, `INSERT INTO sessions VALUES ('%s', NULL, 'Be brief.', %d, %d, %d, '/tmp/shop');`,
		id, now, calls, 9000*calls)
	path := filepath.Join(home, ".hermes/state.db")
	appendFile(b, path, "")
	conn, err := sqlite3.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	defer conn.Close()
	if err := conn.Exec(hermesTables + "BEGIN;" + sql.String() + "COMMIT"); err != nil {
		b.Fatal(err)
	}
	return calls
}

package cline

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
)

// A session is a folder ID with ID.json, which describes it, ID.messages.json, a file of messages for each
// subagent, and ID.compaction.json. Each is one JSON value, which Cline writes anew at each turn.
const (
	messagesSuffix = ".messages.json"
	largestFile    = 64 << 20
	shellTool      = "run_commands"
)

func (agent) History() history.Log {
	dir := cmp.Or(os.Getenv("CLINE_SESSION_DATA_DIR"), host.Below(dataDir(), "sessions"))
	files := history.Find(dir, messagesSuffix)
	return history.Log{Where: dir, Files: files, Calls: readCalls, Conversations: readConversations}
}

// readJSON reads one of Cline's files. skipped is 1 if it is absent or not JSON, as while it is being written.
func readJSON(path string) (value gjson.Result, skipped int, err error) {
	data, err := host.ReadFile(path, largestFile)
	if err != nil {
		return value, 0, &host.FileError{File: path, Err: err}
	}
	if !gjson.ValidBytes(data) {
		return value, 1, nil
	}
	return gjson.ParseBytes(data), 0, nil
}

func sessionOf(f history.File) string { return filepath.Base(filepath.Dir(f.Path)) }

func timeOf(message gjson.Result) time.Time { return time.UnixMilli(message.Get("ts").Int()) }

// commandsOf returns the commands of a call, as the plugin finds them. Those that are strings go to a shell.
func commandsOf(input gjson.Result) []gjson.Result {
	if !input.Get("commands").Exists() && input.Get("args").Exists() {
		return []gjson.Result{input}
	}
	for _, key := range []string{"commands", "command", "cmd"} {
		if given := input.Get(key); given.Exists() {
			return given.Array()
		}
	}
	return input.Array()
}

// readCalls visits each command of a call as a call of its own, under the ID that the plugin gives it.
func readCalls(f history.File, visit func(history.Call)) (int, error) {
	transcript, skipped, err := readJSON(f.Path)
	about, _, _ := readJSON(filepath.Join(filepath.Dir(f.Path), sessionOf(f)+".json"))
	dir := history.Keep(about.Get("cwd"))
	messages := history.Elements(transcript.Get("messages"))
	results := map[string]gjson.Result{}
	for _, message := range messages {
		for _, block := range history.Elements(message.Get(`content.#(type=="tool_result")#`)) {
			results[block.Get("tool_use_id").Str] = block.Get("content")
		}
	}
	for _, message := range messages {
		for _, use := range history.Elements(message.Get(`content.#(type=="tool_use")#`)) {
			if use.Get("name").Str != shellTool {
				continue
			}
			for _, call := range callsOf(use, results[use.Get("id").Str]) {
				call.Session, call.Dir, call.Time = sessionOf(f), dir, timeOf(message)
				visit(call)
			}
		}
	}
	return skipped, err
}

func callsOf(use, result gjson.Result) (calls []history.Call) {
	entries := history.Elements(result)
	for i, command := range commandsOf(use.Get("input")) {
		if command.Type != gjson.String {
			continue
		}
		call := history.Call{ID: fmt.Sprintf("%s#%d", use.Get("id").Str, i), Command: history.Keep(command)}
		if i < len(entries) && entries[i].Get("success").Exists() {
			_, call.Output = splitStatus(history.Keep(entries[i].Get("result")))
			call.Outcome, call.Failed = history.Ran, !entries[i].Get("success").Bool()
		} else if result.Exists() {
			call.Outcome = history.Refused
		}
		calls = append(calls, call)
	}
	return calls
}

func readConversations(f history.File, visit func(history.Event)) (int, error) {
	transcript, skipped, err := readJSON(f.Path)
	messages := history.Elements(transcript.Get("messages"))
	if len(messages) == 0 {
		return skipped, err
	}
	t := history.Thread{ID: history.Keep(transcript.Get("sessionId")), Visit: visit}
	start := history.Event{
		Kind: history.Start, Session: sessionOf(f), Time: timeOf(messages[0]),
		Subagent: transcript.Get("origin.parentThreadId").Exists(), Unrecorded: []history.Layer{history.Schemas},
	}
	prompt := transcript.Get("system_prompt").Str
	if prompt == "" {
		start.Unrecorded = []history.Layer{history.Prompt, history.Schemas}
	}
	t.Emit(start)
	t.Add(0, history.Event{Layer: history.Prompt, Text: prompt, Time: start.Time, Standing: true})
	// Only the latest compaction is recorded. Its messages stand for so many of the transcript's.
	compaction, _, _ := readJSON(strings.TrimSuffix(f.Path, messagesSuffix) + ".compaction.json")
	compacted := min(compaction.Get("source_message_count").Uint(), uint64(len(messages)))
	if compacted > 0 {
		readCompacted(&t, messages[:compacted], history.Elements(compaction.Get("messages")))
	}
	for _, message := range messages[compacted:] {
		readMessage(&t, message)
	}
	return skipped, nil
}

// readCompacted reads the messages before the latest compaction, and then what that kept. An earlier one
// shows only as a request that is a fifth smaller than the last, and what it kept stays unexplained.
func readCompacted(t *history.Thread, messages, kept []gjson.Result) {
	var last int64
	for _, message := range messages {
		input := message.Get("metrics.inputTokens").Int()
		if input > 0 && input < last-last/5 {
			t.Compact()
		}
		last = cmp.Or(input, last)
		readMessage(t, message)
	}
	t.Compact()
	for _, message := range kept {
		for _, piece := range piecesOf(message) {
			piece.Time, piece.Kept = timeOf(messages[len(messages)-1]), true
			t.Add(0, piece)
		}
	}
}

func readMessage(t *history.Thread, message gjson.Result) {
	at, metrics := timeOf(message), message.Get("metrics")
	usage := history.Usage{
		Input:  metrics.Get("inputTokens").Int(), // with what was cached
		Cached: metrics.Get("cacheReadTokens").Int(), Output: metrics.Get("outputTokens").Int(),
	}
	if usage.Input > 0 {
		id := message.Get("id").Str + " " + message.Get("ts").Raw
		t.Emit(history.Event{Kind: history.Request, ID: id, Time: at, Usage: usage})
	}
	for _, piece := range piecesOf(message) {
		piece.Time = at
		t.Add(0, piece)
	}
	for _, tool := range history.Elements(message.Get(`content.#(type=="tool_use")#.name`)) {
		t.Emit(history.Event{Kind: history.Use, Part: history.Tool, Name: history.Keep(tool), Time: at})
	}
}

func piecesOf(message gjson.Result) []history.Event {
	speaker := history.User
	if message.Get("role").Str == "assistant" {
		speaker = history.Model
	}
	pieces := []history.Event{{Layer: speaker, Text: history.Text(message.Get("content"))}}
	for _, block := range history.Elements(message.Get("content")) {
		piece := history.Event{Layer: speaker, Text: block.Get("thinking").Str + block.Get("input|@ugly").Raw}
		if block.Get("type").Str == "tool_result" {
			piece = history.Event{Layer: history.OtherTools, Text: resultAsSent(block)}
			if block.Get("name").Str == shellTool {
				piece.Layer = history.Terminal
			}
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// resultAsSent returns a tool's result as the model reads it. That of Cline's own tools is a list in JSON.
func resultAsSent(block gjson.Result) string {
	content := block.Get("content")
	if !content.Get("0.query").Exists() {
		return asSent(history.Text(content))
	}
	list := content.Get("@ugly").Raw
	if block.Get("name").Str == "read_files" { // which has a higher limit, and keeps to it
		return list
	}
	for i, entry := range history.Elements(content) {
		if text := entry.Get("result").Str; len(text) > limit() {
			list, _ = sjson.SetRaw(list, fmt.Sprint(i, ".result"), host.JSON(asSent(text))) // the path exists
		}
	}
	return list
}

package transcript

import (
	"cmp"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

// Calls visits the shell calls of a session's file. binary is the path that
// rtk's hook puts into a command.
//
// Direct calls and a script's calls alike end in a CommandExecution row, which
// has the line that ran. Older versions record only a direct call and its result.
func Calls(f history.File, binary string, visit func(history.Call)) (skipped int, err error) {
	r := reader{program: "/" + filepath.Base(binary), open: map[string]history.Call{}, visit: visit}
	// The first word is the quickest to rule out.
	words := []string{"CommandExecution", `:"function_call`, `:"session_meta"`, `:"turn_context"`, `"name":"exec",`}
	defer history.VisitUnanswered(r.open, visit)
	return history.Rows(f, words, r.row)
}

type reader struct {
	program      string
	session, dir string
	model        string
	scriptTokens int // the latest script's limit on the output of its calls
	open         map[string]history.Call
	visit        func(history.Call)
}

func (r *reader) row(row gjson.Result) {
	// Taking a value scans it, so the long ones are taken once, or not at all.
	if row.Get("type").Str == "session_meta" {
		payload := row.Get("payload")
		if r.session == "" { // a fork goes on with its parent's rows
			r.session, r.dir = sessionOf(payload), history.Keep(payload.Get("cwd"))
		}
		return
	}
	if row.Get("type").Str == "turn_context" {
		r.model = history.Keep(row.Get("payload.model"))
		return
	}
	switch row.Get("payload.type").Str {
	case "custom_tool_call":
		r.scriptTokens = maxTokens(row.Get("payload.input").Str)
	case "function_call":
		payload := row.Get("payload")
		if name := payload.Get("name").Str; name == "exec_command" || name == "shell_command" {
			args, id := gjson.Parse(payload.Get("arguments").Str), history.Keep(payload.Get("call_id"))
			r.open[id] = history.Call{
				ID: id, Session: r.session, Time: row.Get("timestamp").Time(), Dir: r.dir,
				Command: cmp.Or(history.Keep(args.Get("cmd")), history.Keep(args.Get("command"))),
				Model:   r.model, MaxTokens: int(args.Get("max_output_tokens").Int()),
			}
		}
	case "function_call_output":
		if call, ok := r.open[row.Get("payload.call_id").Str]; ok {
			r.answered(call, history.Text(row.Get("payload.output")))
		}
	case "item_completed":
		r.executed(row)
	}
}

func sessionOf(meta gjson.Result) string {
	return cmp.Or(history.Keep(meta.Get("session_id")), history.Keep(meta.Get("id")))
}

func (r *reader) answered(call history.Call, text string) {
	head, output, ran := strings.Cut(text, "\nOutput:\n")
	if strings.Contains(head, "Process running") {
		return // its CommandExecution is yet to come
	}
	call.Outcome, call.Output, call.Failed = history.Refused, text, true
	if ran {
		call.Outcome, call.Output = history.Ran, output
		call.Failed = !strings.Contains(head+"\n", "with code 0\n") && !strings.HasPrefix(head, "Exit code: 0\n")
	}
	delete(r.open, call.ID)
	r.visit(call)
}

func (r *reader) executed(row gjson.Result) {
	item := row.Get("payload.item").Map()
	source, argv := item["source"].Str, item["command"].Array()
	// What the user types after "!", and input to a running command, pass no hook.
	unhooked := source == "user_shell" || source == "unified_exec_interaction"
	if item["type"].Str != "CommandExecution" || len(argv) == 0 || unhooked {
		return
	}
	id, line := history.Keep(item["id"]), history.Keep(argv[len(argv)-1])
	call := history.Call{
		ID: id, Session: cmp.Or(r.session, history.Keep(row.Get("payload.thread_id"))),
		Time: row.Get("timestamp").Time(), Dir: history.Keep(item["cwd"]), Command: cmp.Or(r.open[id].Command, line),
		Output: item["aggregated_output"].Str, Failed: item["exit_code"].Int() != 0, Outcome: history.AsTyped,
		Model: r.model, MaxTokens: r.open[id].MaxTokens,
	}
	if strings.HasPrefix(id, scriptCallPrefix) {
		call.MaxTokens = r.scriptTokens
	}
	delete(r.open, id)
	const startKey = `"started_at_ms":` // it follows the output
	if i := strings.LastIndex(row.Raw, startKey); i >= 0 {
		call.Time = time.UnixMilli(gjson.Parse(row.Raw[i+len(startKey):]).Int())
	}
	if dir, err := url.Parse(call.Dir); err == nil && dir.Scheme == "file" {
		call.Dir = dir.Path
	}
	switch status := item["status"].Str; {
	case status == "declined", status == "failed" && source == "agent" && item["exit_code"].Int() <= 0:
		call.Outcome, call.Failed = history.Refused, true
	case startsProgram(line, r.program), startsProgram(line, "/rtk"):
		call.Outcome = history.Rewritten
	}
	r.visit(call)
}

func startsProgram(line, program string) bool {
	followedBy := func(end string) bool { return strings.Contains(line, program+end) }
	return followedBy(" ") || followedBy("' ") || followedBy(`" `)
}

// Version returns the version of Codex that began a session, if its file says.
func Version(f history.File) (version string) {
	f.Head, f.Tail = pieceSize*4, 0
	_, _ = history.Rows(f, []string{`"session_meta"`}, func(row gjson.Result) {
		version = cmp.Or(version, history.Keep(row.Get("payload.cli_version")))
	})
	return version
}

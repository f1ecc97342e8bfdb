// Package transcript reads what Copilot CLI records of a session, and the text
// in which it hands a command's result to the model.
package transcript

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

// Split parts a result into the output and the last line, which gives the exit
// status. There is no such line while the command runs.
func Split(result string) (output, status string) {
	i := strings.LastIndexByte(result, '\n') + 1
	last := result[i:]
	if strings.HasPrefix(last, "<") && strings.HasSuffix(last, ">") && strings.Contains(last, " with exit code ") {
		return result[:i], last
	}
	return result, ""
}

// Saved reports an output that is only a preview, and returns the file that has
// the whole. A command can print a preview's words, so the path is empty unless
// it has a name that Copilot gives.
func Saved(output string) (path string, previewed bool) {
	first, _, _ := strings.Cut(output, "\n")
	if !strings.HasPrefix(first, "Output too large to read at once") {
		return "", false
	}
	_, path, _ = strings.Cut(first, " Saved to: ")
	if !filepath.IsAbs(path) || !strings.Contains(filepath.Base(path), "-copilot-tool-output-") {
		return "", true
	}
	return path, true
}

// sessionOf returns a session's ID, which names its folder.
func sessionOf(f history.File) string { return filepath.Base(filepath.Dir(f.Path)) }

// CallID names a call by the payload of its post hook, which the session's file
// holds too. A hook is not told Copilot's own ID.
func CallID(payload gjson.Result) string {
	when, command := payload.Get("timestamp").Int(), payload.Get("toolArgs.command")
	if payload.Get("tool_result").Exists() { // as a Claude Code hook is told
		when, command = payload.Get("timestamp").Time().UnixMilli(), payload.Get("tool_input.command")
	} else if !payload.Get("toolResult").Exists() {
		return ""
	}
	if when <= 0 {
		return ""
	}
	return fmt.Sprintf("%d-%d", when, len(command.Str))
}

// claim takes a finished call's ID from the post hooks that have fired. Calls
// may run side by side, and a hook may have changed the command.
func claim(hooked []history.Call, call history.Call) (id string, rest []history.Call) {
	sameSession := func(h history.Call) bool { return h.Session == call.Session }
	i := slices.IndexFunc(hooked, func(h history.Call) bool { return sameSession(h) && h.Command == call.Command })
	if i < 0 {
		i = slices.IndexFunc(hooked, sameSession)
	}
	if i < 0 {
		return "", hooked
	}
	id = hooked[i].ID
	return id, slices.Delete(hooked, i, i+1)
}

// Calls visits the shell calls of a session and its subagents.
func Calls(f history.File, visit func(history.Call)) (skipped int, err error) {
	dir, open := "", map[string]history.Call{}
	var hooked []history.Call
	words := []string{
		`"hook.start"`, `"tool.execution_start"`, `"tool.execution_complete"`, `"session.start"`, `"session.resume"`,
	}
	defer history.VisitUnanswered(open, visit)
	return history.Rows(f, words, func(row gjson.Result) {
		data := row.Get("data")
		// A subagent's hooks are told its ID as the session's.
		session := cmp.Or(history.Keep(row.Get("agentId")), sessionOf(f))
		switch row.Get("type").Str {
		case "session.start", "session.resume":
			dir = cmp.Or(history.Keep(data.Get("context.cwd")), dir)
		case "tool.execution_start":
			if data.Get("toolName").Str == "bash" {
				open[history.Keep(data.Get("toolCallId"))] = history.Call{
					Session: session, Time: row.Get("timestamp").Time(), Dir: dir,
					Command: history.Keep(data.Get("arguments.command")),
				}
			}
		case "hook.start":
			input := data.Get("input")
			if data.Get("hookType").Str == "postToolUse" && input.Get("toolName").Str == "bash" {
				command := history.Keep(input.Get("toolArgs.command"))
				hooked = append(hooked, history.Call{ID: CallID(input), Session: session, Command: command})
			}
		case "tool.execution_complete":
			id := data.Get("toolCallId").Str
			if call, ok := open[id]; ok {
				delete(open, id)
				call = completed(call, data)
				if call.Outcome != history.Refused {
					call.ID, hooked = claim(hooked, call)
				}
				visit(call)
			}
		}
	})
}

func completed(call history.Call, data gjson.Result) history.Call {
	if !data.Get("success").Bool() { // a command that exits non-zero is still a success
		call.Outcome, call.Output, call.Failed = history.Refused, data.Get("error.message").Str, true
		return call
	}
	output, status := Split(data.Get("result.content").Str)
	call.Outcome, call.Output = history.Ran, output
	call.Failed = status != "" && !strings.HasSuffix(status, " code 0>")
	return call
}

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

// The tools beside the shell whose results rtk folds. MCP tools are not among them,
// since Copilot itself takes the white space out of their JSON.
const (
	Grep     = "grep"
	Glob     = "glob"
	ReadBash = "read_bash"
)

// OwnTools lists those tools.
var OwnTools = []string{Grep, Glob, ReadBash}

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
	if tool := payload.Get("toolName").Str; slices.Contains(OwnTools, tool) {
		return fmt.Sprintf("%d-%s-%d", when, tool, len(payload.Get("toolArgs.pattern").Str))
	}
	return fmt.Sprintf("%d-%d", when, len(command.Str))
}

// claim takes a finished call's ID from the post hooks that have fired. Calls
// may run side by side, and a hook may have changed the command.
func claim(hooked []history.Call, call history.Call) (id string, rest []history.Call) {
	sameTool := func(h history.Call) bool { return h.Session == call.Session && h.Tool == call.Tool }
	i := slices.IndexFunc(hooked, func(h history.Call) bool { return sameTool(h) && h.Command == call.Command })
	if i < 0 {
		i = slices.IndexFunc(hooked, sameTool)
	}
	if i < 0 {
		return "", hooked
	}
	id = hooked[i].ID
	return id, slices.Delete(hooked, i, i+1)
}

// Calls visits the calls of the shell and of [OwnTools], in a session and its subagents.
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
			if call, ok := callOf(data.Get("toolName").Str, data.Get("arguments")); ok {
				call.Session, call.Time, call.Dir = session, row.Get("timestamp").Time(), dir
				open[history.Keep(data.Get("toolCallId"))] = call
			}
		case "hook.start":
			input := data.Get("input")
			call, ok := callOf(input.Get("toolName").Str, input.Get("toolArgs"))
			if ok && data.Get("hookType").Str == "postToolUse" {
				call.ID, call.Session = CallID(input), session
				hooked = append(hooked, call)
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

// callOf reports whether rtk serves the tool.
func callOf(tool string, arguments gjson.Result) (call history.Call, ok bool) {
	if slices.Contains(OwnTools, tool) {
		return history.Call{Tool: strings.Clone(tool), Input: strings.Clone(arguments.Raw)}, true
	}
	return history.Call{Command: history.Keep(arguments.Get("command"))}, tool == "bash"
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

// Package transcript reads Gemini CLI's transcripts. A message is appended again,
// under the same ID, each time it changes.
package transcript

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/rewrite"
)

const (
	// Notice is what Gemini adds to the result of a call that a hook changed.
	Notice = "\n\n[System] Tool input parameters were modified by a hook before execution."
	// TooLarge starts a result that Gemini has cut.
	TooLarge = "Output too large. Showing first "

	shellTool = "run_shell_command"
)

// Calls visits the shell calls in a transcript.
func Calls(f history.File, visit func(history.Call)) (int, error) {
	dir, session := projectOf(f.Path), sessionOf(f)
	open, done := map[string]history.Call{}, map[string]bool{}
	defer history.VisitUnanswered(open, visit)
	return rows(f, []string{`"toolCalls"`}, func(row gjson.Result) {
		for _, use := range row.Get("toolCalls").Array() {
			id := history.Keep(use.Get("id"))
			if use.Get("name").Str != shellTool || done[id] {
				continue
			}
			call, seen := open[id]
			if !seen { // only the first copy has the command as typed
				call = history.Call{Session: session, Time: use.Get("timestamp").Time(), Dir: dir}
				call.Command = history.Keep(use.Get("args.command"))
			}
			if response := use.Get("result.0.functionResponse.response"); response.Exists() {
				delete(open, id)
				done[id] = true
				visit(finished(call, use.Get("args.command").Str, response))
			} else {
				open[id] = call
			}
		}
	})
}

func finished(call history.Call, ran string, response gjson.Result) history.Call {
	output := response.Get("output")
	if !output.Exists() {
		call.Output, call.Failed, call.Outcome = response.Get("error").String(), true, history.Refused
		return call
	}
	call.Output, call.Failed = Unwrap(output.String())
	switch {
	case !strings.HasSuffix(output.Str, Notice):
		call.Outcome = history.AsTyped
	case runsRTK(ran):
		call.Outcome = history.Rewritten
	default:
		call.Outcome = history.Ran
	}
	return call
}

func runsRTK(line string) bool {
	commands, _ := rewrite.Commands(line)
	return slices.ContainsFunc(commands, func(c rewrite.Simple) bool {
		return slices.ContainsFunc(c.Words, func(word string) bool { return filepath.Base(word) == "rtk" })
	})
}

// Unwrap returns what a command printed, without Gemini's words around it.
func Unwrap(result string) (printed string, failed bool) {
	printed = strings.TrimSuffix(strings.TrimSuffix(result, Notice), "\n</untrusted_context>")
	printed = strings.TrimPrefix(strings.TrimPrefix(printed, "<untrusted_context>\n"), "Output: ")
	for _, label := range []string{"Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: "} {
		if last := strings.LastIndexByte(printed, '\n'); last >= 0 && strings.HasPrefix(printed[last+1:], label) {
			printed, failed = printed[:last], label == "Signal: " || label == "Exit Code: "
		}
	}
	if printed == "(empty)" {
		printed = ""
	}
	return printed, failed
}

// projectOf returns the folder in which the session ran.
func projectOf(transcript string) string {
	root, _ := os.ReadFile(transcript[:strings.LastIndex(transcript, "/chats/")+1] + ".project_root")
	return strings.TrimSpace(string(root))
}

// sessionOf returns the session's ID. A subagent's transcript is in a folder named by its parent's.
func sessionOf(f history.File) (id string) {
	if folder := filepath.Base(filepath.Dir(f.Path)); folder != "chats" {
		return folder
	}
	const headerSize = 4 << 10
	f.Head, f.Tail = headerSize, 0
	_, _ = rows(f, []string{`"sessionId"`}, func(row gjson.Result) {
		id = cmp.Or(id, history.Keep(row.Get("sessionId")))
	})
	return id
}

package claude

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/claude/transcript"
	"github.com/rtk/rtk/internal/system"
)

func (agent) History() history.Log {
	dir := filepath.Join(userDir(), "projects")
	return history.Log{
		Where: dir, Files: history.Find(dir, ".jsonl"),
		Calls: readCalls, Conversations: transcript.Conversations, Advice: advice(),
	}
}

func readCalls(f history.File, visit func(history.Call)) (int, error) {
	open := map[string]history.Call{}
	defer history.VisitUnanswered(open, visit)
	return history.Rows(f, []string{`"tool_result"`, `"tool_use"`}, func(row gjson.Result) {
		for _, block := range history.Elements(row.Get("message.content")) {
			if id := block.Get("tool_use_id").Str; id != "" {
				if call, ok := open[id]; ok {
					delete(open, id)
					visit(withResult(call, row, block))
				}
			} else if call, ok := callIn(row, block); ok {
				open[call.ID] = call
			}
		}
	})
}

// callIn reads a block of a row, and reports whether it calls a tool that rtk serves.
func callIn(row, block gjson.Result) (call history.Call, ok bool) {
	switch name, input := block.Get("name"), block.Get("input"); {
	case name.Str == "Bash":
		call.Command = history.Keep(input.Get("command"))
	case name.Str == powerShell && system.Current() == system.Windows:
		call.Command, call.Shell = history.Keep(input.Get("command")), string(decide.PowerShell)
	case toolOf(name.Str, input).Kind != 0:
		call.Tool, call.Input = history.Keep(name), strings.Clone(input.Raw)
	default:
		return call, false
	}
	call.ID, call.Session = history.Keep(block.Get("id")), history.Keep(row.Get("sessionId"))
	call.Time, call.Dir = row.Get("timestamp").Time(), history.Keep(row.Get("cwd"))
	return call, true
}

func withResult(call history.Call, row, result gjson.Result) history.Call {
	call.Output, call.Failed = history.Text(result.Get("content")), result.Get("is_error").Bool()
	call.Unhooked = call.Shell != "" && call.Failed // PowerShell has only the hook for a success
	switch {
	case call.Failed && !strings.HasPrefix(call.Output, "Exit code "):
		call.Outcome = history.Refused
	case hasExecutedInput(row):
		call.Outcome = history.Ran // some hook changed it
	default:
		call.Outcome = history.AsTyped
	}
	return call
}

// hasExecutedInput searches the row's text, since in a string the quotes would be escaped.
// It first looks for the key's end, whose capital is far quicker to find than a quote.
func hasExecutedInput(row gjson.Result) bool {
	return strings.Contains(row.Raw, `Input":`) && strings.Contains(row.Raw, `"executedInput":`)
}

func advice() history.Advice {
	settings := filepath.Join(userDir(), "settings.json")
	set := func(key string, value any) string {
		return fmt.Sprintf("`%q: %s` to %s", key, host.JSON(value), settings)
	}
	return history.Advice{
		Tools: func(names []string) string {
			deny := map[string]any{"deny": names}
			return "Add " + set("permissions", deny) + ". A tool that is denied by name is not sent."
		},
		SubagentTools: func(_, used []string) string {
			// Denying the others would also take them from the main conversation.
			used = slices.DeleteFunc(slices.Clone(used), func(name string) bool { return name == placeholder })
			if len(used) == 0 {
				return ""
			}
			return fmt.Sprintf("Put `tools: %s` in the front matter of each subagent in %s. "+
				"One named general-purpose replaces the built-in one.",
				strings.Join(used, ", "), filepath.Join(userDir(), "agents"))
		},
		Needed: func(name string) bool {
			_, mayGo := spare(name)
			return !mayGo
		},
		NeededSkill: func(name string) bool { return name == workflowSkill },
		Skills: func(names []string) string {
			overrides, plugins := map[string]string{}, ""
			for _, name := range names {
				if strings.Contains(name, ":") {
					plugins = " Turn off a plugin's skills with the plugin, in `/plugin`."
				} else {
					overrides[name] = userOnly
				}
			}
			if len(overrides) == 0 {
				return strings.TrimSpace(plugins)
			}
			return "Add " + set(overridesKey, overrides) + ". You can still call them with a slash." + plugins
		},
		Memory: func(name string) string {
			if filepath.Base(name) == "MEMORY.md" {
				return "Shorten it with `/memory`."
			}
			return "Shorten it with `/memory`, or add " + set("claudeMdExcludes", []string{name}) + "."
		},
		Compact: func(tokens int64) string {
			// It compacts this far short of the window, and takes no smaller window.
			const reply, margin, leastWindow = 20_000, 13_000, 100_000
			if window := tokens + reply + margin; window >= leastWindow {
				return "Add " + set("autoCompactWindow", window) + "."
			}
			percent := fmt.Sprint(100 * tokens / (leastWindow - reply))
			env := map[string]string{"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE": percent}
			return fmt.Sprintf("Add `\"autoCompactWindow\": %d` and %s.", leastWindow, set("env", env))
		},
	}
}

// placeholder is sent for as long as any tool is deferred.
const placeholder = "DeferredToolPlaceholder"

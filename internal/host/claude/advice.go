package claude

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/history"
)

func advice() history.Advice {
	settings := filepath.Join(userDir(), "settings.json")
	set := func(key string, value any) string {
		text, _ := json.Marshal(value) // strings and numbers always encode
		return fmt.Sprintf("`%q: %s` to %s", key, text, settings)
	}
	return history.Advice{
		Tools: func(names []string) string {
			return "Add " + set("permissions", map[string]any{"deny": names}) + ". A tool that is denied by name is not sent."
		},
		SubagentTools: func(_, used []string) string {
			// Denying the others would also take them from the main conversation.
			used = slices.DeleteFunc(slices.Clone(used), func(name string) bool { return name == placeholder })
			if len(used) == 0 {
				return ""
			}
			return fmt.Sprintf("Put `tools: %s` in the front matter of each subagent in %s. One named general-purpose replaces the built-in one.",
				strings.Join(used, ", "), filepath.Join(userDir(), "agents"))
		},
		// Without ToolSearch, every deferred schema is sent in full.
		Needed: func(name string) bool {
			return slices.Contains([]string{"Bash", "Read", "Edit", "Write", "Skill", "ToolSearch", placeholder}, name)
		},
		// Without it, its whole text is sent in the Workflow tool's schema.
		NeededSkill: func(name string) bool { return name == "workflow-authoring" },
		Skills: func(names []string) string {
			overrides, plugins := map[string]string{}, ""
			for _, name := range names {
				if strings.Contains(name, ":") {
					plugins = " Turn off a plugin's skills with the plugin, in `/plugin`."
				} else {
					overrides[name] = "user-invocable-only"
				}
			}
			if len(overrides) == 0 {
				return strings.TrimSpace(plugins)
			}
			return "Add " + set("skillOverrides", overrides) + ". You can still call them with a slash." + plugins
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
			return fmt.Sprintf("Add `\"autoCompactWindow\": %d` and %s.", leastWindow, set("env", map[string]string{"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE": percent}))
		},
	}
}

// placeholder is sent for as long as any tool is deferred.
const placeholder = "DeferredToolPlaceholder"

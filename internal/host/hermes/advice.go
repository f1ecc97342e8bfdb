package hermes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hermes/transcript"
)

func adviceFor(home profile) history.Advice {
	return history.Advice{
		Tools:       home.toolsAdvice,
		Needed:      home.needs,
		NeededSkill: needsSkill,
		Memory:      home.memoryAdvice,
		Skills: func(names []string) string {
			return fmt.Sprintf("In %s, under `skills:`, add to the list `disabled: %s`.",
				home.configPath(), yamlList(names))
		},
		SubagentTools: home.subagentAdvice,
		Compact:       home.compactAdvice,
	}
}

func (p profile) needs(toolset string) bool {
	switch toolset {
	case "session_search": // the only way to recall an earlier conversation, so it is deferred but never disabled
		_, config, err := p.config()
		return err != nil || p.whyNotDefer(config) != ""
	case "terminal", "file", "clarify", ourPlugin:
		return true
	case "memory", "skills": // a review in the background calls them, and leaves no row
		return true
	case transcript.NoToolset, "kanban", "browser-cdp", "feishu_doc", "feishu_drive", "project":
		// `hermes tools` does not know them.
		return true
	}
	return false
}

// needsSkill reports a skill that Hermes calls for by name: in its prompt, or to start a kanban worker.
func needsSkill(name string) bool { return name == "hermes-agent" || name == "kanban-worker" }

// toolsAdvice avoids agent.disabled_toolsets, where browser takes web_search with it.
func (p profile) toolsAdvice(toolsets []string) string {
	var own, steps []string
	for _, name := range toolsets {
		if server, ok := strings.CutPrefix(name, "mcp-"); ok {
			steps = append(steps,
				fmt.Sprintf("In %s, under `mcp_servers:` and `%s:`, set `enabled: false`.", p.configPath(), server))
		} else {
			own = append(own, host.ShellQuote(name))
		}
	}
	if len(own) > 0 {
		disable := "Run `hermes tools disable " + strings.Join(own, " ") + "`; for a gateway, add `--platform NAME`."
		steps = slices.Insert(steps, 0, disable)
	}
	return strings.Join(steps, " ")
}

func (p profile) memoryAdvice(name string) string {
	const capped = "Shorten %s, and cap it with `hermes config set memory.%s_char_limit CHARACTERS`."
	switch name {
	case transcript.Notes:
		return fmt.Sprintf(capped, p.path("memories", name), "memory")
	case transcript.User:
		return fmt.Sprintf(capped, p.path("memories", name), "user")
	case transcript.Persona:
		return "Shorten " + p.path(name) + "."
	}
	return "Shorten the project's " + name + ", or move what is seldom needed into a skill."
}

// subagentAdvice has none for 0.19.0 and later, whose subagents always get their parent's toolsets.
func (p profile) subagentAdvice(_, used []string) string {
	if transcript.SchemaVersion(p.path("state.db")) > 13 || len(used) == 0 {
		return ""
	}
	return fmt.Sprintf("Add to %s: `When you call delegate_task, pass toolsets: %s.`",
		p.path(transcript.Persona), yamlList(used))
}

// compactAdvice shrinks the window, since 0.19.0 raises a threshold under 0.75
// for all but the largest. No setting makes Hermes compact below 64,000 tokens.
func (p profile) compactAdvice(tokens int64) string {
	if tokens < 64_000 {
		return ""
	}
	return fmt.Sprintf("In %s, set `threshold: 0.75` under `compression:`, "+
		"and lower the window with `context_length: %d` under `model:`.",
		p.configPath(), (tokens*4+2)/3)
}

// yamlList quotes every name, so that none is read as a number or as syntax.
func yamlList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = host.JSON(name)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

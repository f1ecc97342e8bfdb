package transcript

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

type fields = map[string]gjson.Result

// item reads one item of the model's input.
func (c *conversation) item(item fields, metadata gjson.Result) {
	kind := item["type"].Str
	c.begin(kind == "additional_tools")
	switch kind {
	case "additional_tools":
		c.tools(item["tools"], "")
	case "message":
		c.message(item)
	case "agent_message": // a task from a parent, or a subagent's answer
		if c.start.Subagent {
			c.add(history.User, history.Text(item["content"]))
		} else {
			c.add(history.OtherTools, history.Text(item["content"]))
		}
	case "reasoning":
		c.Hold()
		c.reasoned = !c.kept
	case "function_call", "custom_tool_call", "local_shell_call", "tool_search_call", "web_search_call",
		"image_generation_call":
		c.call(cmp.Or(history.Keep(item["name"]), strings.Clone(strings.TrimSuffix(kind, "_call"))), item)
	case "function_call_output", "custom_tool_call_output":
		layer, ok := c.calls[item["call_id"].Str]
		delete(c.calls, item["call_id"].Str)
		if !ok {
			layer = history.OtherTools
		}
		c.add(layer, asSent(history.Text(item["output"]), metadata.Get("fallback_token_limit_override").Int()))
	case "tool_search_output":
		c.add(history.OtherTools, item["tools"].Raw)
	case "compaction", "ghost_snapshot": // encrypted, and never sent
	default:
		c.unknown++
	}
}

// asSent cuts a result in the middle, as Codex does after it has recorded it.
func asSent(text string, limit int64) string {
	const bytesPerToken = 4 // Codex's own estimate
	if limit <= 0 || limit >= int64(len(text)/bytesPerToken) {
		return text
	}
	half := int(limit) * bytesPerToken / 2
	return text[:half] + text[len(text)-half:]
}

func (c *conversation) tools(tools gjson.Result, namespace string) {
	for _, tool := range tools.Array() {
		name := cmp.Or(history.Keep(tool.Get("name")), history.Keep(tool.Get("type")))
		if tool.Get("type").Str == "namespace" && namespace == "" {
			c.tools(tool.Get("tools"), name)
			continue
		}
		piece := history.Event{Layer: history.Schemas, Part: history.Tool, Standing: true, Text: tool.Raw}
		piece.Name = qualified(namespace, name)
		if piece.Name != name {
			piece.Group = namespace
		}
		c.Add(0, piece)
	}
}

func qualified(namespace, tool string) string {
	if namespace == "" || namespace == "functions" {
		return tool
	}
	return namespace + "." + tool
}

func (c *conversation) call(name string, item fields) {
	input := item["arguments"].String() + item["input"].Str + item["action"].Raw
	layer := history.OtherTools
	name = qualified(item["namespace"].Str, name)
	switch name {
	case "exec_command", "write_stdin", "shell", "shell_command", "local_shell":
		layer = history.Terminal
	case "exec":
		if strings.Contains(input, "tools.exec_command") || strings.Contains(input, "tools.write_stdin") {
			layer = history.Terminal
		}
		c.script = layer
	case "wait":
		layer = cmp.Or(c.script, layer)
	}
	if id := item["call_id"]; id.Str != "" {
		c.calls[history.Keep(id)] = layer
	}
	c.Hold()
	c.Emit(history.Event{Kind: history.Use, Part: history.Tool, Name: name})
	// Other models know the tool by other names, and one setting turns off all of them.
	if name != spawnTool && strings.HasSuffix(name, "spawn_agent") {
		c.Emit(history.Event{Kind: history.Use, Part: history.Tool, Name: spawnTool})
	}
	if strings.Contains(input, "SKILL.md") {
		for file, skill := range c.skills {
			if strings.Contains(input, file) {
				c.Emit(history.Event{Kind: history.Use, Part: history.Skill, Name: skill})
			}
		}
	}
	c.add(history.Model, input)
}

const (
	spawnTool      = "collaboration.spawn_agent"
	agentsHeading  = "# AGENTS.md instructions"
	summaryOpening = "Another language model started to solve this problem"
)

func (c *conversation) message(item fields) {
	role, spoke := item["role"].Str, false
	kinds := item["internal_chat_message_metadata_passthrough"].Get("content_item_kinds").Array()
	for i, part := range item["content"].Array() {
		text, kind := part.Get("text").Str, ""
		if i < len(kinds) && kinds[i].Str != "unknown" {
			kind = kinds[i].Str
		}
		switch {
		case text == "": // an image, which is left unexplained
		case role == "assistant":
			c.Hold()
			c.add(history.Model, text)
		case kind == "model.base_instructions" || text == c.instructions:
			c.Add(0, history.Event{Layer: history.Prompt, Standing: true, Text: text})
		case strings.HasPrefix(text, summaryOpening):
			c.add(history.Model, text)
		case strings.HasPrefix(text, "<skills_instructions>"):
			c.skillIndex(text)
		case strings.HasPrefix(text, "<multi_agent_") && !slices.Contains(c.start.Unrecorded, history.Schemas):
			// It is sent only with that tool, so it is a part of its size.
			c.Add(c.turn, history.Event{
				Layer: history.Prompt, Part: history.Tool, Name: spawnTool, Group: "collaboration", Text: text,
			})
		case strings.HasPrefix(text, agentsHeading):
			heading, _, _ := strings.Cut(text, "\n")
			name := "AGENTS.md" + strings.Clone(heading[len(agentsHeading):])
			c.Add(c.turn, history.Event{Layer: history.Prompt, Part: history.Memory, Name: name, Text: text})
		case strings.HasPrefix(text, "<skill>\n<name>"):
			name, _, _ := strings.Cut(strings.TrimPrefix(text, "<skill>\n<name>"), "<")
			c.Emit(history.Event{Kind: history.Use, Part: history.Skill, Name: strings.Clone(name)})
			c.add(history.Prompt, text)
		case role != "user" || injected(kind, text):
			c.add(history.Prompt, text)
		default:
			if !spoke {
				c.newTurn()
			}
			spoke = true
			c.add(history.User, text)
		}
	}
}

// injected reports text in the user's role that Codex wrote. Older versions record no kind.
func injected(kind, text string) bool {
	if kind != "" {
		return !strings.HasPrefix(kind, "user.")
	}
	tag, _, _ := strings.Cut(text, ">")
	tags := []string{"<environment_context", "<user_instructions", "<turn_aborted", "<subagent_notification"}
	return slices.Contains(tags, tag)
}

// SkillsGuide stands among the skills for the text around their list, which Codex sends while there is any skill.
const SkillsGuide = "the guide to skills"

// skillIndex makes a piece of each line "- name: description (file: path)".
func (c *conversation) skillIndex(text string) {
	var rest strings.Builder
	for line := range strings.Lines(text) {
		entry, listed := strings.CutPrefix(strings.TrimSpace(line), "- ")
		name, _, _ := strings.Cut(entry, ": ")
		_, file, located := strings.Cut(entry, "(file: ")
		if !listed || !located {
			rest.WriteString(line)
			continue
		}
		name = strings.Clone(name)
		c.skills[path.Base(path.Dir(file))+"/SKILL.md"] = name
		c.Add(c.turn, history.Event{Layer: history.Prompt, Part: history.Skill, Name: name, Text: line})
	}
	c.Add(c.turn, history.Event{Layer: history.Prompt, Part: history.Skill, Name: SkillsGuide, Text: rest.String()})
}

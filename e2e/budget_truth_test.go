//go:build e2e && linux

package e2e

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/tokens"
)

// wireLayers are the tokens of each layer in the requests that the model received.
// They are sorted by what the test knows it said, and share no code with rtk's readers.
type wireLayers struct {
	tokens map[string]int64
	counts map[string]int64
	prompt string
}

func (l wireLayers) add(layer, text string) {
	if _, ok := l.counts[text]; !ok {
		l.counts[text] = tokens.Count(text)
	}
	l.tokens[layer] += l.counts[text]
}

func wireText(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var parts []string
	for _, text := range content.Get("#.text").Array() {
		parts = append(parts, text.Str)
	}
	return strings.Join(parts, "\n")
}

func (l wireLayers) claude(body gjson.Result) {
	reminders := regexp.MustCompile(`(?s)\s*<system-reminder>.*?</system-reminder>\s*`)
	add := func(layer, text string) {
		for _, reminder := range reminders.FindAllString(text, -1) {
			if strings.Contains(reminder, "<task-notification>") { // a subagent's answer
				l.add("other_tools", reminder)
			} else {
				l.add("prompt", reminder)
			}
		}
		l.add(layer, reminders.ReplaceAllString(text, ""))
	}
	l.add("prompt", wireText(body.Get("system")))
	for _, tool := range body.Get("tools").Array() {
		l.add("schemas", tool.Raw)
	}
	shell := map[string]bool{}
	for _, message := range body.Get("messages").Array() {
		for _, block := range message.Get("content").Array() {
			text := block.Str + block.Get("text").Str
			switch {
			case message.Get("role").Str == "assistant":
				shell[block.Get("id").Str] = block.Get("name").Str == "Bash"
				l.add("model", text+block.Get("input").Raw)
			case block.Get("tool_use_id").Exists() && shell[block.Get("tool_use_id").Str]:
				add("terminal", wireText(block.Get("content")))
			case block.Get("tool_use_id").Exists():
				add("other_tools", wireText(block.Get("content")))
			case strings.HasPrefix(text, "Base directory for this skill"), strings.HasPrefix(text, "Skill /"):
				add("other_tools", text)
			case strings.HasPrefix(text, "This session is being continued"):
				add("model", text)
			case strings.TrimSpace(text) == l.prompt, strings.HasPrefix(text, "Play the subagent"):
				add("user", text)
			default:
				add("prompt", text)
			}
		}
	}
}

func (l wireLayers) codex(body gjson.Result) {
	l.add("prompt", body.Get("instructions").Str)
	tools, shell := body.Get("tools").Array(), map[string]bool{}
	for _, item := range body.Get("input").Array() {
		text, call := wireText(item.Get("content")), item.Get("arguments").Str+item.Get("input").Str
		switch {
		case item.Get("tools").Exists():
			tools = append(tools, item.Get("tools").Array()...)
		case call != "":
			shell[item.Get("call_id").Str] = strings.Contains(call, `"cmd":`)
			l.add("model", call)
		case item.Get("output").Exists() && shell[item.Get("call_id").Str]:
			l.add("terminal", wireText(item.Get("output")))
		case item.Get("output").Exists():
			l.add("other_tools", wireText(item.Get("output")))
		case item.Get("role").Str == "assistant", strings.Contains(text, "<summary>The model ran"):
			l.add("model", text)
		case text == l.prompt, item.Get("author").Str == "/root":
			l.add("user", text)
		case item.Get("author").Exists():
			l.add("other_tools", text)
		default:
			l.add("prompt", text)
		}
	}
	for _, tool := range tools {
		l.add("schemas", tool.Raw)
	}
}

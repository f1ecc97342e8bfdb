package hermes

import (
	"fmt"
	"strings"
)

// purposes tell the model when it needs one of Hermes' own toolsets. They are sent with every request.
var purposes = map[string]string{
	"browser":        "drive a web browser: open pages, click, fill in forms, take screenshots",
	"clarify":        "ask the user a question",
	"code_execution": "run a Python script that calls your tools, to loop over or filter many results",
	"computer_use":   "control desktop apps by screenshot, mouse and keyboard",
	"cronjob":        "schedule tasks and reminders, once or recurring; list, change or stop them",
	"delegation":     "hand tasks to subagents, also in parallel",
	"homeassistant":  "read and control smart home devices",
	"image_gen":      "create or edit an image",
	"memory":         "save facts and the user's preferences for later conversations",
	"session_search": "search and read past conversations",
	"skills":         "list, create, edit or delete skills (skills_list, skill_manage)",
	"todo":           "keep a task list for work of several steps",
	"tts":            "turn text into spoken audio",
	"video":          "watch and analyse a video",
	"video_gen":      "create a video",
	"vision":         "look at an image",
	"web":            "search the web, and read pages by URL",
	"x_search":       "search posts on X (Twitter)",
}

// The limits of the line for any other toolset, such as an MCP server's.
const (
	mostToolsNamed   = 20
	mostWordsQuoted  = 20
	mostToolsQuoting = 2 // the names of more tools than this say enough
)

// purposeOf says in one line what a toolset is for.
func purposeOf(toolset string, tools []offeredTool) string {
	if purposes[toolset] != "" {
		return purposes[toolset]
	}
	server := strings.ReplaceAll(strings.TrimPrefix(toolset, "mcp-"), "-", "_")
	var parts []string
	for _, tool := range tools[:min(len(tools), mostToolsNamed)] {
		part := strings.TrimPrefix(strings.TrimPrefix(tool.Name, "mcp__"+server+"__"), "mcp_"+server+"_")
		if len(tools) <= mostToolsQuoting && tool.Description != "" {
			part += " (" + firstSentence(tool.Description) + ")"
		}
		parts = append(parts, part)
	}
	if len(tools) > mostToolsNamed {
		parts = append(parts, fmt.Sprintf("and %d more", len(tools)-mostToolsNamed))
	}
	return strings.Join(parts, ", ")
}

func firstSentence(text string) string {
	words := strings.Fields(text)
	sentence, _, _ := strings.Cut(strings.Join(words[:min(len(words), mostWordsQuoted)], " "), ". ")
	return strings.TrimSuffix(sentence, ".")
}

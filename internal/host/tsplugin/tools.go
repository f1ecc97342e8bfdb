package tsplugin

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hook"
)

// searchTools are those of both agents, which name them alike.
var searchTools = map[string]decide.ToolKind{
	"grep": decide.Search, "glob": decide.Listing, "find": decide.Listing, "ls": decide.Listing,
}

// Searches reports a tool of the agent's that searches or lists files.
func Searches(name string) bool { return searchTools[name] != 0 }

// toolOf describes a call of a tool that [Searches], or else of an MCP tool.
func toolOf(name string, input gjson.Result) decide.Tool {
	t := decide.Tool{Name: name, Kind: cmp.Or(searchTools[name], decide.MCP), Input: input}
	if t.Kind != decide.Search {
		return t
	}
	t.Args = []string{"-n", "-e", input.Get("pattern").Str}
	if input.Get("ignoreCase").Bool() {
		t.Args = append(t.Args, "-i")
	}
	if input.Get("literal").Bool() {
		t.Args = append(t.Args, "-F")
	}
	if context := input.Get("context"); context.Int() > 0 {
		t.Args = append(t.Args, "-C", context.String())
	}
	return t
}

// isNested reports a call that another tool made, such as a script in Pi's codemode or OpenCode's
// code mode. Where the plugin does not say so, the sign is the ID, which both agents make of the
// parent's, a slash and a number. A provider's own ID of that form costs only the saving.
func isNested(payload gjson.Result) bool {
	nested := payload.Get("nested")
	if nested.Exists() {
		return nested.Bool()
	}
	id := payload.Get("id").Str
	slash := strings.LastIndexByte(id, '/')
	_, err := strconv.Atoi(id[slash+1:])
	return slash >= 0 && err == nil
}

// splitNotice parts a result from the agent's last paragraph, which says in brackets that a limit was reached.
func splitNotice(output string) (text, notice string) {
	i := max(strings.LastIndex(output, "\n\n["), strings.LastIndex(output, "\n\n("))
	if i < 0 || strings.Contains(output[i+2:], "\n") {
		return output, ""
	}
	return output[:i], output[i:]
}

// forTool is forRoute for the result of a tool other than the shell. The notice is to follow what is shown.
func (r Result) forTool(t decide.Tool, output string) (result hook.Result, notice string) {
	if t.Kind == decide.MCP { // OpenCode cuts such a result after the plugin has seen it
		result.Text, result.Window.Limit = output, cmp.Or(r.Limit, Limit)
		return result, ""
	}
	text, notice := splitNotice(output)
	return Result{Text: text, Level: r.Level, Limit: r.Limit}.forRoute(), notice
}

// answerTool replies to a result of a tool other than the shell. Of settings, only the level and the limit count.
func answerTool(call hook.Call, p gjson.Result, settings Result) []byte {
	name := p.Get("tool").Str
	if !Searches(name) && !p.Get("mcp").Bool() {
		return nil
	}
	t := toolOf(name, p.Get("input"))
	if isNested(p) {
		call.PassTool(t, decide.ProgramReads)
		return nil
	}
	result, notice := settings.forTool(t, p.Get("output").Str)
	shown, changed := call.AfterTool(t, result)
	if !changed {
		return nil
	}
	if notice != "" {
		shown = strings.TrimRight(shown, "\n")
	}
	return Reply(shown + notice)
}

func replayTool(c history.Call) host.Replay {
	t := toolOf(c.Tool, gjson.Parse(c.Input))
	result, _ := Result{}.forTool(t, c.Output)
	return hook.ReplayTool(t, result)
}

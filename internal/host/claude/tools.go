package claude

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/system"
)

// powerShell is the name of Claude Code's second shell tool, whose input and result have the shape of Bash's.
const powerShell = "PowerShell"

// The matchers of the tools that [toolOf] knows.
const (
	ownTools          = "^(Grep|Glob|TaskOutput|BashOutput|mcp__.*)$"
	ownToolsOnWindows = "^(" + powerShell + "|Grep|Glob|mcp__.*)$"
)

// The most characters that Claude Code shows of these tools' results. Beyond that it shows a preview.
const (
	grepLimit limit = 20_000
	mcpLimit  limit = 50_000
)

// toolOf describes a call. The Kind is zero for a tool that rtk does not serve.
func toolOf(name string, input gjson.Result) decide.Tool {
	t := decide.Tool{Name: name, Input: input}
	switch {
	case name == "Grep":
		t.Kind, t.Args = decide.Search, rgArgs(input)
	case name == "Glob":
		t.Kind = decide.Listing
	case name == "TaskOutput", name == "BashOutput":
		if system.Current() != system.Windows { // there it may be PowerShell's, and does not say so
			t.Kind = decide.BackgroundOutput
		}
	case strings.HasPrefix(name, "mcp__"):
		t.Kind = decide.MCP
	}
	return t
}

// rgArgs returns the arguments with which rg prints what Grep does for that input.
func rgArgs(input gjson.Result) (args []string) {
	switch input.Get("output_mode").Str {
	case "content":
		if numbers := input.Get("-n"); !numbers.Exists() || numbers.Bool() {
			args = append(args, "-n")
		}
	case "count":
		args = append(args, "-c")
	default:
		args = append(args, "-l")
	}
	for _, option := range []struct{ key, flag string }{
		{"-A", "-A"}, {"-B", "-B"}, {"-C", "-C"}, {"context", "-C"}, {"glob", "--glob"},
	} {
		if value := input.Get(option.key).String(); value != "" && value != "0" {
			args = append(args, option.flag, value)
		}
	}
	for _, flag := range []string{"-i", "-o"} {
		if input.Get(flag).Bool() {
			args = append(args, flag)
		}
	}
	args = append(args, "-e", input.Get("pattern").Str)
	if path := input.Get("path").Str; path != "" {
		args = append(args, "--", path)
	}
	return args
}

func limitOf(t decide.Tool) limit {
	switch t.Kind {
	case decide.Search:
		return grepLimit
	case decide.MCP:
		return mcpLimit
	default:
		return usualLimit
	}
}

// toolResult describes a tool's text, which a hook gets whole however long it is.
func toolResult(t decide.Tool, text string) hook.Result {
	l := limitOf(t)
	r := hook.Result{Text: text, Window: l.window()}
	if t.Kind == decide.Search || t.Kind == decide.Listing {
		r.Text += "\n" // Claude Code leaves the last line open
	}
	if utf8.RuneCountInString(text) > int(l) {
		r.Window.CutTo, r.Window.GiveUpOver = l.cutTo(), int(l)
	}
	return r
}

// afterTool folds the result of one of Claude Code's own tools.
func afterTool(t decide.Tool, response gjson.Result, call hook.Call) []byte {
	var updated string
	var changed bool
	switch {
	case t.Kind == decide.MCP:
		updated, changed = minifyMCP(t, response, call)
	case t.Kind == decide.BackgroundOutput:
		updated, changed = foldBackground(t, response, call)
	case response.Get("content").Str != "":
		updated, changed = foldText(t, response, "content", call)
	default:
		updated, changed = foldNames(t, response, call)
	}
	if !changed {
		return nil
	}
	return fmt.Appendf(nil, replaceOutput, updated)
}

// foldText returns response with the text under key folded.
func foldText(t decide.Tool, response gjson.Result, key string, call hook.Call) (updated string, changed bool) {
	shown, changed := call.AfterTool(t, toolResult(t, response.Get(key).Str))
	updated, err := sjson.Set(response.Raw, key, strings.TrimRight(shown, "\n"))
	return updated, changed && err == nil
}

// foldNames folds a list of files. Claude Code shows one element a line, and takes their count from another key.
func foldNames(t decide.Tool, response gjson.Result, call hook.Call) (updated string, changed bool) {
	var names []string
	for _, name := range history.Elements(response.Get("filenames")) {
		names = append(names, name.Str)
	}
	shown, changed := call.AfterTool(t, toolResult(t, strings.Join(names, "\n")))
	updated, err := sjson.Set(response.Raw, "filenames", strings.Split(strings.TrimRight(shown, "\n"), "\n"))
	return updated, changed && err == nil
}

func foldBackground(t decide.Tool, response gjson.Result, call hook.Call) (updated string, changed bool) {
	switch {
	case response.Get("task.task_type").Str == "local_bash": // the other tasks are subagents, which answer in prose
		return foldText(t, response, "task.output", call)
	case response.Get("stdout").Type == gjson.String:
		t.Line = response.Get("command").Str
		return foldText(t, response, "stdout", call)
	}
	call.PassTool(t, decide.NoText)
	return "", false
}

// minifyMCP takes a string, or a list of blocks of which only the texts change.
func minifyMCP(t decide.Tool, response gjson.Result, call hook.Call) (updated string, changed bool) {
	window := mcpLimit.window()
	if response.Type == gjson.String {
		shown, changed := call.AfterTool(t, hook.Result{Text: response.Str, Window: window})
		return host.JSON(shown), changed
	}
	var keys, texts []string
	for i, block := range history.Elements(response) {
		if block.Get("type").Str == "text" {
			keys, texts = append(keys, fmt.Sprintf("%d.text", i)), append(texts, block.Get("text").Str)
		}
	}
	shown, changed := call.AfterMCP(t, texts, window)
	updated = response.Raw
	for i, text := range shown {
		updated, _ = sjson.Set(updated, keys[i], text) // it fails only on a bad key
	}
	return updated, changed
}

// framing finds what Claude Code puts around a tool's text once the hook has run.
var framing = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^Found \d+ files?.*\n|\n\n(\[Showing results|Found \d+ total).*$` +
		`|\n\(Results are truncated.*$|(?s:^<retrieval_status>.*?<output>\n|\n</output>\s*$)`)
})

func replayTool(c history.Call) host.Replay {
	t := toolOf(c.Tool, gjson.Parse(c.Input))
	isSubagent := t.Name == "TaskOutput" && !strings.Contains(c.Output, "<task_type>local_bash<")
	if c.Failed || isSubagent { // no hook can replace a failure
		t.Kind = 0
	}
	r := toolResult(t, framing().ReplaceAllString(c.Output, ""))
	r.Preview = previewIn(c)
	if r.Preview != nil {
		r.Window.CutTo = limitOf(t).cutTo()
	}
	return hook.ReplayTool(t, r)
}

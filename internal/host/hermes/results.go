package hermes

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// What Hermes shows, in characters.
const (
	usualTerminalLimit = 50_000
	resultLimit        = 100_000 // it moves a longer result to a file, whatever the settings
)

var activeTerminalLimit = sync.OnceValue(func() int { return profile(activeHome()).terminalLimit() })

// terminalLimit returns how much of a command's output Hermes shows. It ignores a setting that is no positive number.
func (p profile) terminalLimit() int {
	_, config, err := p.config()
	if err != nil {
		return usualTerminalLimit
	}
	setting := os.ExpandEnv(fmt.Sprint(config.Get("tool_output", "max_bytes")))
	limit, err := strconv.ParseFloat(setting, 64)
	if err == nil && limit >= 1 {
		return int(min(limit, resultLimit))
	}
	return usualTerminalLimit
}

// transform returns the result to show in place of Hermes' own, or "".
func transform(p gjson.Result) string {
	tool, args, result := p.Get("tool_name").Str, p.Get("args"), p.Get("result").Str
	call := hook.Call{Agent: "hermes", Session: p.Get("session_id").Str, ID: p.Get("tool_call_id").Str}
	call.Line = args.Get("command").Str
	// A call without an ID comes from a script in execute_code, which parses the result.
	if call.ID == "" {
		return ""
	}
	object, rest := splitJSONObject(result)
	var folded string
	switch {
	case tool == "terminal":
		if shown := foldTerminal(call, object); shown != "" {
			return shown + rest
		}
		return ""
	case tool == "process", tool == "process_manage":
		folded = foldProcess(object)
	case tool == "search_files":
		folded = foldSearch(object, args.Get("context").Int() > 0)
	case strings.HasPrefix(tool, "web_"), strings.HasPrefix(tool, "browser_"):
		folded = object
	default:
		return ""
	}
	return recordResult(call, tool, result, compactJSON(folded)+rest, object)
}

// splitJSONObject returns the object at the start of a result, and the hint or
// warning that may follow it.
func splitJSONObject(result string) (object, rest string) {
	dec := json.NewDecoder(strings.NewReader(result))
	var raw json.RawMessage
	if dec.Decode(&raw) != nil || raw[0] != '{' {
		return "", result
	}
	return string(raw), result[dec.InputOffset():]
}

func withText(object, key, text string) string {
	if changed, err := sjson.SetRaw(object, key, host.JSON(text)); err == nil {
		return changed
	}
	return object
}

func foldTerminal(call hook.Call, object string) string {
	const notFound = 127
	output, status := gjson.Get(object, "output"), gjson.Get(object, "exit_code").Int()
	if status == notFound && hook.IsRecall(call.Line, "rtk") && !decide.Off() {
		// The model ran a notice as printed, in a shell that has no rtk.
		call.Pass(meter.After, decide.Recall)
		text, exitCode := recallInShell(call.Line)
		object, _ = sjson.Set(object, "exit_code", exitCode)
		return withText(object, "output", text)
	}
	if output.Type != gjson.String || gjson.Get(object, "pid").Exists() {
		call.Pass(meter.After, decide.NoText)
		return ""
	}
	shown, changed := call.After(terminalResult(output.Str, status != 0))
	if !changed {
		return ""
	}
	return withText(object, "output", shown)
}

func terminalResult(output string, failed bool) hook.Result {
	return hook.Result{Text: output, Failed: failed, Window: shrink.Window{Limit: activeTerminalLimit()}}
}

func (agent) Replay(c history.Call) host.Replay {
	r := terminalResult(c.Output, c.Failed)
	if strings.HasPrefix(c.Output, "<persisted-output>") {
		r.Preview = &hook.Preview{}
	}
	replay := hook.ReplayAfter(c.Command, r)
	replay.Overhead = recallSchema
	return replay
}

// foldOnly compresses text as the output of commands, and cuts nothing.
func foldOnly(text string, commands []rewrite.Command) string {
	opts := compress.Options{
		Sources: shrink.Sources(commands), Level: compress.Lossless, Reshape: true, Disabled: config.Current().Disabled,
	}
	folded, _ := compress.Text(text, opts)
	return folded
}

// foldProcess folds a part of a background command's output.
func foldProcess(object string) string {
	commands := []rewrite.Command{{}}
	if line := gjson.Get(object, "command").Str; line != "" {
		commands = decide.On(decide.Call{Line: line}).Commands
	}
	if commands == nil {
		return object
	}
	for i := range commands {
		commands[i].Fragment = true
	}
	for _, key := range []string{"output", "output_preview"} {
		if text := gjson.Get(object, key); text.Type == gjson.String {
			object = withText(object, key, foldOnly(text.Str, commands))
		}
	}
	return object
}

// foldSearch shows hits as rtk shows those of rg, under the key that had them.
func foldSearch(object string, context bool) string {
	search := rewrite.Command{Tool: "grep", Name: "rg", Args: []string{"-n", "-H", "pattern"}}
	if context {
		search.Args = append(search.Args, "-C1")
	}
	fold := func(key, lines string, as rewrite.Command) {
		folded := withText(object, key, strings.TrimSuffix(foldOnly(lines, []rewrite.Command{as}), "\n"))
		if lines != "" && len(compactJSON(folded)) < len(compactJSON(object)) {
			object = folded
		}
	}
	fold("matches", hitLines(gjson.Get(object, "matches")), search)
	fold("files", pathLines(gjson.Get(object, "files")), rewrite.Command{Tool: "paths", Name: "find"})
	if grouped := gjson.Get(object, "matches_text").Str; grouped != "" {
		fold("matches_text", ungrouped(grouped), search)
		if gjson.Get(object, "matches_text").Str != grouped && gjson.Get(object, "matches_format").Exists() {
			object = withText(object, "matches_format", "path, then line:content")
		}
	}
	return object
}

// hitLines returns matches as "path:line:content", or "" if that would not say all of one.
func hitLines(matches gjson.Result) string {
	var b strings.Builder
	for _, m := range history.Elements(matches) {
		path, line, content := m.Get("path").Str, m.Get("line"), m.Get("content")
		onlyThose := len(m.Map()) == 3 && path != "" && line.Type == gjson.Number && content.Type == gjson.String
		if !onlyThose || strings.Contains(path+content.Str, "\n") {
			return ""
		}
		fmt.Fprintf(&b, "%s:%s:%s\n", path, line.Raw, content.Str)
	}
	return b.String()
}

func pathLines(files gjson.Result) string {
	var b strings.Builder
	for _, file := range history.Elements(files) {
		if file.Str == "" || strings.Contains(file.Str, "\n") {
			return ""
		}
		b.WriteString(file.Str + "\n")
	}
	return b.String()
}

// ungrouped turns paths, each followed by "  line: content" rows, into
// "path:line:content". It returns "" for any other layout.
func ungrouped(text string) string {
	var b strings.Builder
	path, hits := "", 1
	for row := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		hit, indented := strings.CutPrefix(row, "  ")
		line, content, numbered := strings.Cut(hit, ":")
		switch {
		case !indented && hits > 0:
			path, hits = row, 0
		case !indented || path == "" || !numbered || line == "" || strings.Trim(line, "0123456789") != "":
			return ""
		default:
			hits++
			fmt.Fprintf(&b, "%s:%s:%s\n", path, line, strings.TrimPrefix(content, " "))
		}
	}
	if hits == 0 {
		return ""
	}
	return b.String()
}

// recordResult records the result of a tool other than the terminal, and returns
// shown if that is clearly shorter.
func recordResult(call hook.Call, tool, result, shown, object string) string {
	e := call.Offer(meter.After, []rewrite.Command{{Name: tool}})
	e.Limit, e.Compressor = resultLimit, tool
	e.BytesBefore, e.BytesAfter = int64(len(result)), int64(len(result))
	e.Rewritten = compress.ClearlyShorter(result, shown) && !decide.Off()
	if !e.Rewritten {
		e.Reason = string(decide.NothingToFold)
		if decide.Off() {
			e.Reason = string(decide.Disabled)
		}
		meter.Record(e)
		return ""
	}
	e.BytesAfter = int64(len(shown))
	if !shrink.Secret(rewrite.Printers(gjson.Get(object, "command").Str)) {
		e.Original, e.Shown = []byte(result), []byte(shown)
	}
	draw := call.Draw()
	meter.Record(e.InTrial(draw))
	if draw.Held {
		return ""
	}
	return shown
}

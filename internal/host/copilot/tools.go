package copilot

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/host/copilot/transcript"
	"github.com/rtk/rtk/internal/host/hook"
)

// toolOf describes a call of one of [transcript.OwnTools].
func toolOf(name string, input gjson.Result) decide.Tool {
	switch name {
	case transcript.Glob:
		return decide.Tool{Name: name, Kind: decide.Listing}
	case transcript.ReadBash:
		return decide.Tool{Name: name, Kind: decide.BackgroundOutput}
	}
	return decide.Tool{Name: name, Kind: decide.Search, Args: rgArgs(input)}
}

// rgArgs returns the arguments with which rg prints what the grep tool does.
func rgArgs(input gjson.Result) []string {
	args := []string{"-e", input.Get("pattern").Str}
	mode := input.Get("output_mode").Str
	if mode == "count" {
		return append(args, "-c")
	}
	if mode != "content" {
		return append(args, "-l")
	}
	for _, flag := range []string{"-n", "-i"} {
		if input.Get(flag).Bool() {
			args = append(args, flag)
		}
	}
	for _, flag := range []string{"-A", "-B", "-C"} {
		if lines := input.Get(flag); lines.Int() > 0 {
			args = append(args, flag, lines.String())
		}
	}
	return args
}

// readToolResult takes a result apart. The state is Copilot's last line about a background command.
func readToolResult(t decide.Tool, text string) (r hook.Result, state string) {
	if t.Kind != decide.BackgroundOutput {
		return readResult(text, false), ""
	}
	output, status := transcript.Split(text)
	if status != "" {
		return readResult(output, !strings.HasSuffix(status, " code 0>")), status
	}
	last := strings.LastIndexByte(text, '\n') + 1
	if strings.HasPrefix(text[last:], "<command with shellId: ") {
		return readResult(text[:last], false), text[last:]
	}
	return readResult(text, false), ""
}

// compressTool takes the after route for one of [transcript.OwnTools].
func (c shellCall) compressTool(name string, result gjson.Result) []byte {
	if result.Get("resultType").Str != "success" {
		return nil
	}
	t := toolOf(name, c.input)
	r, state := readToolResult(t, result.Get("textResultForLlm").Str)
	shown, changed := c.AfterTool(t, r)
	if !changed {
		return nil
	}
	return showInstead(result, shown, state)
}

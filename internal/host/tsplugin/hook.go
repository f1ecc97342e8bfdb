package tsplugin

import (
	"cmp"
	"os/exec"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/meter"
)

// OpenCode and Pi show the end of a long output, and keep the whole in a file.
const (
	Limit       = 51_200  // bytes, unless the settings say otherwise; or 2,000 lines
	smallestCut = 4_000   // what rtk keeps where the agent shows next to nothing
	largestFile = 8 << 20 // a larger one could outlast the plugin's patience
)

// A Result is a result of such an agent's shell tool, taken apart.
type Result struct {
	Text   string // what the command printed, with the agent's notice of a cut
	Status string // what the agent says after that
	Cut    bool
	Tail   string // Text without the notice
	File   string // which has the whole; empty if the notice names none of the agent's
	Failed bool
	Level  *compress.Level // nil for that of the settings
	Limit  int             // the bytes that the agent is set to show; 0 for [Limit]
	Shell  decide.Shell    // which runs the agent's lines
}

// forRoute learns the agent's limits from the result, which shows them whatever
// the settings. The agent does not cut again what a plugin returns.
func (r Result) forRoute() hook.Result {
	result := hook.Result{Text: r.Text, Failed: r.Failed, Level: r.Level}
	limit := cmp.Or(r.Limit, Limit)
	result.Window.Limit = max(limit, len(r.Text))
	if r.Cut {
		most := max(len(r.Text), min(smallestCut, limit))
		result.Window.GiveUpOver, result.Window.CutTo = most, most-most/10
		result.Window.ShownWithoutRTK = func(int64, bool) int { return len(r.Text) }
		result.Preview = &hook.Preview{File: r.File, MaxBytes: largestFile, Extract: func(whole string) (string, bool) {
			return whole, strings.HasSuffix(strings.TrimRight(whole, "\n"), strings.TrimRight(r.Tail, "\n"))
		}}
	}
	return result
}

// Replay takes the after route for a recorded call.
func (r Result) Replay(c history.Call) host.Replay {
	if c.Tool != "" {
		return replayTool(c)
	}
	return hook.ReplayCall(c, r.forRoute())
}

// Read reads what client.ts sends. It reports whether that is a call of the shell tool.
func Read(agent string, p gjson.Result) (call hook.Call, isShell bool) {
	call = hook.Call{
		Agent: agent, Session: p.Get("session").Str, ID: p.Get("id").Str,
		Dir: p.Get("dir").Str, Line: p.Get("command").Str,
	}
	return call, p.Get("command").Type == gjson.String
}

// Answer replies to what client.ts sends. mend corrects a model's own use of rtk
// in a line that is about to run, and read takes a finished output apart.
func Answer(agent string, p gjson.Result, mend func(line string) string, read func(output string) Result) []byte {
	call, isShell := Read(agent, p)
	if !isShell {
		return answerTool(call, p, read(""))
	}
	switch p.Get("event").Str {
	case "before":
		if line := mend(call.Line); line != call.Line && read("").Shell == decide.POSIX {
			return Reply(line)
		}
	case "after":
		r := read(p.Get("output").Str)
		call.Shell = r.Shell
		if isNested(p) {
			call.Pass(meter.After, decide.ProgramReads)
			return nil
		}
		if shown, changed := call.After(r.forRoute()); changed {
			return Reply(shown + r.Status)
		}
	}
	return nil
}

// Mend replies to a line that is about to run, for an agent that has no rule which a mended line could upset.
func Mend(call hook.Call, binary string) []byte {
	if line := hook.Mended(call.Line, ShortestName(binary)); line != call.Line {
		return Reply(line)
	}
	return nil
}

// Reply gives client.ts the command or output to use.
func Reply(text string) []byte { return []byte(`{"text":` + host.JSON(text) + `}`) }

// ShortestName returns "rtk" if that starts binary, and else binary.
func ShortestName(binary string) string {
	found, err := exec.LookPath("rtk")
	if err == nil && host.SameFile(found, binary) {
		return "rtk"
	}
	return binary
}

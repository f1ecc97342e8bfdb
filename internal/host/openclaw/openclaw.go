// Package openclaw serves OpenClaw. A plugin hands rtk the results of its shell tool, exec.
package openclaw

import (
	"cmp"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/host/tsplugin"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
)

const name = "openclaw"

// Host is the agent.
var Host host.Host = agent{host.About{ID: name, FullName: "OpenClaw", Dir: stateDir}}

type agent struct{ host.About }

// Caller has the usual limit, since nothing in the shell tells which model reads it.
func (agent) Caller() (host.Caller, bool) {
	return host.Caller{Reader: shrink.Reader{Agent: name}}, os.Getenv("OPENCLAW_SHELL") == "exec"
}

func (agent) Answer(h host.Hook) []byte {
	p := h.Payload
	call, isShell := tsplugin.Read(name, p)
	switch event := p.Get("event").Str; {
	case isShell && event == "before":
		// OpenClaw judges the line as it is mended, so its rules still decide what runs.
		return tsplugin.Mend(call, h.Binary)
	case isShell && event == "after":
		return after(call, readResult(p.Get("output").Str), limitFor(int(p.Get("window").Int())))
	}
	return nil
}

func after(call hook.Call, r result, limit int) []byte {
	if r.leftAlone != "" {
		call.Pass(meter.After, r.leftAlone)
		return nil
	}
	shown, changed := call.After(r.forRoute(limit))
	if !changed {
		return nil
	}
	return tsplugin.Reply(strings.TrimRight(shown, "\n") + r.status)
}

// Replay assumes the largest limit, since the history holds no more than the model was shown.
func (agent) Replay(c history.Call) host.Replay {
	r := readResult(c.Output)
	if r.leftAlone != "" {
		return host.Replay{}
	}
	r.failed = c.Failed
	return hook.ReplayAfter(c.Command, r.forRoute(largestLimit))
}

const largestLimit = 64_000

// limitFor returns the characters of a result that OpenClaw shows a model with a context window of that many tokens.
// For an unknown window, 0, it is the limit of a small model.
func limitFor(window int) int {
	switch {
	case window >= 200_000:
		return largestLimit
	case window >= 100_000:
		return 32_000
	}
	return min(16_000, cmp.Or(max(window, 0), 16_000))
}

// A result is one of the exec tool, taken apart.
type result struct {
	text      string // what the command printed
	status    string // what OpenClaw says after that
	failed    bool
	leftAlone decide.Reason // set if text is not all that a finished command printed
}

// The words by which a result says that it is not whole.
const (
	stillRunning = "Command still running (session "
	startIsLost  = "[earlier output was discarded at the retention cap"
	endIsLost    = "\n[This is not the end of the output: OpenClaw dropped the rest" // the plugin's
)

// failure finds what OpenClaw says after a command that failed.
var failure = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\n\n(?:\(Command exited with code -?\d+\)|` +
		`Command (?:not found|not executable|timed out|aborted).*` +
		`(?:\n\n(?:The command was terminated|If it should keep running|OpenClaw ).*)*)$`)
})

func readResult(shown string) result {
	const longestStatus = 2000
	r := result{text: shown}
	switch end := shown[max(0, len(shown)-longestStatus):]; {
	case strings.HasPrefix(shown, startIsLost), strings.Contains(end, endIsLost):
		r.leftAlone = decide.NoText
	case strings.HasPrefix(end, stillRunning), strings.Contains(end, "\n\n"+stillRunning):
		r.leftAlone = decide.Background
	default:
		r.status = failure().FindString(end)
		r.text, r.failed = strings.TrimSuffix(shown, r.status), r.status != ""
	}
	return r
}

// forRoute leaves room for the status, since OpenClaw applies its limit to what the plugin returns.
func (r result) forRoute(limit int) hook.Result {
	window := shrink.Window{Limit: limit, CutTo: limit - limit/10}
	return hook.Result{Text: r.text, Failed: r.failed, Window: window}
}

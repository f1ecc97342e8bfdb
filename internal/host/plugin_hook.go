package host

import (
	"bytes"
	"io"
	"os/exec"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
)

// OpenCode and Pi show the end of a long output, and keep the whole in a file.
const (
	tailLimit       = 51_200  // bytes; or 2,000 lines
	tailSmallestCut = 4_000   // what rtk keeps where the agent shows next to nothing
	tailMostWhole   = 8 << 20 // a larger file could outlast the plugin's patience
)

// A tailResult is a result of such an agent's shell tool, taken apart.
type tailResult struct {
	text   string // what the command printed, with the agent's notice of a cut
	status string // what the agent says after that
	cut    bool
	tail   string // text without the notice
	file   string // which has the whole; empty if the notice names none of the agent's
}

// whole returns all that the command printed, or nil. A command can print a
// notice's words, so the file must end in what was shown.
func (r tailResult) whole() io.Reader {
	if !r.cut {
		return strings.NewReader(r.text)
	}
	file, err := openRegular(r.file)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, tailMostWhole+1))
	if err != nil || len(data) > tailMostWhole || !bytes.HasSuffix(bytes.TrimRight(data, "\n"), []byte(strings.TrimRight(r.tail, "\n"))) {
		return nil
	}
	return bytes.NewReader(data)
}

// limit gives a job the agent's limits. The result shows what those are, whatever
// the settings. The agent does not cut again what a plugin returns.
func (r tailResult) limit(job shrink.Job) shrink.Job {
	job.Event.Limit = max(tailLimit, len(r.text))
	if r.cut {
		job.Most = max(len(r.text), tailSmallestCut)
		job.Limit = job.Most - job.Most/10
		job.Shows = func(int64, bool) int { return len(r.text) }
	}
	return job
}

func (r tailResult) replay(c history.Call) Replay {
	return Replay{Job: r.limit(replayAfter(c, tailLimit).Job), Output: r.whole()}
}

// pluginCall reads what tsplugin/client.ts sends.
func pluginCall(agent string, p gjson.Result) (c shellCall, event string) {
	if p.Get("command").Type != gjson.String {
		return c, ""
	}
	return shellCall{agent: agent, session: p.Get("session").Str, id: p.Get("id").Str, dir: p.Get("dir").Str, line: p.Get("command").Str}, p.Get("event").Str
}

func pluginReply(text string) []byte { return []byte(`{"text":` + jsonString(text) + `}`) }

func (c shellCall) afterTail(r tailResult, job shrink.Job) []byte {
	output := r.whole()
	if output == nil {
		c.pass(meter.After, "no-text")
		return nil
	}
	shown, changed := c.after(output, r.limit(job))
	if !changed {
		return nil
	}
	return pluginReply(shown + r.status)
}

// shortestName returns "rtk" if that starts binary, and else binary.
func shortestName(binary string) string {
	if found, err := exec.LookPath("rtk"); err == nil && sameFile(found, binary) {
		return "rtk"
	}
	return binary
}

package hook

import (
	"io"
	"strings"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
)

// A Result is what an agent's shell tool returned, taken apart. A live hook and
// a replay make it with the same code.
type Result struct {
	Text    string   // what the command printed, unless there is a Preview
	Preview *Preview // set if the agent shows only a part of that
	Failed  bool
	Window  shrink.Window
	Level   *compress.Level // nil for that of the settings
}

// A Preview says where an agent has put an output of which it shows only a part.
// A command can print a preview's words, so a File that is named in the text
// should be checked, by Folder or by Extract.
type Preview struct {
	File   string // empty if the whole is lost
	Folder string // if set, File must be inside it
	// Extract, if set, is given a file of at most MaxBytes, and returns what the command printed.
	Extract  func(content string) (printed string, ok bool)
	MaxBytes int64
}

// whole returns all that the command printed, or nil. It is to be closed if it is an io.Closer.
func (r Result) whole() io.Reader {
	p := r.Preview
	if p == nil {
		return strings.NewReader(r.Text)
	}
	if p.Folder != "" && !host.Inside(p.Folder, p.File) {
		return nil
	}
	file, err := host.OpenRegular(p.File)
	if err != nil {
		return nil
	}
	if p.Extract == nil {
		return file
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, p.MaxBytes+1))
	printed, ok := p.Extract(string(content))
	if err != nil || int64(len(content)) > p.MaxBytes || !ok {
		return nil
	}
	return strings.NewReader(printed)
}

func (c Call) afterJob(d decide.Decision, r Result) shrink.Job {
	r.Window.Previewed = r.Preview != nil
	return shrink.Job{
		Compressors: d.Compressors, Route: meter.After, Level: r.Level, Dir: c.Dir, Failed: r.Failed,
		Reader: shrink.Reader{Agent: c.Agent, Session: c.Session, Call: c.ID, Model: true, Window: r.Window},
	}
}

// drawnJob is afterJob for a live call, which takes part in a trial.
func (c Call) drawnJob(d decide.Decision, r Result) shrink.Job {
	job := c.afterJob(d, r)
	job.Draw = c.Draw()
	return job
}

// Draw says whether a trial holds the finished call back.
func (c Call) Draw() meter.Draw { return decide.DrawAfter(c.Agent, c.Session, c.ID) }

// After takes the after route: it compresses the call's finished output and
// records it. If changed is false, the agent's own result should stand.
func (c Call) After(r Result) (shown string, changed bool) {
	if c.Shell != decide.POSIX && !host.OnPath("rtk") {
		r.Level = new(compress.Lossless) // no hook mends such a line, so `rtk recall` would not run
	}
	return c.after(decide.On(decide.Call{Line: c.Line, Dir: c.Dir, Shell: c.Shell}), r)
}

func (c Call) after(d decide.Decision, r Result) (shown string, changed bool) {
	if d.Reason != "" {
		c.Pass(meter.After, d.Reason)
		return "", false
	}
	output := r.whole()
	if output == nil {
		c.Pass(meter.After, decide.NoText)
		return "", false
	}
	if file, ok := output.(io.Closer); ok {
		defer file.Close()
	}
	shown, e, changed := shrink.Text(c.drawnJob(d, r), output)
	e.Rewritten = changed
	meter.Record(e)
	return shown, changed
}

// ReplayAfter is [Call.After] for a recorded call.
func ReplayAfter(line string, r Result) host.Replay {
	return ReplayCall(history.Call{Command: line}, r)
}

// ReplayCall is [ReplayAfter] for an agent whose lines may be PowerShell's or cmd's.
func ReplayCall(c history.Call, r Result) host.Replay {
	d := decide.On(decide.Call{Line: c.Command, Shell: decide.Shell(c.Shell), Replayed: true})
	return r.replay(Call{}.afterJob(d, r))
}

func (r Result) replay(job shrink.Job) host.Replay {
	job.DryRun = true
	if job.Commands == nil {
		return host.Replay{Job: job}
	}
	return host.Replay{Job: job, Output: r.whole()}
}

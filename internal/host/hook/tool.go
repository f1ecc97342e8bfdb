package hook

import (
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
)

// AfterTool is [Call.After] for the result of one of the agent's own tools. The call needs no Line.
func (c Call) AfterTool(t decide.Tool, r Result) (shown string, changed bool) {
	c.tool = t.Label()
	return c.after(decide.On(decide.Call{Form: decide.OwnTool, Tool: t}), r)
}

// AfterMCP is [Call.AfterTool] for an MCP result of several texts, which count as one call.
func (c Call) AfterMCP(t decide.Tool, texts []string, window shrink.Window) (shown []string, changed bool) {
	d := decide.On(decide.Call{Form: decide.OwnTool, Tool: t})
	if d.Reason != "" {
		c.PassTool(t, d.Reason)
		return nil, false
	}
	shown, e, changed := shrink.JSON(c.drawnJob(d, Result{Window: window}), texts)
	e.Rewritten = changed
	meter.Record(e)
	return shown, changed
}

// PassTool records a call of one of the agent's own tools that rtk leaves alone.
func (c Call) PassTool(t decide.Tool, reason decide.Reason) {
	c.tool = t.Label()
	c.Pass(meter.After, reason)
}

// ReplayTool is [Call.AfterTool] for a recorded call.
func ReplayTool(t decide.Tool, r Result) host.Replay {
	d := decide.On(decide.Call{Form: decide.OwnTool, Tool: t, Replayed: true})
	d.OwnTool = t.Label()
	return r.replay(Call{}.afterJob(d, r))
}

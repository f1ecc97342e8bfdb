package hermes

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
)

// To defer a toolset is to leave it out of requests until the model loads it with the tool rtk_tools.
// This file decides what is left out, and the plugin edits the request.

// deferredPath names the file that lists what to defer, as {"toolsets": [NAME…], "skills": [NAME…]}.
func (p profile) deferredPath() string { return p.pluginPath("deferred.json") }

// loadedPath names the file of loads. It is not in rtk's data folder, since a conversation
// needs it for as long as Hermes can resume it, and also while tracking is off.
func (p profile) loadedPath() string { return p.pluginPath("loaded.jsonl") }

// A load is a line of that file: the model brought a toolset back.
type load struct {
	Time    time.Time `json:"time"`
	Session string    `json:"session"`
	Toolset string    `json:"toolset"`
}

// An offeredTool is a tool that Hermes put in a request. A disabled one never is.
type offeredTool struct{ Name, Toolset, Description string }

// A deferral is one session's request, as the plugin describes it, and what the user chose to defer.
type deferral struct {
	Home    profile
	Session string `json:"session_id"`
	// Ancestors holds the sessions that this one goes on from, as after a compaction,
	// each with the Unix time at which it was left.
	Ancestors map[string]float64
	Tools     []offeredTool

	chosen struct{ Toolsets, Skills []string }
}

func readDeferral(payload gjson.Result) (d deferral, err error) {
	if err := json.Unmarshal([]byte(payload.Raw), &d); err != nil {
		return d, err
	}
	data, err := edit.Read(d.Home.deferredPath())
	if err != nil || data == nil || decide.Off() {
		return d, err
	}
	if err := json.Unmarshal(data, &d.chosen); err != nil {
		return d, fmt.Errorf("%s: %w", d.Home.deferredPath(), err)
	}
	return d, nil
}

// toolsets returns the request's deferred tools by toolset, loaded or not.
func (d deferral) toolsets() map[string][]offeredTool {
	sets := map[string][]offeredTool{}
	// Without rtk_tools, as under `hermes -t web`, nothing could bring a toolset back.
	if !slices.ContainsFunc(d.Tools, func(t offeredTool) bool { return t.Name == "rtk_tools" }) {
		return sets
	}
	for _, tool := range d.Tools {
		stays := tool.Toolset == ourPlugin || tool.Name == "skill_view" // it opens a shortened skill
		if !stays && slices.Contains(d.chosen.Toolsets, tool.Toolset) {
			sets[tool.Toolset] = append(sets[tool.Toolset], tool)
		}
	}
	return sets
}

// loaded returns the toolsets that this conversation has brought back.
func (d deferral) loaded() (toolsets []string, err error) {
	data, err := edit.Read(d.Home.loadedPath())
	for line := range strings.Lines(string(data)) {
		var l load
		if json.Unmarshal([]byte(line), &l) != nil {
			continue // a torn line; the model can load that toolset again
		}
		inherited := float64(l.Time.UnixMicro())/1e6 <= d.Ancestors[l.Session]
		if l.Session == d.Session || inherited {
			toolsets = append(toolsets, l.Toolset)
		}
	}
	return toolsets, err
}

// planRequest tells the plugin how to edit a request. With no plan, the request goes out whole.
func planRequest(payload gjson.Result) string {
	d, err := readDeferral(payload)
	if err != nil {
		return ""
	}
	loaded, err := d.loaded()
	if err != nil {
		return ""
	}
	plan := struct {
		Omit   []string `json:"omit,omitempty"`
		Lines  []string `json:"lines,omitempty"`
		Skills []string `json:"skills,omitempty"`
	}{Skills: d.chosen.Skills}
	sets := d.toolsets()
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		plan.Lines = append(plan.Lines, name+": "+purposeOf(name, sets[name]))
		if !slices.Contains(loaded, name) {
			plan.Omit = append(plan.Omit, toolNames(sets[name])...)
		}
	}
	reply, _ := json.Marshal(plan) // strings always encode
	return string(reply)
}

// loadToolset answers a call of rtk_tools that names a toolset, or one of its tools.
// It gives no answer if rtk itself fails, and the plugin then stops deferring in that session.
func loadToolset(payload gjson.Result, now time.Time) string {
	d, err := readDeferral(payload)
	if err != nil {
		return ""
	}
	name, sets := strings.TrimSpace(payload.Get("load").String()), d.toolsets()
	toolset := d.toolsetCalled(name)
	if toolset == "" {
		problem := fmt.Sprintf("%q is not a toolset of this conversation: it is unknown or disabled. Deferred: %s.",
			name, strings.Join(slices.Sorted(maps.Keys(sets)), ", "))
		return `{"success":false,"error":` + host.JSON(problem) + `}`
	}
	if sets[toolset] == nil {
		return `{"success":true,"note":"That toolset is not deferred. You already have its tools."}`
	}
	line, _ := json.Marshal(load{now.UTC(), d.Session, toolset})
	if state.Append(d.Home.loadedPath(), append(line, '\n')) != nil {
		return ""
	}
	tools, _ := json.Marshal(toolNames(sets[toolset]))
	return fmt.Sprintf(`{"success":true,"loaded":%s,"tools":%s}`, host.JSON(toolset), tools)
}

// toolsetCalled returns the request's toolset of that name, else the toolset of its tool of that name, else "".
func (d deferral) toolsetCalled(name string) (toolset string) {
	for _, tool := range d.Tools {
		switch name {
		case tool.Toolset:
			return name
		case tool.Name:
			toolset = tool.Toolset
		}
	}
	return toolset
}

func toolNames(tools []offeredTool) (names []string) {
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	return names
}

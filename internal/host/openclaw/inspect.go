package openclaw

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
)

const (
	upstreamID  = "rtk-rewrite"
	bothPlugins = "The plugin of " + host.OtherRTK + ", is on too. " +
		"It puts rtk before commands, so OpenClaw's permission rules may no longer match them."
	disableUpstream = "Run `openclaw plugins disable " + upstreamID + "`."
	turnOffCodeMode = "To turn that off, run `openclaw config set tools.codeMode false`."
	install         = "Run `rtk init -g --agent openclaw`."
)

func upstreamPlugin() string { return host.Below(stateDir(), "extensions", upstreamID, "index.ts") }

func (s settings) loadsUpstream() bool {
	cause, _ := s.whyOff(upstreamID)
	return cause == "" && host.Exists(upstreamPlugin())
}

func (agent) Inspect(dir string) host.Inspection {
	in := plugin().Inspect(dir, "with another --profile, or on its Codex runtime")
	installed := len(in.Hooks) > 0
	s, err := readSettings()
	if err != nil {
		if installed {
			in.Add("settings-invalid", s.path, "OpenClaw's settings cannot be read: "+err.Error()+".", "Fix the file.")
		}
		return in
	}
	if installed {
		s.inspectPlugin(&in)
		s.inspectRecall(&in)
	}
	if installed && !calledLately() {
		const stage = "agent_exec" // its calls are in no history, so they are never the cause of a leak
		in.Warn(stage, "agent-exec", "",
			"rtk cannot work under `openclaw agent exec`, which calls no plugin and keeps no history.",
			"If you use that command, switch to `openclaw agent` or `openclaw agent --local`.")
	}
	if host.Exists(upstreamPlugin()) && (!installed || s.loadsUpstream()) {
		in.Hooks, in.ViaRewrite = append(in.Hooks, host.Installed{File: upstreamPlugin(), Upstream: true}), true
	}
	return in
}

// calledLately reports whether the plugin has handed rtk a result in the last week.
func calledLately() bool {
	return meter.SeenLately(func(e meter.Event) bool { return e.Agent == name })
}

func (s settings) inspectPlugin(in *host.Inspection) {
	for _, m := range manifests {
		if !host.Exists(m.path()) {
			in.Add("plugin-incomplete", m.path(), "The plugin lacks its "+filepath.Base(m.path())+".", install)
		}
	}
	named := s.get(enabled).Bool() || s.index(allowList, pluginID) >= 0
	if cause, remedy := s.whyOff(pluginID); cause != "" {
		in.Add("plugin-disabled", s.path, cause, remedy)
	} else if !named && !s.pluginsMayBeIncluded() {
		in.Add("plugin-disabled", s.path,
			"The settings do not turn the plugin on by name, so OpenClaw shows it no results.", install)
	}
	if !s.codeModeIsOff() && ranScriptsLately() {
		in.Warn(hookcheck.HookCalls, "code-mode", s.path,
			"The model runs commands from scripts, in OpenClaw's Code Mode, where no plugin can change their output.",
			turnOffCodeMode)
	}
	if s.loadsUpstream() {
		in.Warn(hookcheck.Rewritten, "upstream-hook", upstreamPlugin(), bothPlugins, disableUpstream)
	}
}

// whyOff returns the setting that keeps a plugin from loading, if there is one.
func (s settings) whyOff(id string) (cause, remedy string) {
	switch {
	case s.get("plugins.enabled").Type == gjson.False:
		return "The settings turn all plugins off.", "Set plugins.enabled to true."
	case s.index(denyList, id) >= 0:
		return "The settings deny the plugin.", `Remove "` + id + `" from plugins.deny.`
	case s.get("plugins.entries."+id+".enabled").Type == gjson.False:
		return "The settings turn the plugin off.", install
	case s.allowListOmits(id):
		return "The plugin is not in the list plugins.allow.", install
	}
	return "", ""
}

// inspectRecall warns of settings under which the model may be unable to fetch what rtk has cut.
func (s settings) inspectRecall(in *host.Inspection) {
	const stage = "recall" // no stage of a shell call, so the warning is never blamed for a leak
	if cmp.Or(s.get("agents.defaults.sandbox.mode").Str, "off") != "off" {
		in.Warn(stage, "recall-out-of-reach", s.path,
			"Commands may run in a sandbox, where `rtk recall` cannot reach the output that rtk has saved.",
			"Where the model needs a part that was cut, have it send the output to a file.")
	}
	policy := []string{s.get("tools.exec.mode").Str, s.get("tools.exec.security").Str}
	if slices.Contains(policy, "allowlist") {
		in.Warn(stage, "recall-may-be-denied", s.path,
			"OpenClaw runs only listed programs, so it denies `rtk recall` unless its exec approvals allow that.",
			`Allow rtk with the argPattern "^recall ". Without the pattern, rtk could start any program.`)
	}
}

// Package cline serves the Cline CLI. A plugin hands rtk the result of each command in a call of its shell tool.
package cline

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/host/tsplugin"
	"github.com/rtk/rtk/internal/shrink"
)

const name = "cline"

// Host is the agent.
var Host host.Host = agent{host.About{ID: name, FullName: "Cline", Dir: userDir}}

type agent struct{ host.About }

func userDir() string { return host.ConfigDir("CLINE_DIR", ".cline") }
func dataDir() string { return cmp.Or(os.Getenv("CLINE_DATA_DIR"), host.Below(userDir(), "data")) }

func plugin() tsplugin.Plugin {
	return tsplugin.Plugin{Agent: name, Home: userDir(), Folders: []string{"plugins"}, ProjectHomes: []string{".cline"}}
}

func (agent) Install(s host.Setup) (host.Plan, error)   { return plugin().Install(s) }
func (agent) Uninstall(s host.Setup) (host.Plan, error) { return plugin().Uninstall(s) }

// Caller goes by a variable that Cline sets for its own use, since it sets none for its shell.
func (agent) Caller() (host.Caller, bool) {
	reader := shrink.Reader{Agent: name, Window: shrink.Window{Limit: limit()}}
	return host.Caller{Reader: reader}, os.Getenv("CLINE_CONNECTOR_CLI_LAUNCH") != ""
}

func (agent) Inspect(dir string) host.Inspection {
	in := plugin().Inspect(dir, "or with another CLINE_DIR or --config")
	file := cmp.Or(os.Getenv("CLINE_GLOBAL_SETTINGS_PATH"), host.Below(dataDir(), "settings", "global-settings.json"))
	settings, _, _ := readJSON(file) // Cline too ignores a file that is not strict JSON, even for a byte order mark
	isOurs := func(path gjson.Result) bool { return path.Str == plugin().Path() }
	if slices.ContainsFunc(history.Elements(settings.Get("disabledPlugins")), isOurs) {
		in.Add("plugin-disabled", file,
			"The settings turn rtk's plugin off.",
			fmt.Sprintf("Remove %q from disabledPlugins.", plugin().Path()))
	}
	return in
}

func (agent) Answer(h host.Hook) []byte {
	p := h.Payload
	call, isShell := tsplugin.Read(name, p)
	if !isShell {
		return nil
	}
	switch p.Get("event").Str {
	case "before": // Cline approves a tool, whatever the command, so there is no rule to upset
		return tsplugin.Mend(call, h.Binary)
	case "after":
		status, printed := splitStatus(p.Get("output").Str)
		if shown, changed := call.After(forRoute(printed, p.Get("failed").Bool())); changed {
			return tsplugin.Reply(status + shown)
		}
	}
	return nil
}

func (agent) Replay(c history.Call) host.Replay {
	return hook.ReplayAfter(c.Command, forRoute(c.Output, c.Failed))
}

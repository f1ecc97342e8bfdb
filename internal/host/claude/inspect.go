package claude

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/state"
)

func (agent) Inspect(dir string) host.Inspection {
	dirs := rules.Locate(dir)
	dirs.User = userDir()
	project := filepath.Join(dirs.Project, ".claude")
	if dirs.Project == dir {
		project = filepath.Join(state.Project(dir), ".claude")
	}
	// A later file overrides an earlier one.
	files := []setup.File{settingsFile(dirs.User, "settings.json", "")}
	if project != dirs.User {
		files = append(files, settingsFile(project, "settings.json", filepath.Dir(project)))
	}
	files = append(files, settingsFile(project, "settings.local.json", filepath.Dir(project)),
		settingsFile(dirs.Managed, "managed-settings.json", ""))

	var in host.Inspection
	switches := map[string]string{} // the file in which each is turned on
	for _, f := range files {
		doc, entries := f.Inspect(&in, probeOf)
		if doc == nil {
			continue
		}
		if slices.ContainsFunc(entries, func(e setup.Entry) bool { return e.Owner != setup.Foreign }) {
			checkTypes(&in, f.Path, doc.Standard())
		}
		for _, key := range []string{"disableAllHooks", "allowManagedHooksOnly"} {
			if value := gjson.GetBytes(doc.Standard(), key); value.Type == gjson.True {
				switches[key] = f.Path
			} else if value.Exists() {
				delete(switches, key)
			}
		}
	}
	setup.AllDisabled(&in, switches["disableAllHooks"])
	if file := switches["allowManagedHooksOnly"]; file == files[len(files)-1].Path {
		in.Add("managed-hooks-only", file,
			"allowManagedHooksOnly is true, so the hook cannot fire.",
			"Ask your administrator to add rtk's hooks to that file.")
	}
	in.NotLoaded(files[0].Path,
		"Claude Code ran without its hooks: it was started before the install, with --bare or --safe-mode, "+
			"in a folder that you have not trusted, or with a value of the wrong type in the settings.",
		"Restart it without those flags, accept the trust dialog, and look at /hooks and /doctor there.")
	return in
}

// checkTypes checks the types of Claude Code's common settings. These are
// warnings, since another version may accept more.
func checkTypes(in *host.Inspection, file string, settings []byte) {
	for _, kind := range []struct{ name, starts, keys string }{
		{"a number", "-0123456789", "cleanupPeriodDays"},
		{"a string", `"`, "model apiKeyHelper outputStyle language permissions.defaultMode"},
		{"true or false", "tf",
			"includeCoAuthoredBy alwaysThinkingEnabled enableAllProjectMcpServers disableAllHooks sandbox.enabled"},
		{"a list", "[", "permissions.allow permissions.ask permissions.deny permissions.additionalDirectories " +
			"sandbox.excludedCommands"},
		{"an object", "{", "env permissions sandbox statusLine enabledPlugins"},
	} {
		for key := range strings.FieldsSeq(kind.keys) {
			if value := gjson.GetBytes(settings, key); value.Exists() && !strings.Contains(kind.starts, value.Raw[:1]) {
				const risk = "Claude Code can ignore a whole file, hooks included, for one value of the wrong type."
				in.Add("invalid-settings", file, fmt.Sprintf("%s is not %s. %s", key, kind.name, risk),
					fmt.Sprintf("Make %s %s, or remove it.", key, kind.name)).Warning = true
			}
		}
	}
}

func probeOf(e setup.Entry) host.Probe {
	if e.Event != "PostToolUse" {
		return nil
	}
	sample := `{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_input":{"command":"ls -la"},` +
		`"tool_response":{"stdout":` + host.JSON(setup.SampleListing) + `}}`
	return setup.Probe(e.Command, sample, setup.SampleFolded, `"hookEventName"`)
}

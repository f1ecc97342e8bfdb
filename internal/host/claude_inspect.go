package host

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	clauderules "github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/state"
)

func (claude) Inspect(dir string) Inspection {
	dirs := clauderules.Locate(dir)
	dirs.User = claudeDir()
	project := filepath.Join(dirs.Project, ".claude")
	if dirs.Project == dir {
		project = filepath.Join(state.Project(dir), ".claude")
	}
	// A later file overrides an earlier one.
	files := []hookFile{claudeFile(dirs.User, "settings.json", "")}
	if project != dirs.User {
		files = append(files, claudeFile(project, "settings.json", filepath.Dir(project)))
	}
	files = append(files, claudeFile(project, "settings.local.json", filepath.Dir(project)), claudeFile(dirs.Managed, "managed-settings.json", ""))

	var in Inspection
	switches := map[string]string{} // the file in which each is turned on
	for _, f := range files {
		doc, entries := f.inspect(&in, claudeProbe)
		if doc == nil {
			continue
		}
		if slices.ContainsFunc(entries, func(e hookEntry) bool { return e.owner != foreign }) {
			in.Faults = append(in.Faults, mistypedSettings(f.path, doc.Standard())...)
		}
		for _, key := range []string{"disableAllHooks", "allowManagedHooksOnly"} {
			if value := gjson.GetBytes(doc.Standard(), key); value.Type == gjson.True {
				switches[key] = f.path
			} else if value.Exists() {
				delete(switches, key)
			}
		}
	}
	if file := switches["disableAllHooks"]; file != "" {
		in.Faults = append(in.Faults, hookcheck.Fault{
			Code: "hooks-disabled", Stage: hookcheck.HookCalls, File: file,
			Cause: "disableAllHooks is true, so the hook cannot fire.", Remedy: "Remove disableAllHooks from that file.",
		})
	}
	if file := switches["allowManagedHooksOnly"]; file == files[len(files)-1].path {
		in.Faults = append(in.Faults, hookcheck.Fault{
			Code: "managed-hooks-only", Stage: hookcheck.HookCalls, File: file,
			Cause: "allowManagedHooksOnly is true, so the hook cannot fire.", Remedy: "Ask your administrator to add rtk's hooks to that file.",
		})
	}
	in.Faults = append(in.Faults, hookcheck.Fault{
		Code: "hooks-not-loaded", Stage: hookcheck.HookCalls, File: files[0].path, LastResort: true,
		Cause: "Claude Code ran without its hooks: it was started before the install, with --bare or --safe-mode, " +
			"in a folder that you have not trusted, or with a value of the wrong type in the settings.",
		Remedy: "Restart it without those flags, accept the trust dialog, and look at /hooks and /doctor there.",
	})
	return in
}

// mistypedSettings checks the types of Claude Code's common settings. These are
// warnings, since another version may accept more.
func mistypedSettings(file string, settings []byte) (faults []hookcheck.Fault) {
	for _, kind := range []struct{ name, starts, keys string }{
		{"a number", "-0123456789", "cleanupPeriodDays"},
		{"a string", `"`, "model apiKeyHelper outputStyle language permissions.defaultMode"},
		{"true or false", "tf", "includeCoAuthoredBy alwaysThinkingEnabled enableAllProjectMcpServers disableAllHooks sandbox.enabled"},
		{"a list", "[", "permissions.allow permissions.ask permissions.deny permissions.additionalDirectories sandbox.excludedCommands"},
		{"an object", "{", "env permissions sandbox statusLine enabledPlugins"},
	} {
		for key := range strings.FieldsSeq(kind.keys) {
			if value := gjson.GetBytes(settings, key); value.Exists() && !strings.Contains(kind.starts, value.Raw[:1]) {
				faults = append(faults, hookcheck.Fault{
					Code: "invalid-settings", Stage: hookcheck.HookCalls, File: file, Warning: true,
					Cause:  fmt.Sprintf("%s is not %s. Claude Code can ignore a whole file, hooks included, for one value of the wrong type.", key, kind.name),
					Remedy: fmt.Sprintf("Make %s %s, or remove it.", key, kind.name),
				})
			}
		}
	}
	return faults
}

func claudeProbe(e hookEntry) func([]string) error {
	if e.event != "PostToolUse" {
		return nil
	}
	return probe(e.command, `{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_input":{"command":"ls -la"},`+
		`"tool_response":{"stdout":`+strconv.Quote(sampleListing)+`}}`, sampleFolded, `"hookEventName"`)
}

package claude

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// sourcesIn returns the settings files that apply in dir. A later one overrides an earlier one.
func sourcesIn(dir string) []rules.Source {
	dirs := rules.Locate(dir)
	dirs.User, dirs.OtherProjects = userDir(), nil
	if !host.Exists(filepath.Join(dirs.Project, ".claude")) {
		dirs.Project = state.Project(dir)
	}
	sources, _ := dirs.Sources() // checkRules names what cannot be listed
	user := host.Below(dirs.User, "settings.json")
	// In the home, the project's settings.json is the user's.
	repeats := func(s rules.Source) bool { return s.Project != "" && host.SameFile(s.File, user) }
	return slices.DeleteFunc(sources, repeats)
}

func (agent) Inspect(dir string) host.Inspection {
	var in host.Inspection
	switches := map[string]rules.Source{} // the file in which each is turned on
	for _, source := range sourcesIn(dir) {
		f := settingsFile(filepath.Dir(source.File), filepath.Base(source.File), source.Project)
		doc, entries := f.Inspect(&in, probeOf)
		if doc == nil {
			continue
		}
		if slices.ContainsFunc(entries, func(e setup.Entry) bool { return e.Owner != setup.Foreign }) {
			checkTypes(&in, f.Path, doc.Standard())
		}
		for _, key := range []string{"disableAllHooks", "allowManagedHooksOnly"} {
			if value := gjson.GetBytes(doc.Standard(), key); value.Type == gjson.True {
				switches[key] = source
			} else if value.Exists() {
				delete(switches, key)
			}
		}
	}
	setup.AllDisabled(&in, switches["disableAllHooks"].File)
	if source := switches["allowManagedHooksOnly"]; source.Managed {
		in.Add("managed-hooks-only", source.File,
			"allowManagedHooksOnly is true, so Claude Code does not run rtk's hooks.",
			"Ask your administrator to add rtk's hooks to that file.")
	}
	checkRules(&in, dir)
	in.NotLoaded(host.Below(userDir(), "settings.json"),
		"Claude Code ran without its hooks: it was started before `rtk init`, with --bare or --safe-mode, "+
			"in a folder that you have not trusted, or with a value of the wrong type in the settings.",
		"Restart it as plain `claude` in a folder that you trust. Type /hooks there to see whether rtk's are loaded, "+
			"and /doctor to check the settings.")
	return in
}

// checkRules names a source of rules that cannot be read, unless a fault already does.
func checkRules(in *host.Inspection, dir string) {
	_, err := rules.Load(rules.Locate(dir))
	bad, ok := errors.AsType[*host.FileError](err)
	if !ok || slices.ContainsFunc(in.Faults, func(f hookcheck.Fault) bool { return f.File == bad.File }) {
		return
	}
	in.Warn(hookcheck.Rewritten, "rules-unreadable", bad.File,
		fmt.Sprintf("rtk cannot read Claude Code's permission rules, so it changes no command: %v.", bad.Err),
		"Correct that file if it is yours. Meanwhile, rtk still shortens the output of commands that succeed.")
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
	if e.Direct || system.Current() == system.Windows { // where Git Bash may be absent
		return setup.ProbeBinary(e.Binary, "claude", sample, setup.SampleFolded, `"hookEventName"`)
	}
	return setup.Probe(e.Command, sample, setup.SampleFolded, `"hookEventName"`)
}

func (agent) FindRule(dir string, commands []string) (where, file string) {
	policy, err := rules.Load(rules.Locate(dir))
	if bad, ok := errors.AsType[*host.FileError](err); ok {
		return fmt.Sprintf("Claude Code's settings cannot be read: %v.", bad.Err), bad.File
	}
	for _, command := range commands {
		if d := policy.Judge(command); d.File != "" {
			return fmt.Sprintf("The %s rule %s covers %s.", d.Verdict, d.Rule, command), d.File
		}
	}
	// A rule can name arguments, which the journal does not have.
	return "Look at permissions and sandbox.excludedCommands in Claude Code's settings, " +
		"or run `rtk hook check 'COMMAND'` in the project.", ""
}

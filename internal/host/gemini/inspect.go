package gemini

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/gemini/rules"
	"github.com/rtk/rtk/internal/host/setup"
)

func (agent) Inspect(dir string) host.Inspection {
	var in host.Inspection
	dirs := rules.Locate(dir)
	user, system := settingsFile(dirs.User, ""), settingsFile("", "")
	system.Path = dirs.SystemSettings()
	settings, unparsable := rules.ReadSettings(dirs)
	disabled := settings.Union("hooksConfig.disabled")
	for _, f := range []setup.File{user, settingsFile(dirs.Project, dir), system} {
		_, entries := f.Inspect(&in, probeOf)
		for _, e := range entries {
			listed := slices.Contains(disabled, e.Command) || slices.Contains(disabled, e.Raw.Get("name").Str)
			if e.Owner != setup.Foreign && listed {
				_, file := settings.Get("hooksConfig.disabled")
				in.Add("hooks-disabled", file, "rtk's hook is listed in hooksConfig.disabled.",
					"Remove it from that list.")
			}
		}
	}
	if on, file := settings.Get("hooksConfig.enabled"); on.Exists() && !on.Bool() {
		in.Add("hooks-disabled", file, "hooksConfig.enabled is false, so the hook cannot fire.", "Remove that setting.")
	}
	checkTrust(&in, settings, dir)
	checkSandbox(&in, dirs)
	if unparsable == nil {
		checkRules(&in, dirs, user)
	}
	in.NotLoaded(user.Path,
		"Gemini CLI ran without the hook: it was started before the install, in a folder that you have not trusted, "+
			"or in a container.",
		"Restart it, trust the folder, and look at /hooks there.")
	return in
}

// checkTrust reports a folder in which Gemini runs no hook.
func checkTrust(in *host.Inspection, settings rules.Settings, dir string) {
	const code, cause = "untrusted-project", "Gemini CLI runs no hook in a folder that you do not trust."
	file := cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), host.Below(runtimeDir(), "trustedFolders.json"))
	asks, _ := settings.Get("security.folderTrust.enabled")
	switch trusted := os.Getenv("GEMINI_CLI_TRUST_WORKSPACE"); {
	case os.Getenv("GEMINI_RESTRICTED_MODE") == "true":
		in.Add(code, "", cause+" GEMINI_RESTRICTED_MODE makes it trust none.", "Unset that variable.")
	case trusted == "false":
		in.Add(code, "", cause+" GEMINI_CLI_TRUST_WORKSPACE makes it trust none.", "Unset that variable.")
	case trusted != "true" && asks.Raw != "false" && distrusts(file, dir):
		in.Add(code, file, cause, "Trust it with /permissions, if you mean to.")
	}
}

// distrusts reports whether the decision on dir with the longest path is against it.
func distrusts(file, dir string) bool {
	data, _ := edit.Read(file)
	doc, err := edit.ParseJSON(data, true)
	if err != nil {
		return false
	}
	longest, verdict := "", ""
	for path, decision := range gjson.ParseBytes(doc.Standard()).Map() {
		folder := path
		if decision.Str == "TRUST_PARENT" {
			folder = filepath.Dir(path)
		}
		if len(path) > len(longest) && host.Holds(folder, dir) {
			longest, verdict = path, decision.Str
		}
	}
	return verdict == "DO_NOT_TRUST"
}

// checkSandbox warns if the latest session ran in macOS's sandbox.
func checkSandbox(in *host.Inspection, dirs rules.Dirs) {
	_, sandboxed := dirs.Runtime()
	chats := agent{}.History().Files
	if len(in.Hooks) > 0 && len(chats) > 0 && host.Inside(sandboxed, chats[0].Path) {
		in.Warn(hookcheck.Rewritten, "sandboxed", chats[0].Path,
			"The latest session ran in macOS's sandbox. Nothing is wrapped if that hides Gemini's flags from the hook.",
			"If no command is rewritten, start Gemini CLI without --sandbox, or do without rtk there.")
	}
}

// checkRules reports rules under which less is wrapped than could be.
func checkRules(in *host.Inspection, dirs rules.Dirs, user setup.File) {
	if len(in.Hooks) == 0 {
		return
	}
	policy, err := rules.Load(dirs, rules.Launch{})
	if bad, ok := errors.AsType[*host.FileError](err); ok {
		in.Add("rules-unreadable", bad.File,
			fmt.Sprintf("No command is wrapped while rtk cannot tell what Gemini's rules say: %v.", bad.Err),
			"Correct that file. rtk cannot read a pattern that looks ahead or behind.").Stage = hookcheck.Rewritten
		return
	}
	switch twins, allowed, err := planTwins(cmp.Or(in.Hooks[0].Binary, host.Binary())); {
	case policy.Opaque != "":
		in.Warn(hookcheck.Rewritten, "opaque-policy", user.Path,
			"No command is wrapped while "+policy.Opaque+" is on, since it judges a command by its name.",
			"Nothing needs mending, unless you mean to turn that off.")
	case err == nil && !bytes.Equal(twins.Before, twins.After):
		in.Warn(hookcheck.Rewritten, "stale-twins", twins.Path,
			"The twins do not match your rules, and a command whose rule has no twin is not wrapped.", user.Reinstall())
	case err == nil && allowed == nil:
		const remedy = "To compress more, allow the commands that you trust in %s, and run `%s`."
		in.Warn(hookcheck.Rewritten, "no-allow-rules", user.Path,
			noAllowRules, fmt.Sprintf(remedy, filepath.Dir(twins.Path), user.InitCommand()))
	}
}

func probeOf(e setup.Entry) host.Probe {
	if _, err := rules.Load(rules.Locate(""), rules.Launch{}); err != nil {
		return nil // it would fail for this reason alone
	}
	probe := setup.ProbeAny([]string{"ls -la", "go vet", "rtk recall sample"}, func(line string) host.Probe {
		const payload = `{"hook_event_name":"BeforeTool","tool_name":%q,"tool_input":{"command":%q}}`
		return setup.Probe(e.Command, fmt.Sprintf(payload, rules.ShellTool, line), `"tool_input"`)
	})
	return func(env []string) error { return probe(append(env, "GEMINI_SESSION_ID=")) }
}

func (agent) FindRule(string, []string) (where, file string) {
	return "Look at policies and settings.json in .gemini, in your home and in the project.", ""
}

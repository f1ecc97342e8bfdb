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
		in.Add("hooks-disabled", file, "hooksConfig.enabled is false, so Gemini CLI runs no hooks.",
			"Remove that setting.")
	}
	checkTrust(&in, settings, dir)
	checkSandbox(&in, dirs)
	if unparsable == nil {
		checkRules(&in, dirs, user)
	}
	in.NotLoaded(user.Path,
		"Gemini CLI ran without the hook: it was started before `rtk init`, in a folder that you have not trusted, "+
			"or in a container.",
		"Restart it in a folder that you trust, and type /hooks there to see whether rtk's is loaded.")
	return in
}

// checkTrust reports a folder in which Gemini runs no hook.
func checkTrust(in *host.Inspection, settings rules.Settings, dir string) {
	const ifDeliberate = "Nothing needs fixing if you set that on purpose. rtk works only in trusted folders."
	const code, cause = "untrusted-project", "Gemini CLI runs no hook in a folder that you do not trust."
	file := cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), host.Below(runtimeDir(), "trustedFolders.json"))
	asks, _ := settings.Get("security.folderTrust.enabled")
	switch trusted := os.Getenv("GEMINI_CLI_TRUST_WORKSPACE"); {
	case os.Getenv("GEMINI_RESTRICTED_MODE") == "true":
		in.Add(code, "", cause+" GEMINI_RESTRICTED_MODE makes it trust none.", ifDeliberate)
	case trusted == "false":
		in.Add(code, "", cause+" GEMINI_CLI_TRUST_WORKSPACE makes it trust none.", ifDeliberate)
	case trusted != "true" && asks.Raw != "false" && distrusts(file, dir):
		in.Add(code, file, cause, "If you do trust it, say so with /permissions in Gemini CLI.")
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
			"The latest session ran in macOS's sandbox. If rtk cannot see Gemini's flags there, it changes no command.",
			"Nothing needs fixing. Such sessions work as they do without rtk.")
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
			fmt.Sprintf("rtk cannot read Gemini's permission rules, so it changes no command: %v.", bad.Err),
			"Correct that file. rtk cannot read a regex with lookahead or lookbehind.").Stage = hookcheck.Rewritten
		return
	}
	switch twins, allowed, err := planTwins(cmp.Or(in.Hooks[0].Binary, host.Binary())); {
	case policy.Opaque != "":
		in.Warn(hookcheck.Rewritten, "opaque-policy", user.Path,
			"rtk changes no command while "+policy.Opaque+" is on, since that judges a command by its name.",
			"Nothing needs fixing. Gemini CLI works as it does without rtk.")
	case err == nil && !bytes.Equal(twins.Before, twins.After):
		in.Warn(hookcheck.Rewritten, "stale-twins", twins.Path,
			"rtk's copy of your allow rules is out of date, so it leaves newly allowed commands alone.",
			user.Reinstall())
	case err == nil && allowed == nil:
		in.Warn(hookcheck.Rewritten, "no-allow-rules", user.Path, noAllowRules, howToAllow(twins.Path))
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

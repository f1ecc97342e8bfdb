package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	geminirules "github.com/rtk/rtk/internal/host/gemini/rules"
)

func (gemini) Inspect(dir string) Inspection {
	var in Inspection
	stop := func(code, file, cause, remedy string) {
		in.Faults = append(in.Faults, hookcheck.Fault{Code: code, Stage: hookcheck.HookCalls, File: file, Cause: cause, Remedy: remedy})
	}
	dirs := geminirules.Locate(dir)
	user, system := geminiFile(dirs.User, ""), geminiFile("", "")
	system.path = dirs.SystemSettings()
	settings, unparsable := geminirules.ReadSettings(dirs)
	for _, f := range []hookFile{user, geminiFile(dirs.Project, dir), system} {
		_, entries := f.inspect(&in, geminiProbe)
		for _, e := range entries {
			off := settings.Union("hooksConfig.disabled")
			if e.owner != foreign && (slices.Contains(off, e.command) || slices.Contains(off, e.raw.Get("name").Str)) {
				_, file := settings.Get("hooksConfig.disabled")
				stop("hooks-disabled", file, "rtk's hook is listed in hooksConfig.disabled.", "Remove it from that list.")
			}
		}
	}
	if on, file := settings.Get("hooksConfig.enabled"); on.Exists() && !on.Bool() {
		stop("hooks-disabled", file, "hooksConfig.enabled is false, so the hook cannot fire.", "Remove that setting.")
	}
	if file := filepath.Join(dirs.User, "trustedFolders.json"); geminiDistrusts(file, dir) {
		stop("untrusted-project", file, "Gemini CLI runs no hook in a folder that you do not trust.", "Trust it with /permissions, if you mean to.")
	}
	if unparsable == nil {
		geminiRuleFaults(&in, dirs, user)
	}
	in.Faults = append(in.Faults, hookcheck.Fault{
		Code: "hooks-not-loaded", Stage: hookcheck.HookCalls, File: user.path, LastResort: true,
		Cause:  "Gemini CLI ran without the hook: it was started before the install, in a folder that you have not trusted, or in a container.",
		Remedy: "Restart it, trust the folder, and look at /hooks there.",
	})
	return in
}

// geminiDistrusts reports whether the nearest decision on dir is against it.
func geminiDistrusts(file, dir string) bool {
	var folders map[string]string
	if data, _ := edit.Read(file); json.Unmarshal(data, &folders) != nil || os.Getenv("GEMINI_CLI_TRUST_WORKSPACE") == "true" {
		return false
	}
	for folders[dir] == "" && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return folders[dir] == "DO_NOT_TRUST"
}

// geminiRuleFaults reports rules under which less is wrapped than could be.
func geminiRuleFaults(in *Inspection, dirs geminirules.Dirs, user hookFile) {
	if len(in.Hooks) == 0 {
		return
	}
	binary := in.Hooks[0].Binary
	if binary == "" {
		binary = Binary()
	}
	policy, err := geminirules.Load(dirs, geminirules.Launch{})
	fault := hookcheck.Fault{Stage: hookcheck.Rewritten, File: user.path, Warning: true}
	if bad, ok := errors.AsType[*geminirules.FileError](err); ok {
		fault.Code, fault.File, fault.Warning = "rules-unreadable", bad.File, false
		fault.Cause = fmt.Sprintf("No command is wrapped while rtk cannot tell what Gemini's rules say: %v.", bad.Err)
		fault.Remedy = "Correct that file. rtk cannot read a pattern that looks ahead or behind."
	} else if policy.Opaque != "" {
		fault.Code, fault.Cause = "opaque-policy", "No command is wrapped while "+policy.Opaque+" is on, since it judges a command by its name."
		fault.Remedy = "Nothing needs mending, unless you mean to turn that off."
	} else if twins, allowed, err := geminiTwins(binary); err == nil && !bytes.Equal(twins.Before, twins.After) {
		fault.Code, fault.File = "stale-twins", twins.Path
		fault.Cause, fault.Remedy = "The twins do not match your rules, and a command whose rule has no twin is not wrapped.", "Run `"+user.initCommand()+"`."
	} else if err == nil && allowed == nil {
		fault.Code, fault.Cause = "no-allow-rules", geminiUnasked
		fault.Remedy = "To compress more, allow the commands that you trust in " + filepath.Dir(twins.Path) + ", and run `" + user.initCommand() + "`."
	} else {
		return
	}
	in.Faults = append(in.Faults, fault)
}

// geminiProbe tries several commands in turn, since the user may have a rule for any one.
func geminiProbe(e hookEntry) func([]string) error {
	if _, err := geminirules.Load(geminirules.Locate(""), geminirules.Launch{}); err != nil {
		return nil // it would fail for this reason alone
	}
	return func(env []string) (err error) {
		for _, line := range []string{"ls -la", "go vet", "rtk recall sample"} {
			payload := `{"hook_event_name":"BeforeTool","tool_name":"run_shell_command","tool_input":{"command":"` + line + `"}}`
			if err = probe(e.command, payload, `"tool_input"`)(append(env, "GEMINI_SESSION_ID=")); err == nil {
				break
			}
		}
		return err
	}
}

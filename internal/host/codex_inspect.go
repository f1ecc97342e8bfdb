package host

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	codexrules "github.com/rtk/rtk/internal/host/codex/rules"
	codexlog "github.com/rtk/rtk/internal/host/codex/transcript"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/state"
)

// A codexInspection is an Inspection under way.
type codexInspection struct {
	Inspection
	user codexConfig
}

func (codex) Inspect(dir string) Inspection {
	var in codexInspection
	dirs, project := codexrules.Locate(dir), state.Project(dir)
	in.user = in.config(codexDir(), "config.toml")

	// A later file overrides an earlier one.
	configs := []codexConfig{in.config(dirs.System, "config.toml"), in.user}
	files := []hookFile{codexFile(dirs.System, ""), codexFile(codexDir(), "")}
	for _, folder := range slices.Backward(dirs.Projects) {
		if strings.HasPrefix(folder, project+"/") && (in.user.trusts(project) || in.user.trusts(filepath.Dir(folder))) {
			configs, files = append(configs, in.config(folder, "config.toml")), append(files, codexFile(folder, project))
		}
	}
	requirements := in.config(dirs.System, "requirements.toml")
	configs = append(configs, in.config(dirs.System, "managed_config.toml"), requirements)

	in.switches(configs)
	managed := false
	for i, f := range files {
		in.hooks(f, i == 0)
		managed = managed || i == 0 && len(in.Hooks) > 0
	}
	if requirements.ManagedOnly && !managed {
		in.stop("managed-hooks-only", requirements.path, "allow_managed_hooks_only is true, so the hook cannot fire.",
			"Ask your administrator to add rtk's hook to "+files[0].path+".")
	}
	if in.user.Projects[project].Trust == "untrusted" {
		in.Faults = append(in.Faults, hookcheck.Fault{
			Code: "untrusted-project", Stage: hookcheck.Rewritten, File: in.user.path, Warning: true,
			Cause:  "In this untrusted project Codex asks about every command, and rtk wraps none that it asks about.",
			Remedy: "Nothing needs mending, unless you mean to trust the project.",
		})
	}
	in.rules(dirs)
	in.version()
	in.Faults = append(in.Faults, hookcheck.Fault{
		Code: "hooks-not-loaded", Stage: hookcheck.HookCalls, File: files[1].path, LastResort: true,
		Cause: "Codex ran without the hook: it was started before the hook was trusted, with `--disable hooks`, " +
			"with a profile that turns hooks off, or with a value of the wrong type in that file.",
		Remedy: "Restart it without those flags, and look at /hooks there.",
	})
	return in.Inspection
}

// stop adds a fault that keeps the hook from firing.
func (in *codexInspection) stop(code, file, cause, remedy string) {
	in.Faults = append(in.Faults, hookcheck.Fault{Code: code, Stage: hookcheck.HookCalls, File: file, Cause: cause, Remedy: remedy})
}

func (in *codexInspection) config(dir, name string) codexConfig {
	config, err := readCodexConfig(dir, name)
	if err != nil {
		in.stop("unparsable-config", config.path, fmt.Sprintf("Codex does not start with a file that it cannot parse: %v.", err), "Correct that file.")
	}
	return config
}

// switches reports hooks that are turned off, and those written in TOML.
func (in *codexInspection) switches(configs []codexConfig) {
	var offIn, offBy string
	for _, config := range configs {
		if key, on := config.hooksFeature(); on {
			offIn = ""
		} else if key != "" {
			offIn, offBy = config.path, key
		}
		f := codexFile("", "")
		f.path = config.path
		for _, group := range config.Hooks.PreToolUse {
			for _, hook := range group.Hooks {
				if owner, binary := ownerOf(hook.Command, f.agent); owner != foreign {
					in.Hooks = append(in.Hooks, Installed{File: f.path, Binary: binary, Upstream: owner == upstream})
				} else if f.selects(group.Matcher) {
					in.Faults = append(in.Faults, f.competitor(hookEntry{event: f.events[0], command: hook.Command}))
				}
			}
		}
	}
	if offIn != "" {
		in.stop("hooks-disabled", offIn, offBy+" is false under [features], so the hook cannot fire.", "Remove that line.")
	}
}

// hooks inspects a hooks.json. An administrator's needs no trust.
func (in *codexInspection) hooks(f hookFile, managed bool) {
	doc, entries := f.inspect(&in.Inspection, codexProbe)
	for _, e := range entries {
		if e.owner == foreign || !f.selects(e.matcher) {
			continue
		}
		if cause, remedy := codexRefuses(doc); cause != "" {
			in.stop("unparsable-settings", f.path, "Codex loads no hook from a file with "+cause+".", remedy)
			return
		}
		if e.raw.Get("async").Bool() {
			in.stop("async-hook", f.path, "The hook is async, so Codex does not wait for its rewrite.", `Remove "async" from it, and trust it again.`)
		}
		if !managed {
			in.trust(f, e, gjson.GetBytes(doc.Standard(), fmt.Sprintf("hooks.%s.%d.matcher", e.event, e.group)))
		}
	}
}

// codexRefuses names what Codex does not accept in a file that is good JSON.
func codexRefuses(doc *edit.JSON) (cause, remedy string) {
	if bytes.HasPrefix(doc.Bytes(), []byte("\uFEFF")) {
		return "a byte-order mark", "Save it as UTF-8 without one."
	}
	for _, key := range gjson.GetBytes(doc.Standard(), "@keys").Array() {
		if key.Str != "hooks" && key.Str != "description" {
			return fmt.Sprintf("the unknown key %q", key.Str), "Remove that key."
		}
	}
	return "", ""
}

func (in *codexInspection) trust(f hookFile, e hookEntry, matcher gjson.Result) {
	switch decided := in.user.stateOf(f.path, e); {
	case decided.Enabled != nil && !*decided.Enabled:
		in.stop("hook-disabled", in.user.path, "rtk's hook is turned off under [hooks.state].", "Start Codex, type /hooks and turn it on.")
		return
	case decided.Hash == "":
		in.stop("untrusted-hook", f.path, "The hook is not trusted, so Codex skips it without a word.", codexTrustStep)
	case decided.Hash != codexHash(e, matcher):
		in.stop("modified-hook", f.path, "The hook has been modified or moved since it was trusted, so Codex skips it without a word.", codexTrustStep)
	default:
		return
	}
	// A flag waives the trust, and another version may hash in another way.
	in.Faults[len(in.Faults)-1].Warning = codexFiredSince(f.path, in.user.path)
}

// codexFiredSince reports a hook call after the last change to any of the files.
func codexFiredSince(files ...string) (fired bool) {
	var latest os.FileInfo
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && (latest == nil || info.ModTime().After(latest.ModTime())) {
			latest = info
		}
	}
	if latest != nil {
		const tail = 1 << 20
		meter.Events(latest.ModTime(), tail, func(e meter.Event) { fired = fired || e.Kind == meter.Offer && e.Agent == "codex" })
	}
	return fired
}

// rules reports rules under which no command at all is wrapped.
func (in *codexInspection) rules(dirs codexrules.Dirs) {
	rules, err := codexrules.Load(dirs)
	fault := hookcheck.Fault{Stage: hookcheck.Rewritten}
	if bad, ok := errors.AsType[*codexrules.FileError](err); ok {
		fault.Code, fault.File = "rules-unreadable", bad.File
		fault.Cause = fmt.Sprintf("No command is wrapped while rtk cannot tell what Codex's rules say: %v.", bad.Err)
		fault.Remedy = "Make the file readable, and write each rule out in full."
	} else if rule, ok := rules.Match("rtk"); ok {
		fault.Code, fault.File = "blanket-rule", rule.File
		fault.Cause = fmt.Sprintf("No command is wrapped, since the %s rule for %q would then decide on all of them.", rule.Decision, rule)
		fault.Remedy = "Remove that rule."
	} else {
		return
	}
	in.Faults = append(in.Faults, fault)
	for i := range in.Hooks {
		in.Hooks[i].Probe = nil // it would fail for this reason alone
	}
}

// version reports a Codex that was too old when it last ran.
func (in *codexInspection) version() {
	const oldestMinor = 131
	sessions := codex{}.History().Files
	if len(sessions) == 0 {
		return
	}
	var minor int
	version := codexlog.Version(sessions[0])
	// A build from source calls itself 0.0.0.
	if _, err := fmt.Sscanf(version, "0.%d.", &minor); err == nil && minor > 0 && minor < oldestMinor {
		in.stop("agent-too-old", sessions[0].Path,
			fmt.Sprintf("The latest session is from Codex %s, and hooks can rewrite a command only from 0.%d.0 on.", version, oldestMinor),
			"Update Codex, and start a new session.")
		installed, _ := receiptFor("codex", codexFile(codexDir(), "").path)
		in.Faults[len(in.Faults)-1].Warning = sessions[0].Modified.Before(installed.Time)
	}
}

// codexProbe tries several commands in turn, since the user may have a rule for any one.
func codexProbe(e hookEntry) func([]string) error {
	return func(env []string) (err error) {
		for _, line := range []string{"ls -la", "du -h", "go vet"} {
			payload := `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"` + line + `"}}`
			if err = probe(e.command, payload, " "+line)(env); err == nil {
				break
			}
		}
		return err
	}
}

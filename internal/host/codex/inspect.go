package codex

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/codex/rules"
	"github.com/rtk/rtk/internal/host/codex/transcript"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/state"
)

// An inspection is a [host.Inspection] under way.
type inspection struct {
	host.Inspection
	user configFile
}

func (agent) Inspect(dir string) host.Inspection {
	var in inspection
	dirs, project := rules.Locate(dir), state.Project(dir)
	in.user = in.config(userDir(), "config.toml")

	// A later file overrides an earlier one.
	configs := []configFile{in.config(dirs.System, "config.toml"), in.user}
	files := []setup.File{hooksFile(dirs.System, ""), hooksFile(userDir(), "")}
	for _, folder := range in.user.trustedFolders(dir) {
		configs = append(configs, in.config(folder, "config.toml"))
		below, _ := filepath.Rel(project, folder) // a worktree has the hooks of its main checkout
		files = append(files, hooksFile(filepath.Join(rules.MainCheckout(project), below), project))
	}
	requirements := in.config(dirs.System, "requirements.toml")
	configs = append(configs, in.config(dirs.System, "managed_config.toml"), requirements)

	in.switches(configs)
	in.hooks(files[0], true)
	managed := len(in.Hooks) > 0
	for _, f := range files[1:] {
		in.hooks(f, false)
	}
	if requirements.ManagedOnly && !managed {
		in.Add("managed-hooks-only", requirements.path,
			"allow_managed_hooks_only is true, so Codex does not run rtk's hook.",
			"Ask your administrator to add rtk's hook to "+files[0].Path+".")
	}
	if in.user.trustOf(dir) == "untrusted" {
		in.Warn(hookcheck.Rewritten, "untrusted-project", in.user.path,
			"Codex asks before every command in this untrusted project, and rtk leaves such commands alone.",
			"Nothing needs fixing. rtk works in the projects that you trust.")
	}
	in.rules(dirs)
	in.version()
	in.NotLoaded(files[1].Path,
		"Codex ran without the hook: it was started before the hook was trusted, with `--disable hooks`, "+
			"with a profile that turns hooks off, or with a value of the wrong type in that file.",
		"Restart it as plain `codex`, and type /hooks there to see whether rtk's is loaded.")
	return in.Inspection
}

func (in *inspection) config(dir, name string) configFile {
	config := configFile{path: filepath.Join(dir, name)}
	if _, err := host.ReadTOML(config.path, &config); err != nil {
		in.Add("unparsable-config", config.path,
			fmt.Sprintf("Codex does not start with a file that it cannot parse: %v.", err), "Correct that file.")
	}
	return config
}

// switches reports hooks that are turned off, and those written in TOML.
func (in *inspection) switches(configs []configFile) {
	var offIn, offBy string
	for _, config := range configs {
		if key, on := config.hooksFeature(); on {
			offIn = ""
		} else if key != "" {
			offIn, offBy = config.path, key
		}
		f := hooksFile("", "")
		f.Path = config.path
		for _, group := range config.Hooks.PreToolUse {
			for _, hook := range group.Hooks {
				if owner, binary := setup.OwnerOf(hook.Command, f.Agent); owner != setup.Foreign {
					in.Hooks = append(in.Hooks,
						host.Installed{File: f.Path, Binary: binary, Upstream: owner == setup.Upstream})
				} else if f.Selects(group.Matcher) {
					f.WarnOfCompetitor(&in.Inspection, setup.Entry{Event: f.Events[0], Command: hook.Command})
				}
			}
		}
	}
	if offIn != "" {
		in.Add("hooks-disabled", offIn, offBy+" is false under [features], so Codex runs no hooks.",
			"Remove that line.")
	}
}

// hooks inspects a hooks.json. An administrator's needs no trust.
func (in *inspection) hooks(f setup.File, managed bool) {
	doc, entries := f.Inspect(&in.Inspection, probeOf)
	for _, e := range entries {
		if e.Owner == setup.Foreign || !f.Selects(e.Matcher) {
			continue
		}
		if cause, remedy := refuses(doc); cause != "" {
			in.Add("unparsable-settings", f.Path, "Codex loads no hook from a file with "+cause+".", remedy)
			return
		}
		if e.Raw.Get("async").Bool() {
			in.Add("async-hook", f.Path, "The hook is async, so Codex does not wait for rtk's answer.",
				`Remove "async" from it. `+trustStep)
		}
		if !managed {
			in.trust(f, e, gjson.GetBytes(doc.Standard(), fmt.Sprintf("hooks.%s.%d.matcher", e.Event, e.Group)))
		}
	}
}

// refuses names what Codex does not accept in a file that is good JSON.
func refuses(doc *edit.JSON) (cause, remedy string) {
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

func (in *inspection) trust(f setup.File, e setup.Entry, matcher gjson.Result) {
	skipped := func(code, why string) {
		// A flag waives the trust, and another version may hash in another way.
		waived := firedSince(f.Path, in.user.path)
		in.Add(code, f.Path, "The hook "+why+", so Codex silently skips it.", trustStep).Warning = waived
	}
	switch decided := in.user.stateOf(f.Path, e); {
	case decided.Enabled != nil && !*decided.Enabled:
		in.Add("hook-disabled", in.user.path,
			"rtk's hook is turned off under [hooks.state].", "Start Codex, type /hooks and turn it on.")
	case decided.Hash == "":
		skipped("untrusted-hook", "is not trusted")
	case decided.Hash != fingerprint(e, matcher):
		skipped("modified-hook", "has been modified or moved since it was trusted")
	}
}

// firedSince reports a hook call after the last change to any of the files.
func firedSince(files ...string) (fired bool) {
	var latest time.Time
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && info.ModTime().After(latest) {
			latest = info.ModTime()
		}
	}
	const tail = 1 << 20
	meter.Events(latest, tail, func(e meter.Event) { fired = fired || e.Kind == meter.Offer && e.Agent == "codex" })
	return fired
}

// rules reports rules under which no command at all is wrapped.
func (in *inspection) rules(dirs rules.Dirs) {
	policy, err := rules.Load(dirs)
	if bad, ok := errors.AsType[*host.FileError](err); ok {
		cause := fmt.Sprintf("rtk cannot read Codex's permission rules, so it changes no command: %v.", bad.Err)
		in.Add("rules-unreadable", bad.File, cause,
			"Fix that file. It must be readable, with each rule written out in full.").Stage = hookcheck.Rewritten
	} else if rule, ok := policy.Match("rtk"); ok {
		const format = "rtk changes no command, since the %s rule for %q would apply to every one with rtk before it."
		cause := fmt.Sprintf(format, rule.Decision, rule)
		in.Add("blanket-rule", rule.File, cause, "Remove that rule.").Stage = hookcheck.Rewritten
	} else {
		return
	}
	for i := range in.Hooks {
		in.Hooks[i].Probe = nil // it would fail for this reason alone
	}
}

// version reports a Codex that was too old when it last ran.
func (in *inspection) version() {
	const oldestMinor = 131
	sessions := agent{}.History().Files
	if len(sessions) == 0 {
		return
	}
	var minor int
	version := transcript.Version(sessions[0])
	// A build from source calls itself 0.0.0.
	if _, err := fmt.Sscanf(version, "0.%d.", &minor); err == nil && minor > 0 && minor < oldestMinor {
		installed := host.ReceiptFor("codex", hooksFile(userDir(), "").Path)
		in.Add("agent-too-old", sessions[0].Path,
			fmt.Sprintf("The latest session is from Codex %s, and hooks can rewrite a command only from 0.%d.0 on.",
				version, oldestMinor),
			"Update Codex, and start a new session.").Warning = sessions[0].Modified.Before(installed.Time)
	}
}

func probeOf(e setup.Entry) host.Probe {
	return setup.ProbeAny([]string{"ls -la", "du -h", "go vet"}, func(line string) host.Probe {
		payload := `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"` + line + `"}}`
		return setup.Probe(e.Command, payload, " "+line)
	})
}

func (agent) FindRule(string, []string) (where, file string) {
	return "Look at the *.rules files in .codex/rules, in your home and in the project.", ""
}

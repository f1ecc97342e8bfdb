//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

func TestCodexDoctorNamesSilentFailures(t *testing.T) {
	replace := func(file, old, text string) func(*World) {
		return func(w *World) { w.Write(file, strings.Replace(w.Read(file), old, text, 1)) }
	}
	trusted := func(change func(*World)) func(*World) {
		return func(w *World) { change(w); trustCodexHooks(w) }
	}
	const rival = `{"matcher":"Bash","hooks":[{"type":"command","command":"~/rival"}]},`
	for _, c := range []struct {
		name, code string
		provoke    func(*World)
	}{
		{"untrusted", "untrusted-hook", func(w *World) { w.Write(codexConfig, "") }},
		{"modified", "modified-hook", replace(codexHooks, `"type"`, `"timeout": 5, "type"`)},
		{"modified and trusted again", "",
			trusted(replace(codexHooks, `"type"`, `"timeout": 5, "statusMessage": "<é>", "type"`))},
		{"moved down", "untrusted-hook", replace(codexHooks, `[`, `[`+rival)},
		{"hook turned off", "hook-disabled", replace(codexConfig, "trusted_hash", "enabled = false\ntrusted_hash")},
		{"feature turned off", "hooks-disabled", replace(codexConfig, "[", "[features]\nhooks = false\n[")},
		{"feature turned off in a project", "hooks-disabled", func(w *World) {
			w.Write(codexConfig, w.Read(codexConfig)+"[projects.'"+w.Project+"']\ntrust_level = 'trusted'\n")
			w.Write(".codex/config.toml", "features.hooks = false\n")
		}},
		{"managed hooks only", "managed-hooks-only",
			func(w *World) { w.Write("/etc/codex/requirements.toml", "allow_managed_hooks_only = true\n") }},
		{"comment", "unparsable-settings", replace(codexHooks, "{", "{ // mine\n")},
		{"trailing comma", "unparsable-settings", replace(codexHooks, `|| true"`, `|| true",`)},
		{"byte-order mark", "unparsable-settings", replace(codexHooks, "{", "\uFEFF{")},
		{"unknown key", "unparsable-settings", replace(codexHooks, "{", `{"version": 1,`)},
		{"wrong matcher", "wrong-matcher", trusted(replace(codexHooks, `"Bash"`, `"exec_command"`))},
		{"async", "async-hook", trusted(replace(codexHooks, `"type"`, `"async": true, "type"`))},
		{"moved binary", "binary-missing", moveBinary},
		{"competing hook", "competing-hook", trusted(func(w *World) {
			// The rewrite that arrives last wins.
			w.Write("~/rival", "#!/bin/sh\nsleep 0.5\necho '"+
				`{"hookSpecificOutput":{"hookEventName":"PreToolUse",`+
				`"permissionDecision":"allow","updatedInput":{"command":"git  status"}}}'`)
			replace(codexHooks, `[`, `[`+rival)(w)
		})},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := New(t)
			w.Write("notes.txt", "")
			installInCodex(w)
			c.provoke(w)
			shown := w.Codex(model.Shell("git status"), "-s", "danger-full-access").Results[0].Text
			if raw := strings.Contains(shown, `(use "git add <file>`); raw != (c.code != "") {
				t.Errorf("the model was shown\n%s", shown)
			}
			fault, out := diagnose(w, "--agent", "codex")
			if fault.Code != c.code || (out.Status == 0) != (c.code == "") {
				t.Errorf("want %q; rtk doctor exited %d:\n%s", c.code, out.Status, out.Stdout)
			}
			if m := w.Metrics(); (m.Missing == 1) != (c.code == "binary-missing") {
				t.Errorf("metrics: %+v", m)
			}
		})
	}
}

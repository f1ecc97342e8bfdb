//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

const hermesPlugin = "~/.hermes/plugins/rtk"

// doctorNames requires the doctor to name the fault, with a remedy, before any other.
func doctorNames(t *testing.T, h Hermes, code string) {
	t.Helper()
	fault, out := diagnose(h.World, "--agent", "hermes")
	if fault.Code != code || fault.Remedy == "" || out.Status != 1 {
		t.Errorf("want %q; rtk doctor exited %d:\n%s", code, out.Status, out.Stdout)
	}
}

func TestHermesDoctorNamesSilentFailures(t *testing.T) {
	plugins := func(yaml string) func(Hermes) {
		return func(h Hermes) { h.Write(hermesConfig, hermesSettings+"plugins: "+yaml+"\n") }
	}
	for _, c := range []struct {
		name, code string
		provoke    func(Hermes)
	}{
		{"not enabled", "not-enabled", plugins("{enabled: []}")},
		{"enabled is a string", "enabled-not-a-list", plugins("{enabled: rtk}")},
		{"disabled", "plugin-disabled", plugins("{enabled: [rtk], disabled: [rtk]}")},
		{"no manifest", "plugin-incomplete", func(h Hermes) { h.Sh("rm " + hermesPlugin + "/plugin.yaml") }},
		{"another profile", "wrong-profile", func(h Hermes) {
			h.Write("~/.hermes/profiles/work/config.yaml", hermesSettings)
			h.Write("~/.hermes/active_profile", "work\n")
		}},
		{"safe mode", "safe-mode", func(h Hermes) {
			if !strings.Contains(h.Read(h.tree+"/hermes_cli/plugins.py"), "HERMES_SAFE_MODE") {
				h.T.Skip("this version has no safe mode")
			}
			h.Env = append(h.Env, "HERMES_SAFE_MODE=1")
		}},
		{"the plugin raises", "callback-raised", func(h Hermes) {
			h.Write(hermesPlugin+"/__init__.py",
				h.Read(hermesPlugin+"/__init__.py")+"def transform(**_): raise ValueError('edited')\n")
		}},
		{"an earlier plugin answers", "competing-hook", func(h Hermes) {
			writePlugin(h, "a-rival",
				"def register(ctx): ctx.register_hook('transform_tool_result', lambda result, **_: result)\n")
			plugins("{enabled: [a-rival, rtk]}")(h)
		}},
		{"deleted binary", "binary-missing", func(h Hermes) { moveBinary(h.World) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			EachHermes(t, func(t *testing.T, h Hermes) {
				stockShelves(h)
				h.Rtk("init", "--agent", "hermes")
				c.provoke(h)
				showsListing(t, h.Chat(model.Shell("ls -la")).Results[0], false)
				doctorNames(t, h, c.code)
				if m := h.Metrics("--agent", "hermes"); (m.Missing == 1) != (c.code == "binary-missing") {
					t.Errorf("metrics: %+v", m)
				}
			})
		})
	}
}

func TestHermesDoctorNamesAMissedRestart(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		stockShelves(h)
		h.Write("~/install", "#!/bin/sh\nexec "+h.Binary+" init --agent hermes\n")
		showsListing(t, h.Chat(model.Shell("~/install && sleep 2", "ls -la", "ls -la")).Results[1], false)
		doctorNames(t, h, "not-restarted")
	})
}

func TestHermesWithRtkOffTheLoginPath(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		enableRewriting(h)
		h.Write("~/.profile", "export PATH="+systemPath+"\n")
		shows(t, h.Chat(model.Shell("ls -la")).Results[0], `"exit_code": 127`)
		doctorNames(t, h, "rtk-not-on-login-path")
	})
}

func TestHermesWithBothPluginsCompressesOnce(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		stockShelves(h)
		enableRewriting(h)
		h.Rtk("init", "--agent", "hermes")
		h.Write(hermesConfig, hermesSettings+"plugins: {enabled: [rtk-rewrite, rtk]}\n")
		showsListing(t, h.Chat(model.Shell("ls -la")).Results[0], true)
		// Each plugin offers the call, and `rtk rewrite` has no ID by which to tell that it is the same.
		if m := h.Metrics(); m.Attempted != 2 || m.Rewritten != 1 || m.Executed != 1 {
			t.Errorf("metrics: %+v", m)
		}
		if said := h.Exec(nil, h.Binary, "doctor", "--agent", "hermes").Stdout; !strings.Contains(said, "rtk-rewrite") {
			t.Errorf("rtk doctor does not name the conflict:\n%s", said)
		}
	})
}

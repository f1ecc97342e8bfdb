package openclaw

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/system/systemtest"
)

var everywhere = host.Setup{Global: true, Binary: "/opt/rtk"}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func carryOut(t *testing.T, planner func(host.Setup) (host.Plan, error)) host.Plan {
	t.Helper()
	systemtest.SkipOnWindows(t, "rtk installs nothing in OpenClaw there")
	plan, err := planner(everywhere)
	if err != nil {
		t.Fatal(err)
	}
	if warning, err := plan.Apply(); warning != nil || err != nil {
		t.Fatal(warning, err)
	}
	return plan
}

func faults() (codes []string) {
	for _, fault := range Host.Inspect(home()).Faults {
		if !fault.LastResort && fault.Code != "agent-exec" {
			codes = append(codes, fault.Code)
		}
	}
	return codes
}

func TestUninstallGivesTheSettingsBack(t *testing.T) {
	for _, before := range []string{
		"", // no file
		"{}\n",
		`{"plugins":{"allow":[],"entries":{}}}`,
		"\uFEFF// Jo's\r\n{\r\n  plugins: {\r\n    allow: ['slack'], // only this\r\n  },\r\n}\r\n",
		"{ $include: './more.json5' }",
	} {
		newHome(t)
		if before != "" {
			write(t, settingsPath(), before)
		}
		carryOut(t, Host.Install)
		if s, err := readSettings(); err != nil || !s.get(enabled).Bool() || faults() != nil {
			t.Errorf("%q became %q: %v, %v", before, s.before, err, faults())
		}
		if again := carryOut(t, Host.Install); len(again.Changes) > 0 {
			t.Errorf("%q: a second install changed %s", before, again.Changes[0].Path)
		}
		carryOut(t, Host.Uninstall)
		after, _ := os.ReadFile(settingsPath())
		if string(after) != before || host.Exists(filepath.Dir(plugin().Path())) {
			t.Errorf("%q came back as %q, or the plugin's folder stayed", before, after)
		}
	}
}

func TestUninstallLetsNoOtherPluginIn(t *testing.T) {
	newHome(t)
	write(t, settingsPath(), "{plugins: {allow: ['rtk']}}")
	carryOut(t, Host.Install)
	carryOut(t, Host.Uninstall)
	if s, _ := readSettings(); !s.allowListOmits("other") {
		t.Errorf("the settings became %s", s.before)
	}
}

func TestInstallRefusesWhatItCannotKeep(t *testing.T) {
	systemtest.SkipOnWindows(t, "rtk installs nothing in OpenClaw there")
	for _, c := range []struct{ file, text, want string }{
		{"openclaw.json", "{\nplugins: [", "openclaw.json: line 2"},
		{"openclaw.json", "{plugins: 'all'}", "must be an object"},
		{"extensions/rtk/package.json", `{"name":"mine"}`, "another plugin's"},
	} {
		newHome(t)
		write(t, filepath.Join(stateDir(), c.file), c.text)
		if _, err := Host.Install(everywhere); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", c.text, err)
		}
		if plan := carryOut(t, Host.Uninstall); len(plan.Changes) > 0 {
			t.Errorf("%s: uninstalling changed %s", c.text, plan.Changes[0].Path)
		}
	}
}

func TestInspectNamesTheSetting(t *testing.T) {
	const on = "entries: {rtk: {enabled: true}}"
	for text, want := range map[string]string{
		"{}":                                     "plugin-disabled",
		"{":                                      "settings-invalid",
		"{plugins: {enabled: false}}":            "plugin-disabled",
		"{plugins: {deny: ['RTK'], " + on + "}}": "plugin-disabled",
		"{plugins: {allow: ['slack'], " + on + "}}":                             "plugin-disabled",
		"{plugins: {allow: ['rtk'], entries: {rtk: {enabled: false}}}}":         "plugin-disabled",
		"{plugins: {" + on + "}, tools: {exec: {mode: 'allowlist'}}}":           "recall-may-be-denied",
		"{plugins: {" + on + "}, agents: {defaults: {sandbox: {mode: 'all'}}}}": "recall-out-of-reach",
	} {
		newHome(t)
		carryOut(t, Host.Install)
		write(t, settingsPath(), text)
		if got := faults(); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: %v", text, got)
		}
	}
}

func TestAgentExecIsNamedUntilThePluginFires(t *testing.T) {
	newHome(t)
	carryOut(t, Host.Install)
	named := func() bool { return strings.Contains(host.JSON(Host.Inspect(home()).Faults), "agent exec") }
	before := named()
	answer("true", "(no output)", 0)
	if !before || named() {
		t.Errorf("before a call: %v; after it: %v", before, named())
	}
}

func TestUpstreamsPluginStays(t *testing.T) {
	newHome(t)
	write(t, upstreamPlugin(), `execFileSync("rtk", ["rewrite", command])`)
	if in := Host.Inspect(home()); !in.ViaRewrite || faults() != nil {
		t.Errorf("alone: %+v", in)
	}
	plan := carryOut(t, Host.Install)
	s, _ := readSettings()
	if !s.loadsUpstream() || !strings.Contains(strings.Join(plan.Next, " "), disableUpstream) {
		t.Errorf("%s\n%q", s.before, plan.Next)
	}
	if got := faults(); !slices.Equal(got, []string{"upstream-hook"}) {
		t.Errorf("beside rtk's: %v", got)
	}
}

func TestVariablesMoveTheFolder(t *testing.T) {
	newHome(t)
	usual := home()
	for _, c := range []struct{ variable, value, want string }{
		{"OPENCLAW_HOME", "~/a", "a/.openclaw/openclaw.json"},
		{"OPENCLAW_STATE_DIR", " ~/b ", "a/b/openclaw.json"},
		{"OPENCLAW_CONFIG_PATH", filepath.Join(usual, "c.json"), "c.json"},
	} {
		t.Setenv(c.variable, c.value)
		if got := settingsPath(); got != filepath.Join(usual, c.want) {
			t.Errorf("with %s: %s", c.variable, got)
		}
	}
}

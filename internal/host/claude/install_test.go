package claude

import (
	"os"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/system"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestAWindowsPathInTheHooks(t *testing.T) {
	const binary, inGitBash = `C:\Users\Jo $Ray\new tools\rtk.exe`, `'C:/Users/Jo $Ray/new tools/rtk.exe'`
	systemtest.Select(t, system.Windows)
	systemtest.Home(t)
	t.Setenv("CLAUDE_CONFIG_DIR", t.TempDir())
	carryOut := func(planner func(host.Setup) (host.Plan, error), binary string) (changes int) {
		t.Helper()
		plan, err := planner(host.Setup{Global: true, Binary: binary})
		if err == nil {
			_, err = plan.Apply()
		}
		if err != nil {
			t.Fatal(err)
		}
		return len(plan.Changes)
	}
	carryOut(Host.Install, `D:\old\rtk.exe`)
	carryOut(Host.Install, binary)

	const line = "echo ''# >/dev/null; " + inGitBash + " hook claude --installed 2>/dev/null || true"
	file := target(host.Setup{Global: true}).Path
	settings, _ := os.ReadFile(file)
	for key, want := range map[string]string{
		"hooks.PostToolUse.#":                 "2",
		"hooks.PostToolUse.0.hooks.0.command": line,
		"hooks.PostToolUse.1.hooks.0.command": binary,
		"hooks.PreToolUse.#.matcher":          `["Bash"]`,
		"permissions.allow|@ugly":             `["Bash(set -o pipefail)","Bash(` + inGitBash + ` pipe:*)"]`,
	} {
		if got := gjson.GetBytes(settings, key).String(); got != want {
			t.Errorf("%s is %s, want %s", key, got, want)
		}
	}
	if carryOut(Host.Install, binary) != 0 {
		t.Error("installing again changes the file")
	}
	carryOut(Host.Uninstall, binary)
	if host.Exists(file) {
		t.Error("the uninstall left the file")
	}
}

//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"testing"

	"github.com/rtk/rtk/e2e/model"
	"github.com/rtk/rtk/internal/system"
)

// Claude Code itself runs on Linux here. Only the hooks are those that rtk writes on Windows.
func TestClaudeIsNeverBlockedByTheHooksForWindows(t *testing.T) {
	const folder = "services/billing/internal/"
	w := NewNamed(t, "Jo's home")
	w.Env = append(w.Env, system.TestVariable+"=windows", "USERPROFILE="+w.Home, "LOCALAPPDATA="+w.Home+"/Local")
	for i := range 8 {
		w.Write(fmt.Sprintf("%sinvoice%d.go", folder, i), "")
	}
	w.Rtk("init", "-g", "--agent", "claude")
	steps := []model.Step{model.Run("git status"), useTool("Glob", object{"pattern": "**/*.go"})}
	run := func() []model.Result { return w.Claude(steps, "--tools", "Bash,Glob").Results }

	results := run()
	showsWithout(t, results[0], "git add", "services/")
	showsWithout(t, results[1], folder+"invoice3.go", folder, "invoice3.go")

	isUnchanged := func(results []model.Result) {
		t.Helper()
		shows(t, results[0], "git add")
		shows(t, results[1], folder+"invoice3.go")
		if results[0].IsError || results[1].IsError {
			t.Errorf("a call was blocked: %+v", results)
		}
	}
	w.check(os.Rename(w.Binary, w.Binary+".gone"))
	isUnchanged(run())
	w.check(os.WriteFile(w.Binary, []byte("#!/bin/sh\necho 'fatal error: out of memory' >&2\nexit 2\n"), 0o755))
	isUnchanged(run())

	w.check(os.Rename(w.Binary+".gone", w.Binary))
	if m := w.Metrics(); m.Missing != 2 {
		t.Errorf("metrics: %+v", m)
	}
}

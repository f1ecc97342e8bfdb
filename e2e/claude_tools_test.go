//go:build e2e && linux

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

func TestClaudeFoldsItsOwnSearches(t *testing.T) {
	const folder = "services/billing/internal/"
	w := New(t)
	for i := range 8 {
		source := fmt.Sprintf("func f() {\n\t\tcharge(%d,  1)\n\tcharge(%d, 2)\n}\n", i, i)
		w.Write(fmt.Sprintf("%sinvoice%d.go", folder, i), source)
	}
	w.Rtk("init", "-g", "--agent", "claude")
	file := w.Path(folder + "invoice3.go")
	editFirstHit := func(earlier []model.Result) model.Call {
		_, hits, _ := strings.Cut(earlier[0].Text, folder+"invoice3.go\n2:")
		hit, _, _ := strings.Cut(hits, "\n")
		return model.Call{Tool: "Edit", Input: object{"file_path": file, "old_string": hit, "new_string": "\trefund()"}}
	}
	results := w.Claude([]model.Step{
		useTool("Grep", object{"pattern": "charge", "output_mode": "content"}),
		useTool("Grep", object{"pattern": "charge"}),
		useTool("Grep", object{"pattern": "charge", "output_mode": "count"}),
		useTool("Glob", object{"pattern": "**/*.go"}),
		useTool("Read", object{"file_path": file}),
		editFirstHit,
	}, "--permission-mode", "acceptEdits", "--tools", "Bash,Grep,Glob,Read,Edit").Results

	shows(t, results[0], folder+"invoice3.go\n2:\t\tcharge(3,  1)\n3:\tcharge(3, 2)\n")
	showsWithout(t, results[1], folder+"invoice3.go", "Found 8 files", folder, "invoice3.go")
	showsWithout(t, results[2], folder+"invoice3.go", "16 total", folder, "invoice3.go:2")
	showsWithout(t, results[3], folder+"invoice3.go", folder, "invoice3.go")
	if got := w.Read(folder + "invoice3.go"); got != "func f() {\n\trefund()\n\tcharge(3, 2)\n}\n" {
		t.Errorf("the edit answered %q, and left %q", results[5].Text, got)
	}
	if m := w.Metrics(); m.Attempted != 4 || m.Rewritten != 4 || m.TokensAfter >= m.TokensBefore {
		t.Errorf("metrics: %+v", m)
	}
	funnel := jsonOf(w, "doctor", "--agent", "claude", "--json").Get("agents.0.funnel")
	if funnel.Get("tools_folded").Int() != 4 || funnel.Get("hook_calls").Int() != 0 {
		t.Errorf("doctor: %s", funnel)
	}
	if found := jsonOf(w, "discover", "--json"); found.Get("already_rtk").Int() != 4 {
		t.Errorf("discover: %s", found)
	}
}

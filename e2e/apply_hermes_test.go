//go:build e2e && linux

package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
)

// offeredTools returns the names of the tools in a run's first request.
func offeredTools(run Run) (names []string) {
	for _, request := range run.Requests {
		if request.Main {
			for _, name := range gjson.GetBytes(request.Body, "tools.#.function.name").Array() {
				names = append(names, name.Str)
			}
			break
		}
	}
	return names
}

func TestHermesApply(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		h.Sh("cp -R " + h.tree + "/skills ~/.hermes/skills") // as in a fresh install
		h.Write("notes.txt", "The shop opens at nine.\n")
		h.Rtk("init", "--agent", "hermes")
		steps := []model.Step{model.Run("ls -la"), useTool("read_file", object{"path": "notes.txt"})}
		before := h.Chat(steps)
		settings := func() string {
			return h.Sh("cd ~/.hermes && cat config.yaml SOUL.md && find plugins -name deferred.json")
		}
		original := settings()

		h.Rtk("budget", "--agent", "hermes", "--apply", "--yes", "--min-conversations", "1")
		after := h.Chat(steps)
		shows(t, after.Results[1], "opens at nine")
		was, is := firstMain(before), firstMain(after)
		t.Logf("the first request went from %d to %d tokens", was, is)
		if 100*is > 60*was {
			t.Error("that is not 40% smaller")
		}
		tools := offeredTools(after)
		for _, name := range strings.Fields("terminal process read_file write_file patch clarify rtk_recall") {
			if !slices.Contains(tools, name) {
				t.Errorf("%s is gone from %v", name, tools)
			}
		}
		if slices.Contains(tools, "rtk_tools") == strings.Contains(h.tree, "0.15") {
			t.Errorf("only 0.19 defers, but the tools are %v", tools)
		}
		report := budgetOf(h.World, "hermes").Get("set_aside")
		near(t, "predicted", report.Get("predicted").Int(), was-is, 0.1)
		near(t, "before", report.Get("before.tokens").Int(), was, 0.02)
		near(t, "after", report.Get("after.tokens").Int(), is, 0.02)

		h.Rtk("budget", "--agent", "hermes", "--undo")
		if now := settings(); now != original {
			t.Errorf("the settings were\n%s\nand are\n%s", original, now)
		}
	})
}

//go:build e2e && linux

package e2e

import (
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

const kiloSettings = "~/.config/kilo/kilo.json"

func TestKiloPlugin(t *testing.T) {
	w := NewNamed(t, "Jo's home")
	checkPluginAndRules(w, "kilo", func(steps []model.Step) Run { return w.Kilo(steps) })
}

func TestKilosOwnTools(t *testing.T) {
	w := searchWorld(t, "kilo")
	server := object{"type": "local", "command": []string{"node", w.Path("~/rows.js")}}
	w.Write(kiloSettings, asJSON(object{"mcp": object{"db": server}, "permission": "allow"}))
	run := w.Kilo([]model.Step{
		useTool("grep", object{"pattern": "lookup"}),
		useTool("glob", object{"pattern": "**/*.html"}),
		useTool("db_rows", object{}),
		useTool("read", object{"filePath": w.Path(pricesFile)}),
		useTool("grep", object{"pattern": "lookup(7)", "literal": true, "context": 5}),
		useTool("grep", object{"pattern": "lookup", "limit": 15}),
		editSeventhHit("", func(old, replacement string) object {
			return object{"filePath": w.Path(pricesFile), "oldString": old, "newString": replacement}
		}),
	})
	checkSearch(w, "kilo", run, 5, Metrics{Attempted: 5, Rewritten: 4})
	showsWithout(t, run.Results[1], "pages/page7.html", "page7.html")
	shows(t, run.Results[2], rowsJSON)
	shows(t, run.Results[3], "7: "+pricedLine+"\n")
	shows(t, run.Results[4], "[match] Line 7: "+pricedLine+"\n", "[context] Line 8: ")
	shows(t, run.Results[5], "\n7:"+pricedLine+"\n", "\n15 matches limit reached.")
}

// Kilo sets OpenCode's variable in its shell, and here it also loads OpenCode's plugin.
func TestKiloBesideOpenCode(t *testing.T) {
	w := searchWorld(t, "kilo")
	w.Rtk("init", "-g", "--agent", "opencode")
	w.Write(kiloSettings, `{"permission":"allow"}`)
	w.Env = append(w.Env, "KILO_CONFIG_DIR="+w.Path("~/.config/opencode"))
	steps := model.Shell("ls -la src/checkout/pages", "rtk ls -la src/checkout/pages")

	for _, result := range append(w.Kilo(steps).Results, w.OpenCode(steps).Results...) {
		showsWithout(t, result, "-rw-r--r--", "page7.html")
	}
	for _, agent := range []string{"kilo", "opencode"} {
		if m := w.Metrics("--agent", agent); m.Attempted != 2 || m.Rewritten != 1 || m.Executed != 1 {
			t.Errorf("%s: %+v", agent, m)
		}
	}
}

func TestKiloCutsNothingWhereItDeniesRecall(t *testing.T) {
	w := searchWorld(t, "kilo")
	w.Write(kiloSettings, `{"permission":"allow"}`)
	w.Sh("seq -f 'price %g' 1001 3500 >prices.txt")
	run := w.Kilo(model.Shell("grep -rn price prices.txt", "rtk recall abcdef"), "--agent", "ask")
	showsWithout(t, run.Results[0], "rtk recall", "price 3500")
	shows(t, run.Results[1], "rule")
}

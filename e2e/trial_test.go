//go:build e2e && linux

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
)

// The draw is really random, so a test plays sessions until each group has leastCalls,
// which is just more than a verdict needs. One session is nearly always enough.
const (
	leastCalls = 11
	trialShare = "RTK_TRIAL=0.6"
)

// changeFolders changes the file of that name in each of the folders part0, part1 and so on.
func changeFolders(w *World, folders int, name string, lines int) {
	write := func(version int) {
		for folder := range folders {
			var text strings.Builder
			for line := range lines {
				fmt.Fprintf(&text, "example.com/shop/item%d v%d.%d.0\n", line, version, folder)
			}
			w.Write(fmt.Sprintf("part%d/%s", folder, name), text.String())
		}
	}
	write(1)
	w.Sh("git add . && git commit -qm 'Open the shop'")
	write(2)
}

// isWholeDiff goes by a line of git's header that rtk drops.
func isWholeDiff(r model.Result) bool { return strings.Contains(r.Text, "+++ b/part") }

// nextDiff asks for the diff of one folder after another. With insist, it moves on only once it has seen one whole.
func nextDiff(insist bool) model.Step {
	return func(earlier []model.Result) model.Call {
		folder := 0
		for _, r := range earlier {
			if !insist || isWholeDiff(r) {
				folder++
			}
		}
		return model.Call{Command: fmt.Sprintf("git diff part%d", folder)}
	}
}

// countFirstAsks counts the two groups as the model saw them, without the repeats.
func countFirstAsks(results []model.Result) (served, untouched int) {
	asked := map[string]bool{}
	for _, r := range results {
		switch {
		case asked[r.Call.Command]:
		case isWholeDiff(r):
			untouched++
		default:
			served++
		}
		asked[r.Call.Command] = true
	}
	return served, untouched
}

// runTrial plays sessions of so many calls. It holds the report against what the model saw, and returns it.
func runTrial(w *World, play func([]model.Step) Run, step model.Step, calls int) gjson.Result {
	w.T.Helper()
	steps := make([]model.Step, calls)
	for i := range steps {
		steps[i] = step
	}
	w.Env = append(w.Env, trialShare)
	var drawn, served, untouched int
	for min(served, untouched) < leastCalls {
		if drawn >= 4*calls {
			w.T.Fatalf("of %d calls, %d were served and %d untouched", drawn, served, untouched)
		}
		moreServed, moreUntouched := countFirstAsks(play(steps).Results)
		drawn, served, untouched = drawn+calls, served+moreServed, untouched+moreUntouched
	}
	w.T.Log(w.Rtk("gain", "--trial"))
	report := jsonOf(w, "gain", "--trial")
	reports(w.T, report, object{
		"drawn": drawn, "not_in_history": 0, "overall.served.calls": served, "overall.untouched.calls": untouched,
	})
	if verdict := w.Metrics().Verdict; verdict != "working" {
		w.T.Errorf("verdict %q", verdict)
	}
	if fault, out := diagnose(w); fault.Code != "" || out.Status != 0 {
		w.T.Errorf("rtk doctor: %+v", out)
	}
	return report
}

func reports(t *testing.T, report gjson.Result, want object) {
	t.Helper()
	for key, value := range want {
		if got := report.Get(key).String(); got != fmt.Sprint(value) {
			t.Errorf("%s is %q, want %v", key, got, value)
		}
	}
}

func findsOutRepeater(w *World, play func([]model.Step) Run) {
	const calls = 60
	changeFolders(w, calls, "items.txt", 3)
	report := runTrial(w, play, nextDiff(true), calls)
	reports(w.T, report, object{
		"overall.verdict": "costs", "overall.effect": true,
		"by_compressor.0.compressor": "diff", "by_compressor.0.verdict": "costs",
		"setting": `disabled_compressors = ["diff"]`,
	})

	w.Write("~/.config/rtk/config.toml", report.Get("setting").Str)
	w.Env = append(w.Env, "RTK_TRIAL=0")
	if shown := w.Rtk("git", "diff", "part0"); shown != w.Sh("git diff part0") {
		w.T.Errorf("the setting did not turn diff off:\n%s", shown)
	}
}

func tellsThatRTKHelps(w *World, play func([]model.Step) Run) {
	const calls = 40
	changeFolders(w, calls, "go.sum", 50) // rtk cuts the diff of a lock file
	report := runTrial(w, play, nextDiff(false), calls)
	reports(w.T, report, object{"overall.verdict": "helps", "overall.effect": false, "setting": ""})
}

var trialModels = map[string]func(*World, func([]model.Step) Run){
	"repeats": findsOutRepeater, "never repeats": tellsThatRTKHelps,
}

func TestTrialInClaude(t *testing.T) {
	for name, test := range trialModels {
		t.Run(name, func(t *testing.T) {
			w := New(t)
			w.Rtk("init", "-g", "--agent", "claude")
			test(w, func(steps []model.Step) Run { return w.Claude(steps) })
		})
	}
}

func TestTrialInHermes(t *testing.T) {
	for name, test := range trialModels {
		t.Run(name, func(t *testing.T) {
			EachHermes(t, func(_ *testing.T, h Hermes) {
				h.Write(hermesConfig, hermesSettings+"agent: {max_turns: 200}\n")
				h.Rtk("init", "-g", "--agent", "hermes")
				test(h.World, h.Chat)
			})
		})
	}
}

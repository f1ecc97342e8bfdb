//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
)

type object = map[string]any

func asJSON(value any) string {
	data, _ := json.Marshal(value) // only maps, lists and strings
	return string(data)
}

func useTool(name string, input object) model.Step {
	return model.Do(model.Call{Tool: name, Input: input})
}

// shows requires the model to have been shown every fact.
func shows(t *testing.T, result model.Result, facts ...string) {
	t.Helper()
	for _, fact := range facts {
		if !strings.Contains(result.Text, fact) {
			t.Errorf("%s: the model was not shown %q in\n%.3000s", result.Call.Command, fact, result.Text)
		}
	}
}

// showsWithout is shows, and forbids the text absent.
func showsWithout(t *testing.T, result model.Result, absent string, facts ...string) {
	t.Helper()
	shows(t, result, facts...)
	if strings.Contains(result.Text, absent) {
		t.Errorf("%s: %q in\n%.2000s", result.Call.Command, absent, result.Text)
	}
}

// near requires got to differ from want by at most that share of want.
func near(t *testing.T, what string, got, want int64, tolerance float64) {
	t.Helper()
	off := float64(got-want) / float64(want)
	t.Logf("%-22s %9d of %9d  %+.2f%%", what, got, want, 100*off)
	if want == 0 || math.Abs(off) > tolerance {
		t.Errorf("%s is not within %.0f%%", what, 100*tolerance)
	}
}

// jsonOf runs one of rtk's reports.
func jsonOf(w *World, args ...string) gjson.Result {
	w.T.Helper()
	return gjson.Parse(w.Rtk(append(args, "--json")...))
}

// diagnose runs the doctor, and returns the first fault that it finds, if any.
func diagnose(w *World, args ...string) (fault struct{ Code, Cause, File, Remedy string }, out Output) {
	w.T.Helper()
	out = w.Exec(nil, w.Binary, append([]string{"doctor", "--json"}, args...)...)
	if len(gjson.Get(out.Stdout, "agents").Array()) != 1 {
		w.T.Fatalf("rtk doctor: %+v", out)
	}
	if first := gjson.Get(out.Stdout, "agents.0.faults.0"); first.Exists() {
		w.check(json.Unmarshal([]byte(first.Raw), &fault))
	}
	return fault, out
}

// moveBinary puts rtk where no hook looks for it.
func moveBinary(w *World) {
	w.check(os.Rename(w.Binary, w.Path("~/rtk")))
	w.Binary = w.Path("~/rtk")
}

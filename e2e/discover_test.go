//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

// predicts plays a conversation without rtk and then with it, and holds what
// discover said of the first against what the meter and the model saw of the second.
func predicts(w *World, agent string, play func([]model.Step) Run) {
	t := w.T
	w.Sample()
	w.Sh(`mkdir -p src/cart src/stock
		for i in $(seq 40); do
			seq -f "the price of item $i.%g" 3 | tee src/cart/c$i.txt >src/stock/s$i.txt
		done`)
	steps := model.Shell(
		"ls -la", "git status", "go test -v ./...", "go test -v -run Item ./...", "cat shop_test.go",
		"git log", "git diff",
		"grep -rn price src", "find src -name '*.txt'", "ls -la src/cart | head -30", "ls -la . absent",
		"git status && ls -la src/stock",
	)
	discover := func() (d struct {
		Calls    int   `json:"total_commands"`
		Already  int   `json:"already_rtk"`
		Saved    int64 `json:"tokens_saved"`
		Overhead int64 `json:"tokens_overhead"`
	}) {
		w.check(json.Unmarshal([]byte(w.Rtk("discover", "--json")), &d))
		return d
	}
	without := play(steps)
	predicted := discover()
	t.Log(w.Rtk("discover"))
	w.Rtk("init", "-g", "--agent", agent)
	if agent == "codex" {
		trustCodexHooks(w)
	}
	with := play(steps)

	metered := jsonOf(w, "metrics")
	saved := metered.Get("tokens_saved").Int()
	if saved < 1000 || predicted.Overhead != metered.Get("tokens_overhead").Int() {
		t.Errorf("predicted %+v, but the meter has %s", predicted, metered)
	}
	near(t, "predicted of metered", predicted.Saved, saved, 0.05)
	near(t, "predicted of sent", predicted.Saved, lastMainRequest(without)-lastMainRequest(with), 0.05)
	if both := discover(); predicted.Calls != len(steps) || predicted.Already != 0 ||
		both.Calls != 2*len(steps) || both.Already != len(steps) || both.Saved != predicted.Saved {
		t.Errorf("before the install: %+v\nafter a conversation with rtk: %+v", predicted, both)
	}
}

func lastMainRequest(run Run) (tokens int64) {
	for _, r := range run.Requests {
		if r.Main {
			tokens = r.Tokens
		}
	}
	return tokens
}

func TestDiscoverPredictsClaude(t *testing.T) {
	w := New(t)
	predicts(w, "claude", func(steps []model.Step) Run { return claudeBypassing(w, steps) })
}

func TestDiscoverPredictsCodex(t *testing.T) {
	w := New(t)
	predicts(w, "codex", func(steps []model.Step) Run { return w.Codex(steps, "-s", "workspace-write") })
}

func TestDiscoverPredictsHermes(t *testing.T) {
	EachHermes(t, func(_ *testing.T, h Hermes) {
		h.Write(hermesConfig, hermesSettings+noReview)
		predicts(h.World, "hermes", h.Chat)
	})
}

// Claude Code shows a preview of a large success, and keeps the rest in a file.
func TestDiscoverReadsClaudesLargeOutput(t *testing.T) {
	w := New(t)
	w.Sh(`seq -f 'the price of item %g is still unknown' 3000 >prices`)
	steps := model.Shell("grep -rn price prices")
	w.Claude(steps)
	predicted := jsonOf(w, "discover").Get("tokens_saved").Int()
	w.Rtk("init", "-g", "--agent", "claude")
	w.Claude(steps)
	m := w.Metrics()
	near(t, "the tokens added", -predicted, int64(m.TokensAfter-m.TokensBefore), 0.05)
	if predicted >= 0 {
		t.Errorf("predicted a saving of %d", predicted)
	}
}

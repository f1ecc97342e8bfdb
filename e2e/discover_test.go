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
	w.Sh(`mkdir -p src/cart src/stock && for i in $(seq 40); do seq -f "the price of item $i.%g" 3 | tee src/cart/c$i.txt >src/stock/s$i.txt; done`)
	steps := model.Shell(
		"ls -la", "git status", "go test -v ./...", "go test -v -run Item ./...", "cat shop_test.go", "git log", "git diff",
		"grep -rn price src", "find src -name '*.txt'", "ls -la src/cart | head -30", "ls -la . absent", "git status && ls -la src/stock",
	)
	discover := func() (d struct {
		Calls    int `json:"total_commands"`
		Already  int `json:"already_rtk"`
		Saved    int `json:"tokens_saved"`
		Overhead int `json:"tokens_overhead"`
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

	var m struct {
		Saved    int `json:"tokens_saved"`
		Overhead int `json:"tokens_overhead"`
	}
	w.check(json.Unmarshal([]byte(w.Rtk("metrics", "--json")), &m))
	sent := int(lastMainRequest(without) - lastMainRequest(with))
	t.Logf("predicted %d, metered %d, and the last request shrank by %d", predicted.Saved, m.Saved, sent)
	if off := predicted.Saved - m.Saved; m.Saved < 1000 || 20*max(off, -off) > m.Saved || predicted.Overhead != m.Overhead {
		t.Errorf("predicted %+v, but the meter has %+v", predicted, m)
	}
	if off := predicted.Saved - sent; 20*max(off, -off) > sent {
		t.Errorf("predicted %d, but the last request shrank by %d", predicted.Saved, sent)
	}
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
	predicts(w, "claude", func(steps []model.Step) Run { return w.Claude(steps, "--permission-mode", "bypassPermissions") })
}

func TestDiscoverPredictsCodex(t *testing.T) {
	w := New(t)
	predicts(w, "codex", func(steps []model.Step) Run { return w.Codex(steps, "-s", "workspace-write") })
}

func TestDiscoverPredictsHermes(t *testing.T) {
	EachHermes(t, func(_ *testing.T, h Hermes) {
		predicts(h.World, "hermes", func(steps []model.Step) Run { return h.Chat(steps) })
	})
}

// Claude Code shows a preview of a large success, and keeps the rest in a file.
func TestDiscoverReadsClaudesLargeOutput(t *testing.T) {
	w := New(t)
	w.Sh(`seq -f 'the price of item %g is still unknown' 3000 >prices`)
	steps := model.Shell("grep -rn price prices")
	w.Claude(steps)
	var d struct {
		Saved int `json:"tokens_saved"`
	}
	w.check(json.Unmarshal([]byte(w.Rtk("discover", "--json")), &d))
	w.Rtk("init", "-g", "--agent", "claude")
	w.Claude(steps)
	m := w.Metrics()
	if added := m.TokensAfter - m.TokensBefore; added <= 0 || 20*max(added+d.Saved, -added-d.Saved) > added {
		t.Errorf("predicted a saving of %d, but the meter has %+v", d.Saved, m)
	}
}

//go:build e2e && linux

package e2e

import (
	"net"
	"os"
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

func TestMain(m *testing.M) { os.Exit(Main(m)) }

func TestHarnessIsolates(t *testing.T) {
	if os.Getuid() != uid {
		t.Errorf("uid = %d", os.Getuid())
	}
	if entries, err := os.ReadDir("/root"); err != nil || len(entries) > 0 {
		t.Errorf("/root is not empty: %v, %v", entries, err)
	}
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			t.Errorf("%s is up", i.Name)
		}
	}
}

func TestHarnessDrivesAgents(t *testing.T) {
	steps := append(model.Shell("echo $((6*7))apples"), func(earlier []model.Result) model.Call {
		_, rest, _ := strings.Cut(earlier[0].Text, "42")
		return model.Call{Command: "echo ripe " + strings.TrimSpace(rest)}
	})
	for name, launch := range map[string]func(*World) Run{
		"claude":          func(w *World) Run { return w.Claude(steps, "--permission-mode", "bypassPermissions") },
		"codex":           func(w *World) Run { return w.Codex(steps, "-s", "workspace-write") },
		"codex code mode": func(w *World) Run { return w.CodexCodeMode(steps, "-s", "workspace-write") },
	} {
		t.Run(name, func(t *testing.T) {
			run := launch(New(t))
			if !strings.Contains(run.Results[1].Text, "ripe apples") {
				t.Errorf("the model was shown %+v", run.Results)
			}
			first, last := run.Requests[0].Tokens, run.Requests[len(run.Requests)-1].Tokens
			if first < 1000 || last <= first {
				t.Errorf("usage went from %d to %d tokens", first, last)
			}
		})
	}
}

func TestHarnessDrivesHermes(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		run := h.Chat([]model.Step{
			model.Do(model.Call{Command: "echo $((6*7))apples", With: []model.Call{{Command: "echo $((6*8))pears"}}}),
			Delegate(model.Shell("echo $((6*9))plums")),
		})
		shows(t, run.Results[0], "42apples")
		shows(t, run.Results[0].With[0], "48pears")
		shows(t, run.Subagents[0][0], "54plums")
		if first := run.Requests[0].Tokens; first < 1000 {
			t.Errorf("the first request had %d tokens", first)
		}
	})
}

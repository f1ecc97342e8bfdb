package codex

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/history"
)

func TestCodexReplaysOnlyWhatItWouldWrap(t *testing.T) {
	t.Setenv("CODEX_HOME", t.TempDir())
	for line, want := range map[string]bool{
		"git status": true, "go test ./... | tail -5": true, "ls -la | sort": false, "./deploy": false,
	} {
		if got := (agent{}).Replay(history.Call{Command: line}).Job.Commands != nil; got != want {
			t.Errorf("%s: replayed is %v", line, got)
		}
	}
	c := agent{}.Replay(history.Call{Command: "git status; ./deploy"}).Job.Commands
	if len(c) != 2 || c[0].Read || !c[1].Read {
		t.Errorf("the unwrapped half of a chain is not protected: %+v", c)
	}
	if limit := (agent{}).Replay(history.Call{Command: "ls", MaxTokens: 1000}).Job.Reader.Limit; limit != 3800 {
		t.Errorf("the model's own limit gives %d characters", limit)
	}
	if (agent{}).Replay(history.Call{Command: "ls", Output: strings.Repeat("x", 64<<10)}).Output != nil {
		t.Error("an output that Codex cut was taken for whole")
	}
}

package host

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/history"
)

func TestCodexReplaysOnlyWhatItWouldWrap(t *testing.T) {
	t.Setenv("CODEX_HOME", t.TempDir())
	for line, want := range map[string]bool{"git status": true, "go test ./... | tail -5": true, "ls -la | sort": false, "./deploy": false} {
		if got := (codex{}).Replay(history.Call{Command: line}).Job.Commands != nil; got != want {
			t.Errorf("%s: replayed is %v", line, got)
		}
	}
	if c := (codex{}).Replay(history.Call{Command: "git status; ./deploy"}).Job.Commands; len(c) != 2 || c[0].Read || !c[1].Read {
		t.Errorf("the unwrapped half of a chain is not protected: %+v", c)
	}
	if limit := (codex{}).Replay(history.Call{Command: "ls", MaxTokens: 1000}).Job.Event.Limit; limit != 3800 {
		t.Errorf("the model's own limit gives %d characters", limit)
	}
	if (codex{}).Replay(history.Call{Command: "ls", Output: strings.Repeat("x", 64<<10)}).Output != nil {
		t.Error("an output that Codex cut was taken for whole")
	}
}

func TestClaudeReplaysOnlyItsOwnFiles(t *testing.T) {
	own := t.TempDir()
	t.Setenv("CLAUDE_CONFIG_DIR", own)
	for dir, want := range map[string]bool{own: true, t.TempDir(): false} {
		path := filepath.Join(dir, "output.txt")
		if err := os.WriteFile(path, []byte("all of it"), 0o600); err != nil {
			t.Fatal(err)
		}
		r := claude{}.Replay(history.Call{Command: "ls", Output: "<persisted-output>\nOutput too large (45KB). Full output saved to: " + path + "\n"})
		file, opened := r.Output.(io.Closer)
		if opened {
			file.Close()
		}
		if opened != want || !want && r.Output != nil {
			t.Errorf("%s: opened is %v", path, opened)
		}
	}
}

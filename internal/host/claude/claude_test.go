package claude

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/rtk/rtk/internal/history"
)

func TestClaudeReplaysOnlyItsOwnFiles(t *testing.T) {
	own := t.TempDir()
	t.Setenv("CLAUDE_CONFIG_DIR", own)
	for dir, want := range map[string]bool{own: true, t.TempDir(): false} {
		path := filepath.Join(dir, "output.txt")
		if err := os.WriteFile(path, []byte("all of it"), 0o600); err != nil {
			t.Fatal(err)
		}
		preview := "<persisted-output>\nOutput too large (45KB). Full output saved to: " + path + "\n"
		r := agent{}.Replay(history.Call{Command: "ls", Output: preview})
		file, opened := r.Output.(io.Closer)
		if opened {
			file.Close()
		}
		if opened != want || !want && r.Output != nil {
			t.Errorf("%s: opened is %v", path, opened)
		}
	}
}

package codex

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host/codex/rules"
	"github.com/rtk/rtk/internal/host/codex/transcript"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestCodexReplaysOnlyWhatItWouldWrap(t *testing.T) {
	t.Setenv("CODEX_HOME", t.TempDir())
	for line, want := range map[string]bool{
		"git status": true, "go test ./... | tail -5": true, "ls -la | sort": true,
		"ls -la | wc -l": false, "./deploy": false,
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

// inHome makes a home with these files the working directory. "~" in a file stands for its path.
func inHome(t *testing.T, files map[string]string) (home string) {
	t.Helper()
	home, _ = filepath.EvalSymlinks(t.TempDir())
	t.Chdir(home)
	systemtest.SetHome(t, home)
	t.Setenv("CODEX_HOME", "")
	for name, text := range files {
		text = strings.ReplaceAll(text, "~", home)
		err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	return home
}

func TestLimitComesFromTheNearestTrustedFile(t *testing.T) {
	systemtest.SkipOnWindows(t, "rtk does not serve Codex")
	const limit = "tool_output_token_limit = "
	home := inHome(t, map[string]string{
		".codex/config.toml":          limit + "1000\n[projects.'~/shop']\ntrust_level = 'trusted'",
		"shop/.git/HEAD":              "",
		"shop/.codex/config.toml":     limit + "2000",
		"shop/web/.codex/config.toml": limit + "3000",
		"tree/.git":                   "gitdir: ~/shop/.git/worktrees/tree\n",
		"tree/.codex/config.toml":     limit + "4000",
		"foreign/.codex/config.toml":  limit + "5000",
	})
	for dir, want := range map[string]int{
		"": 1000, "shop/docs": 2000, "shop/web/src": 3000, "tree/docs": 4000, "foreign": 1000,
	} {
		if got := shownTokens(transcript.Turn{}, configuredTokens(filepath.Join(home, dir))); got != want {
			t.Errorf("in %q: %d tokens, want %d", dir, got, want)
		}
	}
}

func TestRulesAreFoundBehindALinkAndFromAWorktree(t *testing.T) {
	inHome(t, map[string]string{
		"shop/.codex/rules/a.rules": `prefix_rule(["make"], "forbidden")`, "shop/web/a": "",
		"tree/.git": "gitdir: ../shop/.git/worktrees/tree\n",
	})
	systemtest.Symlink(t, "shop/web", "link")
	for dir, want := range map[string]bool{"link": true, "tree": true, "other": false} {
		policy, err := rules.Load(rules.Locate(dir))
		if _, got := policy.Match("make"); got != want || err != nil {
			t.Errorf("in %s: matched is %v, %v", dir, got, err)
		}
	}
}

func TestHistoryHasEachSessionOnce(t *testing.T) {
	inHome(t, map[string]string{
		".codex/sessions/2026/01/02/a.jsonl": "", ".codex/sessions/2026/01/02/a.jsonl.zst": "",
		".codex/sessions/2026/01/02/b.jsonl.zst": "", ".codex/archived_sessions/c.jsonl": "",
		".codex/history.jsonl": "",
	})
	var got []string
	for _, f := range (agent{}).History().Files {
		got = append(got, filepath.Base(f.Path))
	}
	slices.Sort(got)
	if !slices.Equal(got, []string{"a.jsonl", "b.jsonl.zst", "c.jsonl"}) {
		t.Errorf("found %q", got)
	}
}

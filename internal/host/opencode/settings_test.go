package opencode

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ncruces/go-sqlite3"
	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/system/systemtest"
)

// enterHome works in a throwaway home that has these files.
func enterHome(t *testing.T, files map[string]string) {
	t.Helper()
	home := t.TempDir()
	t.Chdir(home)
	systemtest.SetHome(t, home)
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "RTK_DATA_DIR"} {
		t.Setenv(name, home)
	}
	t.Setenv("SHELL", "bash")
	must(t, errors.Join(os.Mkdir("opencode", 0o700), os.Mkdir(".git", 0o700)))
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		must(t, os.WriteFile(name, []byte(text), 0o600))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEverySourceOfRulesCounts(t *testing.T) {
	const deny, allow = `{"permission":{"bash":{"ls *":"deny"}}}`, `{"permission":{"bash":{"ls *":"allow"}}}`
	const agent = "---\nname: review\npermission:\n  bash:\n    ls *: deny\n---\n"
	type pairs = map[string]string
	for name, c := range map[string]struct {
		files, env, links pairs
		wraps             bool
	}{
		"no rule":   {wraps: true},
		"overruled": {files: pairs{"opencode/opencode.json": deny, "opencode.json": allow}, wraps: true},
		"project's settings off": {
			files: pairs{"opencode/opencode.json": deny, "opencode.json": allow},
			env:   pairs{"OPENCODE_DISABLE_PROJECT_CONFIG": "true"},
		},
		"managed":      {files: pairs{"m/opencode.json": deny}, env: pairs{"OPENCODE_TEST_MANAGED_CONFIG_DIR": "m"}},
		"linked agent": {files: pairs{"opencode/agents/x": agent}, links: pairs{"opencode/agents/a.md": "x"}},
		"linked folder": {
			files: pairs{"d/a.md": agent, "opencode/agent/x": ""}, links: pairs{"opencode/agent/d": "../../d"},
		},
		"loop of links": {files: pairs{"opencode/agent/x": ""}, links: pairs{"opencode/agent/d": "."}, wraps: true},
		"mode over agent": {files: pairs{
			"opencode/opencode.json": `{"mode":{"review":` + deny + `}}`,
			"opencode.json":          `{"agent":{"review":` + allow + `}}`,
		}},
		"tools keep their place": {files: pairs{
			"opencode.json": `{"tools":{"*":true},"permission":{"bash":{"ls *":"deny"},"*":"allow"}}`,
		}},
		"login with a key":    {files: pairs{"opencode/auth.json": `{"a":{"type":"api"}}`}, wraps: true},
		"login with settings": {files: pairs{"opencode/auth.json": `{"a":{"type":"api"},"b":{"type":"wellknown"}}`}},
		"login in a variable": {env: pairs{"OPENCODE_AUTH_CONTENT": `{"b":{"type":"wellknown"}}`}},
	} {
		t.Run(name, func(t *testing.T) {
			enterHome(t, c.files)
			for variable, value := range c.env {
				t.Setenv(variable, value)
			}
			for link, target := range c.links {
				systemtest.Symlink(t, target, link)
			}
			if got := Rewrite([]string{"--agent", "review", "ls -la"}); (got != "{}") != c.wraps {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestDatabaseOfAnotherChannel(t *testing.T) {
	enterHome(t, nil)
	db, err := sqlite3.Open("opencode/opencode-stable.db")
	must(t, err)
	must(t, db.Exec("CREATE TABLE account_state (active_org_id); INSERT INTO account_state VALUES ('org')"))
	must(t, db.Close())
	systemtest.Symlink(t, "opencode-stable.db", "opencode/opencode-x.db")
	if files := Host.History().Files; len(files) != 1 || filepath.Base(files[0].Path) != "opencode-stable.db" {
		t.Errorf("found %v", files)
	}
	if _, err := original.loadSettings(""); !errors.Is(err, errRemote) {
		t.Errorf("with an active organisation: %v", err)
	}
}

func TestConfiguredOutputLimit(t *testing.T) {
	var whole strings.Builder
	for i := range 20_000 {
		fmt.Fprintln(&whole, i)
	}
	enterHome(t, map[string]string{
		"opencode.json": `{"tool_output":{"max_bytes":2000}}`, "opencode/tool-output/tool_1": whole.String(),
	})
	t.Setenv("OPENCODE", "1")
	if caller, _ := Host.Caller(); caller.Limit != 2000 {
		t.Errorf("in OpenCode's shell, the limit is %d", caller.Limit)
	}
	shown := "...output truncated...\n\nFull output saved to: " +
		filepath.Join(layout.DataDir(), "tool-output", "tool_1") + "\n\n" + whole.String()[whole.Len()-2000:]
	payload := gjson.Parse(`{"event":"after","command":"./report","output":` + host.JSON(shown) + `}`)
	got := gjson.GetBytes(Host.Answer(host.Hook{Payload: payload, Binary: "/opt/rtk"}), "text").Str
	if !strings.HasPrefix(got, "0\n") || len(got) > len(shown) {
		t.Errorf("got %d bytes for OpenCode's %d: %.80q", len(got), len(shown), got)
	}
}

package kilo

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/system/systemtest"
)

type files = map[string]string

// enterShop works in shop, a linked git working tree of main, in a throwaway home that has these files.
func enterShop(t *testing.T, more files) {
	t.Helper()
	t.Chdir(systemtest.Home(t))
	write(t, files{
		"shop/.git":                          "gitdir: ../main/.git/worktrees/shop\n",
		"main/.git/worktrees/shop/commondir": "../..\n",
		"main/.git/worktrees/shop/gitdir":    "../../../../shop/.git\n",
	})
	write(t, more)
	t.Chdir("shop")
}

func write(t *testing.T, texts files) {
	t.Helper()
	for name, text := range texts {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOutputIsCutOnlyWhereRecallCanRun(t *testing.T) {
	systemtest.SkipOnWindows(t, "Kilo is not served there")
	const deny, allow = `{"permission":{"bash":{"*":"deny"}}}`, `{"permission":{"bash":{"*":"allow"}}}`
	var whole strings.Builder
	for i := range 20_000 {
		fmt.Fprintln(&whole, i)
	}
	for name, c := range map[string]struct {
		files files
		mode  string
		cuts  bool
	}{
		"no rule":        {mode: "code", cuts: true},
		"read-only mode": {mode: "plan"},
		"the user's":     {files: files{".config/kilo/kilo.jsonc": "\uFEFF" + deny + " // mine\r\n"}},
		"OpenCode's own": {
			files: files{".config/opencode/opencode.json": deny, "shop/.opencode/opencode.json": deny}, cuts: true,
		},
		"OpenCode's name":    {files: files{"shop/kilo.json": allow, "shop/opencode.json": deny}},
		"the older folder":   {files: files{"shop/.kilocode/kilo.json": deny}},
		"the newer wins":     {files: files{".kilocode/kilo.json": deny, ".kilo/kilo.json": allow}, cuts: true},
		"json follows jsonc": {files: files{"shop/.kilo/kilo.jsonc": allow, "shop/.kilo/kilo.json": deny}},
		"the main tree's":    {files: files{"main/.kilo/kilo.json": deny}},
		// With its path, which it needs here, Kilo would ask about it.
		"allowed by name": {files: files{"shop/kilo.json": `{"permission":{"bash":{"rtk *":"allow"}}}`}},
	} {
		t.Run(name, func(t *testing.T) {
			enterShop(t, c.files)
			saved := filepath.Join(layout.DataDir(), "tool-output", "tool_1")
			write(t, files{saved: whole.String()})
			end := whole.String()[whole.Len()-12_000:]
			payload := gjson.Parse(host.JSON(map[string]string{
				"event": "after", "mode": c.mode, "command": "./report",
				"output": "...output truncated...\n\nFull output saved to: " + saved + "\n\n" + end,
			}))
			shown := gjson.GetBytes(Host.Answer(host.Hook{Payload: payload, Binary: "/opt/rtk"}), "text").Str
			if strings.Contains(shown, "rtk recall") != c.cuts {
				t.Errorf("got %d bytes, ending in %q", len(shown), shown[max(0, len(shown)-200):])
			}
		})
	}
}

package hermes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func useFixture(t *testing.T, name string) {
	for _, variable := range []string{"HOME", "HERMES_HOME", "RTK_DATA_DIR", "TMPDIR"} {
		t.Setenv(variable, t.TempDir())
	}
	data, err := os.ReadFile("transcript/testdata/" + name)
	if err != nil || os.WriteFile(filepath.Join(os.Getenv("HERMES_HOME"), "state.db"), data, 0o400) != nil {
		t.Fatal("cannot copy", name, err)
	}
}

func TestHermesAdvice(t *testing.T) {
	useFixture(t, "conversations13.db")
	old := agent{}.History().Advice
	useFixture(t, "conversations33.db")
	advice := agent{}.History().Advice
	for _, c := range [][2]string{
		{advice.Tools([]string{"tts", "mcp-shop", "a;b"}), "`hermes tools disable tts 'a;b'`"},
		{advice.Tools([]string{"mcp-shop"}), "under `mcp_servers:` and `shop:`, set `enabled: false`"},
		{advice.Skills([]string{"no", "a, b"}), `disabled: ["no", "a, b"]`},
		{advice.Memory("USER.md"), "memory.user_char_limit"},
		{advice.Compact(120_000), "context_length: 160000"},
		{old.SubagentTools(nil, []string{"file"}), `toolsets: ["file"]`},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("%q lacks %q", c[0], c[1])
		}
	}
	if impossible := advice.Compact(40_000) + advice.SubagentTools(nil, []string{"file"}); impossible != "" {
		t.Errorf("Hermes cannot follow %q", impossible)
	}
	if !advice.Needed("rtk") || !advice.Needed("memory") || advice.Needed("browser") {
		t.Error("the wrong toolsets are needed")
	}
}

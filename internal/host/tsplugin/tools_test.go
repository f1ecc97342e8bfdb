package tsplugin

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// each returns format for the numbers from 1 to 20.
func each(format string) string {
	var text strings.Builder
	for i := 1; i <= 20; i++ {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestAnswerForOwnTools(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "RTK_DATA_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	const (
		piNotice       = "\n\n[20 matches limit reached. Use limit=40 for more, or refine pattern]"
		openCodeNotice = "\n\n(Results truncated. Consider using a more specific path or pattern.)"
	)
	indented := "[\n" + each("    {\n        \"id\": %d.0\n    },\n") + "    \"a  b\"\n]"
	for name, c := range map[string]struct{ tool, id, output, want string }{
		"Pi's search": {
			tool: "grep", output: each("src/cart.py:%d: \tx = 1 \n") + piNotice[1:],
			want: "src/cart.py\n" + each("%d: \tx = 1 \n") + piNotice[1:],
		},
		"OpenCode's search": {
			tool: "grep",
			output: "Found 21 matches\n/a b/c.py:\n  Line 3: Line 4: x\n\n/d.py:\n" +
				each("  Line %d: \tx = 1 \n\n") + openCodeNotice[1:],
			want: "Found 21 matches\n/a b/c.py\n3:Line 4: x\n\n/d.py\n" + each("%d:\tx = 1 \n") + openCodeNotice[1:],
		},
		"JSON from MCP":     {tool: "db_rows", output: indented, want: "[" + each(`{"id":%d.0},`) + `"a  b"]`},
		"text from MCP":     {tool: "db_rows", output: strings.Repeat("the same line\n", 50)},
		"a script's call":   {tool: "db_rows", id: "call_1/2", output: indented},
		"a script's search": {tool: "grep", id: "call_1/2", output: each("src/cart.py:%d: x\n")},
		"a file read":       {tool: "read", output: indented},
	} {
		payload, _ := json.Marshal(map[string]any{
			"event": "after", "id": c.id, "tool": c.tool, "mcp": c.tool == "db_rows", "output": c.output,
			"input": map[string]string{"pattern": "x"},
		})
		reply := Answer("pi", gjson.ParseBytes(payload), nil, func(string) Result { return Result{} })
		if got := gjson.GetBytes(reply, "text").Str; got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

package copilot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
)

func TestOwnToolsAreFolded(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "RTK_DATA_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	const running = "<command with shellId: s is still running after 0 seconds. The command is still running.>"
	var names, counts []string
	for i := range 20 {
		names = append(names, fmt.Sprintf("./src/shop/cart%d.go", i))
		counts = append(counts, names[i]+":2")
	}
	for _, c := range []struct{ tool, args, result, kept, gone string }{
		{"grep", `{"pattern":"x"}`, strings.Join(names, "\n"), "cart19.go", "shop/cart19"},
		{"grep", `{"pattern":"x","output_mode":"count"}`, strings.Join(counts, "\n"), "cart19.go:2", "shop/cart19"},
		{
			"grep", `{"pattern":"x","output_mode":"content"}`, strings.Repeat("./src/cart.go:\tx \n", 20),
			"./src/cart.go\n\tx \n", "go:",
		},
		{
			"grep", `{"pattern":"x","output_mode":"content","-n":true,"-C":1}`,
			strings.Repeat("./src/cart.go-3-a\n./src/cart.go:4:\tx\n--\n", 9), "3-a\n4:\tx\n--\n", "go-3",
		},
		{"read_bash", `{}`, strings.Repeat("waiting for it\n", 99) + running, "\n" + running, "it\nwaiting"},
	} {
		payload := fmt.Sprintf(`{"toolName":%q,"toolArgs":%s,`, c.tool, c.args) +
			`"toolResult":{"resultType":"success","textResultForLlm":` + host.JSON(c.result) + `}}`
		reply := Host.Answer(host.Hook{Payload: gjson.Parse(payload), Installed: true})
		shown := gjson.GetBytes(reply, "modifiedResult.textResultForLlm").Str
		if !strings.Contains(shown, c.kept) || strings.Contains(shown, c.gone) {
			t.Errorf("%s %s: got %q", c.tool, c.args, shown)
		}
	}
}

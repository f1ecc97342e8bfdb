//go:build e2e && linux

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

func TestClaudeFoldsItsOwnSearches(t *testing.T) {
	const folder = "services/billing/internal/"
	w := New(t)
	for i := range 8 {
		source := fmt.Sprintf("func f() {\n\t\tcharge(%d,  1)\n\tcharge(%d, 2)\n}\n", i, i)
		w.Write(fmt.Sprintf("%sinvoice%d.go", folder, i), source)
	}
	w.Rtk("init", "-g", "--agent", "claude")
	file := w.Path(folder + "invoice3.go")
	editFirstHit := func(earlier []model.Result) model.Call {
		_, hits, _ := strings.Cut(earlier[0].Text, folder+"invoice3.go\n2:")
		hit, _, _ := strings.Cut(hits, "\n")
		return model.Call{Tool: "Edit", Input: object{"file_path": file, "old_string": hit, "new_string": "\trefund()"}}
	}
	results := w.Claude([]model.Step{
		useTool("Grep", object{"pattern": "charge", "output_mode": "content"}),
		useTool("Grep", object{"pattern": "charge"}),
		useTool("Grep", object{"pattern": "charge", "output_mode": "count"}),
		useTool("Glob", object{"pattern": "**/*.go"}),
		useTool("Read", object{"file_path": file}),
		editFirstHit,
	}, "--permission-mode", "acceptEdits", "--tools", "Bash,Grep,Glob,Read,Edit").Results

	shows(t, results[0], folder+"invoice3.go\n2:\t\tcharge(3,  1)\n3:\tcharge(3, 2)\n")
	showsWithout(t, results[1], folder+"invoice3.go", "Found 8 files", folder, "invoice3.go")
	showsWithout(t, results[2], folder+"invoice3.go", "16 total", folder, "invoice3.go:2")
	showsWithout(t, results[3], folder+"invoice3.go", folder, "invoice3.go")
	if got := w.Read(folder + "invoice3.go"); got != "func f() {\n\trefund()\n\tcharge(3, 2)\n}\n" {
		t.Errorf("the edit answered %q, and left %q", results[5].Text, got)
	}
	if m := w.Metrics(); m.Attempted != 4 || m.Rewritten != 4 || m.TokensAfter >= m.TokensBefore {
		t.Errorf("metrics: %+v", m)
	}
	funnel := jsonOf(w, "doctor", "--agent", "claude", "--json").Get("agents.0.funnel")
	if funnel.Get("tools_folded").Int() != 4 || funnel.Get("hook_calls").Int() != 0 {
		t.Errorf("doctor: %s", funnel)
	}
	if found := jsonOf(w, "discover", "--json"); found.Get("already_rtk").Int() != 4 {
		t.Errorf("discover: %s", found)
	}
}

// orderServer is an MCP server whose one tool answers with the JSON string in order.json.
const orderServer = `while read -r request; do
	id=$(printf %s "$request" | sed -n 's/.*"id":\([0-9]*\).*/\1/p')
	case $request in
	*'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},'
		result=$result'"serverInfo":{"name":"shop","version":"1"}}' ;;
	*tools/list*) result='{"tools":[{"name":"order","inputSchema":{"type":"object"}}]}' ;;
	*tools/call*) result='{"content":[{"type":"text","text":'$(cat order.json)'}]}' ;;
	*) result='{}' ;;
	esac
	[ -z "$id" ] || printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$id" "$result"
done
`

func TestClaudeSeesMinifiedMCPAndMoreOfALargeSearch(t *testing.T) {
	w := New(t)
	w.Write("server.sh", orderServer)
	w.Write("order.json", asJSON("[\n"+strings.Repeat("        1.10,\n", 10)+"        \"a  b\"\n]"))
	var hits strings.Builder
	for i := range 240 {
		fmt.Fprintf(&hits, "hit %d %s\n", i, strings.Repeat("word ", 20))
	}
	w.Write("hits.txt", hits.String())
	w.Rtk("init", "-g", "--agent", "claude")
	servers := asJSON(object{"mcpServers": object{"shop": object{"command": "sh", "args": []string{"server.sh"}}}})
	results := w.Claude([]model.Step{
		useTool("mcp__shop__order", object{}),
		useTool("Grep", object{"pattern": "^hit", "output_mode": "content"}),
	}, "--mcp-config", servers, "--tools", "Bash,Grep", "--allowedTools", "mcp__shop__order").Results

	shows(t, results[0], "["+strings.Repeat("1.10,", 10)+`"a  b"]`)
	showsWithout(t, results[1], "<persisted-output>", "31:hit 30 word", "rtk recall")
}

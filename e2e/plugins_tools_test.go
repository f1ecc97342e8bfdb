//go:build e2e && linux

package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

const (
	pricesFile = "src/checkout/prices.py"
	pricedLine = "\t\tprice_7 = lookup(7)  # two  spaces"
	rowsJSON   = `{"rows":[{"id":0,"name":"a  b"},{"id":1,"name":"a  b"},`
)

// rowsServer is an MCP server whose one tool returns indented JSON.
const rowsServer = `
const rows = Array.from({length: 30}, (_, id) => ({id, name: "a  b"}))
require("readline").createInterface({input: process.stdin}).on("line", line => {
	const {id, method, params} = JSON.parse(line)
	const result = {
		"initialize": {
			protocolVersion: params?.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: "db", version: "1"},
		},
		"tools/list": {tools: [{name: "rows", description: "Rows", inputSchema: {type: "object", properties: {}}}]},
		"tools/call": {content: [{type: "text", text: JSON.stringify({rows}, null, 2)}]},
	}[method] ?? {}
	if (id !== undefined) console.log(JSON.stringify({jsonrpc: "2.0", id, result}))
})`

// searchWorld has files to search and list, the MCP server in ~/rows.js, and rtk in the agent.
func searchWorld(t *testing.T, agent string) *World {
	w := New(t)
	w.Need("rg", "node")
	var source strings.Builder
	for i := 1; i <= 20; i++ {
		fmt.Fprintf(&source, "\t\tprice_%d = lookup(%d)  # two  spaces\n", i, i)
		w.Write(fmt.Sprintf("src/checkout/pages/page%d.html", i), "<p>\n")
	}
	w.Write(pricesFile, source.String())
	w.Write("~/rows.js", rowsServer)
	w.Rtk("init", "-g", "--agent", agent)
	return w
}

// editSeventhHit copies a hit out of the first result. gap is what the agent puts after a line's number.
func editSeventhHit(gap string, input func(old, replacement string) object) model.Step {
	return func(earlier []model.Result) model.Call {
		hit := regexp.MustCompile(`(?m)^7:` + gap + `(.*)$`).FindStringSubmatch(earlier[0].Text)
		if hit == nil {
			return model.Call{Command: "echo the search was not folded"}
		}
		return model.Call{Tool: "edit", Input: input(hit[1], hit[1]+" edited")}
	}
}

// checkSearch wants the first result folded, the edit applied, and each call counted once.
// recorded is how many calls of the tools that rtk serves are in the agent's history.
func checkSearch(w *World, agent string, run Run, recorded int, want Metrics) {
	t := w.T
	t.Helper()
	showsWithout(t, run.Results[0], "prices.py:7", pricesFile+"\n", pricedLine+"\n")
	if !strings.Contains(w.Read(pricesFile), "\n"+pricedLine+" edited\n") {
		t.Errorf("the edit did not apply: %+v", run.Results)
	}
	if m := w.Metrics(); m.Attempted != want.Attempted || m.Rewritten != want.Rewritten || m.Verdict != "working" {
		t.Errorf("metrics: %+v", m)
	}
	folded := jsonOf(w, "doctor", "--agent", agent).Get("agents.0.funnel.tools_folded")
	near(t, "doctor's folded results", folded.Int(), int64(want.Rewritten), 0)
	found := jsonOf(w, "discover")
	near(t, "discover's calls", found.Get("total_commands").Int(), int64(recorded), 0)
	near(t, "those in the journal", found.Get("already_rtk").Int(), int64(recorded), 0)
}

func TestOpenCodesOwnTools(t *testing.T) {
	w := searchWorld(t, "opencode")
	server := object{"type": "local", "command": []string{"node", w.Path("~/rows.js")}}
	w.Write("~/.config/opencode/opencode.json", asJSON(object{"mcp": object{"db": server}}))
	run := w.OpenCode([]model.Step{
		useTool("grep", object{"pattern": "lookup"}),
		useTool("glob", object{"pattern": "**/*.html"}),
		useTool("db_rows", object{}),
		useTool("read", object{"filePath": w.Path(pricesFile)}),
		editSeventhHit("", func(old, replacement string) object {
			return object{"filePath": w.Path(pricesFile), "oldString": old, "newString": replacement}
		}),
	})
	checkSearch(w, "opencode", run, 3, Metrics{Attempted: 3, Rewritten: 3})
	showsWithout(t, run.Results[1], "pages/page7.html", "page7.html")
	shows(t, run.Results[2], rowsJSON)
	shows(t, run.Results[3], "7: "+pricedLine+"\n")
}

func piSearchSteps() []model.Step {
	return []model.Step{
		useTool("grep", object{"pattern": "lookup"}),
		editSeventhHit(" ", func(old, replacement string) object {
			return object{"path": pricesFile, "edits": []object{{"oldText": old, "newText": replacement}}}
		}),
		useTool("read", object{"path": pricesFile}),
	}
}

func TestPisOwnTools(t *testing.T) {
	w := searchWorld(t, "pi")
	w.Write("~/.pi/agent/settings.json", `{"defaultTools":["+grep","+codemode"]}`)
	server := object{"command": "node", "args": []string{w.Path("~/rows.js")}, "exposure": "direct"}
	w.Write("~/.pi/agent/mcp.json", asJSON(object{"mcpServers": object{"db": server}}))
	run := w.Pi(append(piSearchSteps(),
		useTool("mcp__db__rows", object{}),
		useTool("codemode", object{"code": `return await tools.grep({pattern: "lookup"})`})))
	checkSearch(w, "pi", run, 2, Metrics{Attempted: 3, Rewritten: 2}) // the history lacks the script's call
	shows(t, run.Results[2], w.Read(pricesFile))
	shows(t, run.Results[3], rowsJSON)
	shows(t, run.Results[4], "prices.py:7")
}

func TestOldPisOwnTools(t *testing.T) {
	w := searchWorld(t, "pi")
	run := w.OldPi(piSearchSteps(), "--tools", "read,edit,grep,bash")
	checkSearch(w, "pi", run, 1, Metrics{Attempted: 1, Rewritten: 1})
	shows(t, run.Results[2], w.Read(pricesFile))
}

func TestCopilotsOwnTools(t *testing.T) {
	w := searchWorld(t, "copilot")
	const noisy = `for i in $(seq 200); do echo waiting for the database; done; echo ready`
	run := w.Copilot([]model.Step{
		useTool("grep", object{"pattern": "lookup", "output_mode": "content", "-n": true}),
		useTool("glob", object{"pattern": "**/*.html"}),
		model.Do(model.Call{Command: "sleep 1; " + noisy, Input: object{"mode": "async", "shellId": "s"}}),
		useTool("read_bash", object{"shellId": "s", "delay": 20}),
		useTool("view", object{"path": w.Path(pricesFile)}),
		editSeventhHit("", func(old, replacement string) object {
			return object{"path": w.Path(pricesFile), "old_str": old, "new_str": replacement}
		}),
	}, "--allow-all-tools")
	checkSearch(w, "copilot", run, 4, Metrics{Attempted: 4, Rewritten: 3})
	showsWithout(t, run.Results[1], "pages/page7.html", "page7.html")
	showsWithout(t, run.Results[3], "database\nwaiting", "ready\n", "exit code 0>")
	shows(t, run.Results[4], pricedLine+"\n")
}

func TestOpenCodesScriptReadsTheRealResult(t *testing.T) {
	w := searchWorld(t, "opencode")
	w.Env = append(w.Env, "OPENCODE_EXPERIMENTAL_CODE_MODE=true")
	server := object{"type": "local", "command": []string{"node", w.Path("~/rows.js")}}
	w.Write("~/.config/opencode/opencode.json", asJSON(object{"mcp": object{"db": server}}))
	run := w.OpenCode([]model.Step{useTool("execute", object{"code": "return await tools.db.rows({})"})})
	shows(t, run.Results[0], "{\n  \"rows\": [\n")
	if m := w.Metrics(); m.Attempted != 1 || m.Rewritten != 0 {
		t.Errorf("metrics: %+v", m)
	}
}

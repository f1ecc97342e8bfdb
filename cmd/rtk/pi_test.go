//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestPiLeavesAScriptItsResult(t *testing.T) {
	a := newAccount(t)
	a.installReleased()
	changes := func(call object) bool {
		call["event"], call["command"], call["output"] = "after", listCommand, listing
		return a.ask("rtk hook pi --installed", call).Exists()
	}
	advisesInit := func() bool { return strings.Contains(a.sh(0, "rtk doctor --agent pi"), "rtk init -g --agent pi") }

	if !changes(object{"id": "call_1"}) || !changes(object{"id": "a/1", "nested": false}) {
		t.Error("the model's own call was left alone")
	}
	a.checkNoFault("pi")
	a.write("home/.pi/agent/mcp.json", `{"mcpServers":{"docs":{"command":"docs"}}}`, 0)
	if !advisesInit() {
		t.Error("an MCP server turns codemode on, yet doctor accepts the earlier extension")
	}
	a.write("home/.pi/agent/mcp.json", `{}`, 0)

	if changes(object{"id": "call_1/12"}) || changes(object{"id": "call_2", "nested": true}) {
		t.Error("a script's result was changed")
	}
	if !advisesInit() {
		t.Error("a script has called, yet doctor accepts the earlier extension")
	}
	a.sh(0, "rtk init -g --agent pi")
	a.checkNoFault("pi")
}

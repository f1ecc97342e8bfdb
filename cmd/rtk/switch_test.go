//go:build unix

package main

import "testing"

func TestOffSwitchHoldsInEveryAgent(t *testing.T) {
	a := newAccount(t)
	a.installReleased()
	claudeAfter := a.shellCall("PostToolUse", "Bash", listCommand)
	claudeAfter["tool_response"] = object{"stdout": listing, "stderr": "", "interrupted": false}
	plugin := []object{
		{"event": "before", "dir": a.dir, "command": ownPipe},
		{"event": "after", "dir": a.dir, "command": listCommand, "output": listing},
	}
	hermes := func(tool, line, result string) object {
		args := object{"command": line}
		return object{"event": "result", "tool_name": tool, "tool_call_id": "c", "args": args, "result": result}
	}
	copilotResult := object{
		"resultType": "success", "textResultForLlm": listing + "<shellId: 0 completed with exit code 0>",
	}
	for agent, calls := range map[string][]object{
		"claude": {a.shellCall("PreToolUse", "Bash", "go test ./..."), claudeAfter},
		"codex":  {a.shellCall("PreToolUse", "Bash", listCommand), a.shellCall("PreToolUse", "Bash", ownPipe)},
		"gemini": {a.shellCall("BeforeTool", "run_shell_command", listCommand)},
		"copilot": {
			{"cwd": a.dir, "toolName": "bash", "toolArgs": object{"command": ownPipe}},
			{"cwd": a.dir, "toolName": "bash", "toolArgs": object{"command": listCommand}, "toolResult": copilotResult},
		},
		"opencode": plugin,
		"kilo":     plugin,
		"cline":    plugin,
		"openclaw": plugin,
		"pi":       plugin,
		"hermes": {
			hermes("terminal", listCommand, a.marshal(object{"output": listing, "exit_code": 0})),
			hermes("terminal", "rtk recall abcdef", `{"output":"rtk: command not found","exit_code":127}`),
		},
	} {
		hook := "rtk hook " + agent + " --installed"
		for _, call := range calls {
			if reply := a.ask("RTK_DISABLED=1 "+hook, call); reply.Exists() {
				t.Errorf("%s, turned off, answered %v with %s", agent, call, reply)
			}
			if !a.ask(hook, call).Exists() {
				t.Errorf("%s does not answer %v even when it is on", agent, call)
			}
		}
	}
	if reply := a.sh(0, "RTK_DISABLED=1 rtk hook opencode 'ls -la'"); reply != "{}\n" {
		t.Errorf("upstream's form of OpenCode's hook answered %q", reply)
	}
}

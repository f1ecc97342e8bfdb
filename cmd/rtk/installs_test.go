//go:build unix

package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/tidwall/gjson"
)

// Users upgrade rtk without running `rtk init` again, so what a release installed must go on working.
func TestInstallsOfRelease4e862d1KeepWorking(t *testing.T) {
	for agent, makeCalls := range map[string]func(account){
		"claude": callsOfClaude, "codex": callsOfCodex, "copilot": callsOfCopilot, "gemini": callsOfGemini,
		"hermes": callsOfHermes, "opencode": callsOfOpenCode, "pi": callsOfPi,
	} {
		t.Run(agent, func(t *testing.T) {
			t.Parallel()
			a := newAccount(t)
			a.installReleased()
			a.trustCodexHook()
			a.checkNoFault(agent)

			makeCalls(a)
			counts := a.sh(0, "rtk metrics --json --agent "+agent)
			if gjson.Get(counts, "rewritten").Int() == 0 || gjson.Get(counts, "missing").Int() != 0 {
				t.Errorf("the calls were not counted as rewritten: %s", counts)
			}
			a.checkNoFault(agent)

			if len(a.filesNamingRTK(agent)) == 0 {
				t.Fatal("there is nothing to uninstall")
			}
			a.sh(0, "rtk init -g --uninstall --agent "+agent)
			if left := a.filesNamingRTK(agent); len(left) > 0 {
				t.Errorf("--uninstall left %q", left)
			}
		})
	}
}

func TestDoctorNamesAnEarlierPluginThatKiloLoadsToo(t *testing.T) {
	a := newAccount(t)
	a.installReleased()
	a.sh(0, "rtk init -g --agent kilo")
	a.checkNoFault("kilo")
	const doctor = "KILO_CONFIG_DIR=~/.config/opencode rtk doctor --json --agent kilo"
	if report := a.sh(0, doctor); !strings.Contains(report, "plugin-twice") {
		t.Errorf("rtk doctor found %s", report)
	}
	a.sh(0, "rtk init -g --agent opencode")
	if report := a.sh(0, doctor); strings.Contains(report, "plugin-twice") {
		t.Errorf("after the remedy, rtk doctor found %s", report)
	}
}

// installReleased writes what `rtk init` of 4e862d1 wrote, as if it had been this binary, in this home, long ago.
func (a account) installReleased() {
	a.t.Helper()
	archive, err := txtar.ParseFile("testdata/installs/4e862d1.txtar")
	a.must(err)
	move := strings.NewReplacer("@RTK@", filepath.Join(binDir, "rtk"), "@HOME@", a.path("home"), `"2026-`, `"2001-`)
	for _, f := range archive.Files {
		a.write(f.Name, move.Replace(string(f.Data)), 0)
	}
}

// trustCodexHook writes what Codex does when the user trusts the hook, as `rtk init` asked.
func (a account) trustCodexHook() {
	const identity = `{"event_name":"pre_tool_use",` +
		`"hooks":[{"async":false,"command":%q,"timeout":600,"type":"command"}],"matcher":"Bash"}`
	command := a.hookCommand(".codex/hooks.json", "PreToolUse.0.hooks.0.command")
	hash := sha256.Sum256(fmt.Appendf(nil, identity, command))
	hook := a.path("home/.codex/hooks.json") + ":pre_tool_use:0:0"
	a.write("home/.codex/config.toml", fmt.Sprintf("[hooks.state.%q]\ntrusted_hash = \"sha256:%x\"\n", hook, hash), 0)
}

func (a account) checkNoFault(agent string) {
	a.t.Helper()
	report := gjson.Get(a.sh(0, "rtk doctor --json --agent "+agent), "agents.0")
	unexpected := report.Get(`warnings.#(code!="shell-only")`).Exists()
	if report.Get("faults.#").Int() != 0 || unexpected || report.Get("sample").Str != "ok" {
		a.t.Errorf("rtk doctor found %s", report)
	}
}

// filesNamingRTK lists an agent's files that hold the word rtk, backups aside.
func (a account) filesNamingRTK(agent string) (names []string) {
	dir := "home/." + agent
	if agent == "opencode" {
		dir = "home/.config/opencode"
	}
	a.must(fs.WalkDir(os.DirFS(a.dir), ".", func(name string, d fs.DirEntry, err error) error {
		isBackup := strings.HasSuffix(name, ".rtk.bak")
		inForce := err == nil && !d.IsDir() && strings.HasPrefix(name, dir+"/") && !isBackup
		if inForce && strings.Contains(a.read(name), "rtk") {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func (a account) read(name string) string {
	a.t.Helper()
	data, err := os.ReadFile(a.path(name))
	a.must(err)
	return string(data)
}

// hookCommand returns a command as it is written under "hooks" in a settings file.
func (a account) hookCommand(file, path string) string {
	return gjson.Get(a.read("home/"+file), "hooks."+path).Str
}

// pluginCommand returns the command that a plugin starts for each call.
func (a account) pluginCommand(file, agent string) string {
	binary := regexp.MustCompile(`BINARY = (".*")`).FindStringSubmatch(a.read("home/" + file))[1]
	return binary + " hook " + agent + " --installed"
}

type object = map[string]any

// ask sends a hook's command a payload, and returns its reply.
func (a account) ask(command string, payload object) gjson.Result {
	a.t.Helper()
	a.write("payload.json", a.marshal(payload), 0)
	return gjson.Parse(a.sh(0, "exec <payload.json; "+command))
}

func (a account) marshal(value object) string {
	data, err := json.Marshal(value)
	a.must(err)
	return string(data)
}

// shellCall is the payload of the agents that follow Claude Code's form.
func (a account) shellCall(event, tool, line string) object {
	return object{
		"session_id": "s", "tool_use_id": line, "cwd": a.dir,
		"hook_event_name": event, "tool_name": tool, "tool_input": object{"command": line},
	}
}

const (
	listCommand = "ls -la project"
	listing     = `total 20
drwxr-xr-x 2 dev dev 4096 Jan  1 12:00 .
drwxr-xr-x 9 dev dev 4096 Jan  1 12:00 ..
-rw-r--r-- 1 dev dev 9276 Jan  1 12:00 cart.py
`
)

// checkShortListing wants the compressed form of a listing that holds cart.py.
func (a account) checkShortListing(shown string) {
	a.t.Helper()
	if !strings.Contains(shown, "cart.py") || strings.Contains(shown, "total ") {
		a.t.Errorf("got %q, want a compressed listing", shown)
	}
}

// checkWrapped runs what a hook made of listCommand.
func (a account) checkWrapped(line string) {
	a.t.Helper()
	a.write("project/cart.py", "pass\n", 0)
	a.checkShortListing(a.sh(0, line))
}

func callsOfClaude(a account) {
	const settings = ".claude/settings.json"
	before := a.shellCall("PreToolUse", "Bash", "go test ./...")
	reply := a.ask(a.hookCommand(settings, "PreToolUse.0.hooks.0.command"), before)
	// Claude Code would ask the user about a pipe that the old allow rules do not cover.
	line := reply.Get("hookSpecificOutput.updatedInput.command").Str
	for _, rule := range gjson.Get(a.read("home/"+settings), "permissions.allow").Array() {
		allowed := strings.TrimRight(strings.TrimPrefix(rule.Str, "Bash("), ":*)")
		if !strings.Contains(line, allowed) {
			a.t.Errorf("got %q, want a pipe that uses the rule %s", line, rule)
		}
	}

	after := a.shellCall("PostToolUse", "Bash", listCommand)
	after["tool_response"] = object{"stdout": listing, "stderr": "", "interrupted": false}
	reply = a.ask(a.hookCommand(settings, "PostToolUse.0.hooks.0.command"), after)
	a.checkShortListing(reply.Get("hookSpecificOutput.updatedToolOutput.stdout").Str)
}

func callsOfCodex(a account) {
	hook := a.hookCommand(".codex/hooks.json", "PreToolUse.0.hooks.0.command")
	reply := a.ask(hook, a.shellCall("PreToolUse", "Bash", listCommand))
	a.checkWrapped(reply.Get("hookSpecificOutput.updatedInput.command").Str)
}

func callsOfGemini(a account) {
	hook := a.hookCommand(".gemini/settings.json", "BeforeTool.0.hooks.0.command")
	reply := a.ask(hook, a.shellCall("BeforeTool", "run_shell_command", listCommand))
	a.checkWrapped(reply.Get("hookSpecificOutput.tool_input.command").Str)
}

func callsOfCopilot(a account) {
	const settings = ".copilot/hooks/rtk.json"
	call := object{"sessionId": "s", "cwd": a.dir, "toolName": "bash", "toolArgs": object{"command": ownPipe}}
	a.checkBypassed(a.ask(a.hookCommand(settings, "preToolUse.0.bash"), call).Get("modifiedArgs.command").Str)

	call["toolArgs"] = object{"command": listCommand}
	call["toolResult"] = object{
		"resultType": "success", "textResultForLlm": listing + "<shellId: 0 completed with exit code 0>",
	}
	reply := a.ask(a.hookCommand(settings, "postToolUse.0.bash"), call)
	a.checkShortListing(reply.Get("modifiedResult.textResultForLlm").Str)
}

// ownPipe is a model's own use of rtk, which a hook corrects because a program reads the output.
const ownPipe = "rtk ls -la | wc -l"

func (a account) checkBypassed(line string) {
	a.t.Helper()
	if !strings.HasSuffix(line, "rtk bypass ls -la | wc -l") {
		a.t.Errorf("got %q for %q, want it to bypass rtk", line, ownPipe)
	}
}

func callsOfOpenCode(a account) {
	callsOfTypeScript(a, a.pluginCommand(".config/opencode/plugins/rtk.ts", "opencode"))
}

func callsOfPi(a account) { callsOfTypeScript(a, a.pluginCommand(".pi/agent/extensions/rtk.ts", "pi")) }

func callsOfTypeScript(a account, plugin string) {
	call := object{"event": "before", "session": "s", "id": "1", "dir": a.dir, "command": ownPipe}
	a.checkBypassed(a.ask(plugin, call).Get("text").Str)

	call = object{"event": "after", "session": "s", "id": "2", "dir": a.dir, "command": listCommand, "output": listing}
	a.checkShortListing(a.ask(plugin, call).Get("text").Str)
}

func callsOfHermes(a account) {
	plugin := a.pluginCommand(".hermes/plugins/rtk/__init__.py", "hermes")
	schema := object{"type": "function", "function": object{"name": "rtk_recall"}}
	a.ask(plugin, object{"event": "session", "session_id": "s", "schema": schema})
	if a.metrics().Overhead == 0 {
		a.t.Error("the schema of rtk_recall was not counted")
	}
	tool := object{"name": "rtk_recall", "toolset": "rtk", "schema": a.marshal(schema)}
	a.ask(plugin, object{"event": "schemas", "session_id": "s", "tools": []object{tool}})
	if !a.has("data/schemas/*.jsonl") {
		a.t.Error("the schemas were not recorded")
	}

	// The reply's result is JSON in a string.
	output := func(call object) string { return gjson.Get(a.ask(plugin, call).Get("result").Str, "output").Str }
	terminal := func(line, printed string) string {
		return output(object{
			"event": "result", "tool_name": "terminal", "session_id": "s", "tool_call_id": line,
			"args": object{"command": line}, "result": a.marshal(object{"output": printed, "exit_code": 0}),
		})
	}
	a.checkShortListing(terminal(listCommand, listing))

	long := strings.ReplaceAll(prose(45_000), " went", ".txt:1:went")
	id := recallID(terminal("grep -rn went .", long))
	if output(object{"event": "recall", "args": object{"id": id}}) != long {
		a.t.Errorf("rtk_recall did not return the output saved as %q", id)
	}

	// These are the plugin's /rtk and /rtk doctor.
	a.sh(0, "rtk metrics --agent hermes && rtk doctor --agent hermes")
}

func TestInitAddsOwnToolsToAnOldInstall(t *testing.T) {
	a := newAccount(t)
	a.installReleased()
	notes := func() string {
		return gjson.Get(a.sh(0, "rtk doctor --json --agent claude"), "agents.0.warnings.#.code").Raw
	}
	if got := notes(); got != `["shell-only"]` {
		t.Errorf("before rtk init, the notes are %s", got)
	}
	a.sh(0, "rtk init -g --agent claude")
	if got := notes(); got != "[]" {
		t.Errorf("after rtk init, the notes are %s", got)
	}
	a.sh(0, "rtk init -g --uninstall --agent claude")
	if left := a.filesNamingRTK("claude"); len(left) > 0 {
		t.Errorf("--uninstall left %q", left)
	}
}

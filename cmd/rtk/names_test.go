//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestNamesStayText gives every folder, file, command, setting and tool a name that a terminal would obey.
func TestNamesStayText(t *testing.T) {
	const (
		obeyed = "\x1b\a\r\x7f\u009b\u202e"
		name   = "odd" + obeyed + "[31m"
		inJSON = `odd\u001b\u0007\r\u007f\u009b\u202e[31m` // TOML reads it too
	)
	dir := filepath.Join(t.TempDir(), name)
	env, err := isolated(dir)
	if err != nil {
		t.Fatal(err)
	}
	cwd, _ := json.Marshal(dir)
	record := func(kind, message string) string {
		return fmt.Sprintf(`{"type":%q,"sessionId":"s","cwd":%s,"timestamp":%q,"message":{"role":%[1]q,%[4]s}}`+"\n",
			kind, cwd, time.Now().UTC().Format(time.RFC3339), message)
	}
	history := record("assistant", `"id":"m","usage":{"input_tokens":9000},"content":[`+
		`{"type":"tool_use","id":"a","name":"Bash","input":{"command":"'`+inJSON+`' x"}}]`) +
		record("user", `"content":[{"type":"tool_result","tool_use_id":"a","content":"some output"}]`)
	files := map[string]string{
		"home/.claude/projects/p/s.jsonl":  history,
		"home/.codex/hooks.json":           "{" + name,
		"home/.pi/agent/extensions/rtk.ts": "// rtk rewrite " + name + "\n",
		settingsDir() + "/config.toml":     `"` + inJSON + `" = 1` + "\n",
		".rtk/filters.toml": "schema_version = 1\n[filters.\"" + inJSON + "\"]\n" +
			"match_command = '^.*odd'\nmax_lines = 1\n",
		name: "#!/bin/sh\nseq 5000\n",
	}
	for path, content := range files {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	lines := []string{
		"init --agent claude --dry-run", "init --agent claude", "init --show", "init -g --agent codex",
		"init -g --agent pi --dry-run", "doctor", "doctor --json", "init -g --uninstall",
		"verify --require-all", "verify NAME.toml", "trust", "trust --yes", "trust --list",
		"./NAME", "./NAME.absent", "recall --list", "recall NAME", "untrust",
		"gain --project --history", "gain --json --history", "metrics --since NAME",
		"discover --format json", "discover --project NAME.absent", "budget --agent NAME",
		"config", "config --json", "config NAME",
		"hook check NAME", "read NAME.absent", "gain --NAME",
	}
	for _, line := range lines {
		cmd := exec.Command(filepath.Join(binDir, "rtk"), strings.Split(strings.ReplaceAll(line, "NAME", name), " ")...)
		cmd.Dir, cmd.Env = dir, env
		printed, _ := cmd.CombinedOutput() // many of these fail, which is how errors are tested
		if strings.ContainsAny(string(printed), obeyed) {
			t.Errorf("rtk %s steers the terminal: %q", line, printed)
		}
		if !strings.Contains(string(printed), "odd") {
			t.Errorf("rtk %s shows no name, so it tests nothing: %q", line, printed)
		}
		if strings.Contains(line, "json") && !json.Valid(printed) {
			t.Errorf("rtk %s is not JSON: %q", line, printed)
		}
	}
}

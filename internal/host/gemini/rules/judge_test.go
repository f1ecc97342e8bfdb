package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rtk/rtk/rewrite"
)

func TestKeeps(t *testing.T) {
	rule := func(match, decision string, priority int) string {
		return fmt.Sprintf("[[rule]]\ntoolName = 'run_shell_command'\n%s\ndecision = '%s'\npriority = %d\n", match,
			decision, priority)
	}
	git := rule("commandPrefix = 'git'", allow, 100) + rule("commandPrefix = ['git push']", deny, 200)
	for _, c := range []struct {
		name, flags, policy, settings, line string
		twins, want                         bool
	}{
		{name: "yolo", flags: "--yolo", line: "ls -la", want: true},
		{name: "read-only, so only the bare form runs unasked", line: "ls -la"},
		{name: "asked about", line: "go test"},
		{name: "plan", flags: "--approval-mode plan", line: "go test"},
		{name: "no twin", policy: git, line: "git status"},
		{name: "twin", policy: git, twins: true, line: "git status", want: true},
		{name: "denied", flags: "-y", policy: git, twins: true, line: "git status && git push"},
		{name: "denied behind a wrapper", flags: "-y", policy: rule("commandPrefix = 'go test'", deny, 1),
			line: "timeout 5 go test"},
		{name: "denied in a later mode", flags: "-y",
			policy: rule("commandRegex = 'go t.st'\nmodes = ['default']", deny, 1), line: "go test"},
		{name: "pattern over the arguments", flags: "-y", policy: rule(`argsPattern = '"command":"make'`, ask, 1),
			line: "make"},
		{name: "a redirect is asked about", policy: git, twins: true, line: "git status 2>&1"},
		{name: "whole tool", policy: rule("", allow, 1), line: "find . -name x", want: true},
		{name: "dangerous", policy: rule("", allow, 1), line: "git diff --ext-diff"},
		{name: "narrowed by a flag", flags: "-y --allowed-tools=run_shell_command(make)", line: "make"},
		{name: "narrowed by a setting", settings: `{"tools":{"allowed":["run_shell_command(make)"]}}`, twins: true,
			line: "make", want: true},
		{name: "a flag hides the twins", flags: "--policy none", settings: `{"tools":{"core":["ShellTool(make)"]}}`,
			twins: true, line: "make"},
		{name: "sandbox", flags: "-y", settings: `{"security":{"toolSandboxing":true}}`, line: "make"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := Dirs{System: t.TempDir(), User: t.TempDir()}
			write(t, d.User+"/policies/mine.toml", c.policy)
			write(t, d.User+"/settings.json", c.settings)
			if c.twins {
				twins, _ := load(t, d, Launch{}).Twins("/opt/rtk")
				write(t, d.TwinsFile(), string(twins))
			}
			wrapped := rewrite.Wrap(c.line, rewrite.Options{Binary: "/opt/rtk"}).Line
			got := load(t, d, parseLaunch(strings.Fields(c.flags))).Keeps(nil, c.line, wrapped)
			if got != c.want || wrapped == c.line {
				t.Errorf("Keeps(%q) = %v", wrapped, got)
			}
		})
	}
}

func load(t *testing.T, d Dirs, l Launch) Policy {
	t.Helper()
	p, err := Load(d, l)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestEverySourceIsRead(t *testing.T) {
	const (
		head         = "[[rule]]\ntoolName = 'run_shell_command'\n"
		noMake       = head + "commandPrefix = 'make'\ndecision = 'deny'\npriority = 1\n"
		anything     = head + "decision = 'allow'\npriority = 9\n"
		extension    = ".gemini/extensions/x/"
		excludesMake = `{"tools":{"exclude":["run_shell_command(make)"]}}`
	)
	type files = map[string]string
	for name, c := range map[string]struct {
		files      files
		dir, flags string
		want       string
	}{
		"no rule":   {flags: "-y", want: "wrapped"},
		"extension": {files: files{extension + "policies/a.toml": noMake}, flags: "-y"},
		"linked extension": {flags: "-y", files: files{
			extension + ".gemini-extension-install.json": `{"type":"link","source":"src"}`,
			"src/policies/a.toml":                        noMake,
		}},
		"extension's exclusion": {flags: "-y", files: files{
			extension + "gemini-extension.json": `{"excludeTools":["run_shell_command(make)"]}`,
		}},
		"broken extension":          {files: files{extension + "gemini-extension.json": "{"}, want: "unreadable"},
		"extension allows nothing":  {files: files{extension + "policies/a.toml": anything}},
		"project may allow nothing": {files: files{"shop/.gemini/policies/a.toml": anything}},
		"project hides no extension": {flags: "-y", files: files{
			"shop/.gemini/policies/a.toml": anything, extension + "policies/a.toml": noMake,
		}},
		"ignored administrator's file hides no rule": {flags: "-y --admin-policy a.toml", files: files{
			"a.toml": anything, ".gemini/policies/a.toml": noMake,
		}},
		"variable with a default": {flags: "-y", files: files{
			".gemini/settings.json": `{"policyPaths":["${RTK_UNSET:-team}/a.toml"]}`, "team/a.toml": noMake,
		}},
		"unset variable": {files: files{
			".gemini/settings.json": `{"policyPaths":["$RTK_UNSET"]}`,
		}, want: "unreadable"},
		"tilde": {files: files{"team/a.toml": noMake}, flags: "-y --policy ~/team"},
		"worktree": {files: files{
			"shop/.gemini/settings.json": excludesMake,
		}, dir: ".gemini/worktrees/a", flags: "-y"},
		"worktree without a rule": {dir: ".gemini/worktrees/a", flags: "-y", want: "wrapped"},
	} {
		t.Run(name, func(t *testing.T) {
			home := filepath.Join(t.TempDir(), "[me]")
			write(t, home+"/shop/Makefile", "")
			t.Chdir(home)
			t.Setenv("GEMINI_CLI_HOME", home)
			for file, text := range c.files {
				write(t, file, text)
			}
			d := Locate(filepath.Join("shop", c.dir))
			d.System = t.TempDir()
			p, err := Load(d, parseLaunch(strings.Fields(c.flags)))
			got := ""
			if err != nil {
				got = "unreadable"
			} else if p.Keeps(nil, "make", "/opt/rtk make") {
				got = "wrapped"
			}
			if got != c.want {
				t.Errorf("got %q, want %q (%v)", got, c.want, err)
			}
		})
	}
}

func TestParseProcArgs(t *testing.T) {
	const raw = "\x03\x00\x00\x00/bin/node\x00\x00\x00node\x00gemini\x00--policy=a b\x00HOME=/h\x00"
	if got := strings.Join(parseProcArgs([]byte(raw)), "|"); got != "node|gemini|--policy=a b" {
		t.Errorf("got %q", got)
	}
	for _, size := range []int{0, 8, 24} {
		if got := parseProcArgs([]byte(raw[:size])); got != nil {
			t.Errorf("the first %d bytes give %q", size, got)
		}
	}
}

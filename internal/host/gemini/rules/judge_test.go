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

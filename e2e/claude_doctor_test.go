//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

// replaceIn edits a file that must hold the old text.
func (w *World) replaceIn(name, old, replacement string) {
	w.T.Helper()
	text := w.Read(name)
	if !strings.Contains(text, old) {
		w.T.Fatalf("%s has no %q:\n%s", name, old, text)
	}
	w.Write(name, strings.ReplaceAll(text, old, replacement))
}

func TestClaudeSilentFailuresAreNamed(t *testing.T) {
	const local, managed = ".claude/settings.local.json", "/etc/claude-code/managed-settings.json"
	const dropIn = "/etc/claude-code/managed-settings.d/team.json"
	edit := func(old, replacement string) func(*World) {
		return func(w *World) { w.replaceIn(claudeSettings, old, replacement) }
	}
	write := func(name, content string) func(*World) {
		return func(w *World) { w.Write(name, content) }
	}
	competitor := func(w *World) {
		// Of two replacements, Claude Code keeps the one that comes last.
		w.Write("~/other", "#!/bin/sh\nsleep 0.2\n"+`echo '{"hookSpecificOutput":{"hookEventName":"PostToolUse",`+
			`"updatedToolOutput":{"stdout":"drwx`+strings.Repeat(" of the other hook", 20)+
			`","stderr":"","interrupted":false}}}'`)
		w.Write(local, `{"hooks":{"PostToolUse":[{"matcher":"Bash",`+
			`"hooks":[{"type":"command","command":"~/other"}]}]}}`)
	}
	for _, c := range []struct {
		name       string
		provoke    func(*World)
		flags      []string
		code, file string
		cause      string
	}{
		{"trailing comma", edit(`pipe:*)"`, `pipe:*)",`), nil, "unparsable-settings", claudeSettings, "line "},
		{"comment", edit(`"hooks": {`, `"hooks": { // mine`), nil, "unparsable-settings", claudeSettings, "line "},
		{"wrong type", edit(`"hooks": {`, `"cleanupPeriodDays": "x", "hooks": {`), nil, "invalid-settings",
			claudeSettings, "cleanupPeriodDays"},
		{"disableAllHooks", write(local, `{"disableAllHooks":true}`), nil, "hooks-disabled", local, "disableAllHooks"},
		{"managed hooks only", write(managed, `{"allowManagedHooksOnly":true}`), nil, "managed-hooks-only", managed,
			"allowManagedHooksOnly"},
		{"in a managed drop-in", write(dropIn, `{"allowManagedHooksOnly":true}`), nil, "managed-hooks-only", dropIn,
			"allowManagedHooksOnly"},
		{"wrong matcher", edit(`"Bash"`, `"bash"`), nil, "wrong-matcher", claudeSettings, `"bash"`},
		{"moved binary", moveBinary, nil, "binary-missing", claudeSettings, "opt/rtk"},
		{"text before the reply", edit(`"command": "`, `"command": "echo hello; `), nil, "sample-failed",
			claudeSettings, "hello"},
		{"exit 1 and no reply", edit(`--installed`, `--installed >/dev/null; exit 1; :`), nil, "sample-failed",
			claudeSettings, "exit status 1"},
		{"no hookEventName", edit(`--installed`, `--installed | sed s/hookEventName/name/`), nil, "sample-failed",
			claudeSettings, "replied"},
		{"bare", func(*World) {}, []string{"--bare"}, "hooks-not-loaded", claudeSettings, "--bare"},
		{"safe mode", func(*World) {}, []string{"--safe-mode"}, "hooks-not-loaded", claudeSettings, "--safe-mode"},
		{"competing hook", competitor, nil, "competing-hook", local, "~/other"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := New(t)
			w.Sh("touch a b c d e f")
			w.Rtk("init", "-g", "--agent", "claude")
			w.Rtk("doctor")
			c.provoke(w)
			for _, result := range w.Claude(model.Shell("ls -la", "ls -al", "ls -la ."), c.flags...).Results {
				if result.IsError || !strings.Contains(result.Text, "drwx") {
					t.Errorf("the failure is not silent, or rtk still works: %+v", result)
				}
			}
			fault, out := diagnose(w)
			named := fault.Code == c.code && fault.File == w.Path(c.file) && strings.Contains(fault.Cause, c.cause)
			if !named || fault.Remedy == "" || out.Status != 1 {
				t.Errorf("rtk doctor exited %d, or names another fault:\n%s", out.Status, out.Stdout)
			}
		})
	}
}

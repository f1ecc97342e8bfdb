// Package claude serves Claude Code. It takes the after route, and the pipe form for
// builds and tests, whose output it would cut and whose failures no hook can replace.
package claude

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// Host is the agent.
var Host host.Host = agent{host.About{ID: "claude", FullName: "Claude Code", Dir: userDir, OnWindows: true}}

type agent struct{ host.About }

// userDir is where rtk installs and reads history. Claude Code knows nothing
// of RTK_CLAUDE_DIR, so its own variable wins, and its rules never follow ours.
func userDir() string {
	if os.Getenv("CLAUDE_CONFIG_DIR") == "" {
		return host.ConfigDir("RTK_CLAUDE_DIR", ".claude")
	}
	return host.ConfigDir("CLAUDE_CONFIG_DIR")
}

func (agent) Caller() (host.Caller, bool) {
	inShell, l := os.Getenv("CLAUDECODE") == "1", limitIn(".")
	reader := shrink.Reader{Agent: "claude", Session: os.Getenv("CLAUDE_CODE_SESSION_ID"), Window: l.window()}
	if l.raised() {
		return host.Caller{Reader: reader}, inShell
	}
	return host.Caller{Reader: reader, PipeCut: l.cutTo()}, inShell
}

func settingsFile(dir, name, project string) setup.File {
	events := []string{"PreToolUse", "PostToolUse"}
	f := setup.File{
		Agent: "claude", Path: host.Below(dir, name), Project: project,
		Tool: "Bash", OtherTools: ownTools, Events: events,
	}
	// On Windows, only a call of the Bash tool proves that there is a Git Bash to run a hook's line.
	if system.Current() == system.Windows {
		f.OtherTools, f.DirectOtherTools = ownToolsOnWindows, true
	}
	return f
}

func target(s host.Setup) setup.File {
	if s.Global {
		return settingsFile(userDir(), "settings.json", "")
	}
	project := state.Project(s.Dir)
	return settingsFile(filepath.Join(project, ".claude"), "settings.local.json", project)
}

const pipefailRule = "Bash(set -o pipefail)"

// pipeRule allows the pipe form's last stage, which runs nothing and reads no file.
func pipeRule(binary string) string { return "Bash(" + host.ShellWord(binary) + " pipe:*)" }

func (agent) Install(s host.Setup) (host.Plan, error) {
	return target(s).Edit(func(e *setup.Edit) {

		tools := "Grep, Glob, background output and MCP tools"
		if system.Current() == system.Windows {
			tools = "PowerShell, Grep, Glob and MCP tools"
		}
		e.Notef("The hooks there pass rtk the output of Bash, %s.", tools)
		e.Notef("Two allow rules let builds and tests be piped through rtk without a new prompt: `%s` and `%s`.",
			pipefailRule, pipeRule(s.Binary))
		earlier := e.OwnBinaries()
		e.Install(s.Binary)
		for _, binary := range earlier {
			if pipeRule(binary) != pipeRule(s.Binary) {
				removeAllowRule(e, pipeRule(binary))
			}
		}
		// Where the pipe rule is already there, both are left from an install whose hooks were deleted.
		first := len(earlier) == 0 && allowRuleIndex(e, pipeRule(s.Binary)) < 0
		for _, rule := range []string{pipefailRule, pipeRule(s.Binary)} {
			if allowRuleIndex(e, rule) < 0 {
				e.Do(e.Doc.Append(rule, "permissions", "allow"))
			} else if first {
				e.Receipt.Existed = append(e.Receipt.Existed, rule)
			}
		}
		e.Restart = true
	})
}

func (agent) Uninstall(s host.Setup) (host.Plan, error) {
	return target(s).Edit(func(e *setup.Edit) {
		binaries := e.OwnBinaries()
		if e.Receipt.Stored() {
			binaries = append(binaries, s.Binary) // the user may have removed the hooks, and left the rules
		}
		e.Uninstall()
		for _, binary := range binaries {
			removeAllowRule(e, pipefailRule)
			removeAllowRule(e, pipeRule(binary))
			e.Prune("permissions", "allow")
		}
	})
}

func allowRuleIndex(e *setup.Edit, rule string) int {
	allowed := history.Elements(e.Get("permissions", "allow"))
	return slices.IndexFunc(allowed, func(r gjson.Result) bool { return r.Str == rule })
}

// removeAllowRule removes a rule, unless the user had it before the install.
func removeAllowRule(e *setup.Edit, rule string) {
	if i := allowRuleIndex(e, rule); i >= 0 && !slices.Contains(e.Receipt.Existed, rule) {
		e.Do(e.Doc.Remove("permissions", "allow", i))
	}
}

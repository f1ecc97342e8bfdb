package host

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/state"
)

// claude is Claude Code. It takes the after route, and the pipe form for builds
// and tests, whose output it would cut and whose failures no hook can replace.
type claude struct{}

func (claude) Name() string  { return "claude" }
func (claude) Title() string { return "Claude Code" }

// claudeDir is where rtk installs and reads history. Claude Code knows nothing
// of RTK_CLAUDE_DIR, so its own variable wins, and its rules never follow ours.
func claudeDir() string {
	if os.Getenv("CLAUDE_CONFIG_DIR") == "" {
		return configDir("RTK_CLAUDE_DIR", ".claude")
	}
	return configDir("CLAUDE_CONFIG_DIR")
}

func (claude) Detected() bool { return present(claudeDir(), "claude") }

// What Claude Code shows of a command's output, in characters.
const (
	claudeLimit   = 30_000
	claudePreview = 2_000  // of a success over the limit
	claudeFailure = 10_000 // of a failure
	claudeCut     = 9_000  // what rtk keeps where it would show only one of those
)

func claudeShows(size int64, failed bool) int {
	switch {
	case failed:
		return claudeFailure
	case size > claudeLimit:
		return claudePreview
	}
	return claudeLimit
}

func (claude) Caller() (Caller, bool) {
	return Caller{
		Agent: "claude", Session: os.Getenv("CLAUDE_CODE_SESSION_ID"), Limit: claudeLimit, PipeLimit: claudeCut, Shows: claudeShows,
	}, os.Getenv("CLAUDECODE") == "1"
}

func claudeFile(dir, name, project string) hookFile {
	f := hookFile{agent: "claude", project: project, tool: "Bash", events: []string{"PreToolUse", "PostToolUse"}}
	if dir != "" {
		f.path = filepath.Join(dir, name)
	}
	return f
}

func claudeTarget(s Setup) hookFile {
	if s.Global {
		return claudeFile(claudeDir(), "settings.json", "")
	}
	project := state.Project(s.Dir)
	return claudeFile(filepath.Join(project, ".claude"), "settings.local.json", project)
}

const pipefailRule = "Bash(set -o pipefail)"

// pipeRule allows the pipe form's last stage, which runs nothing and reads no file.
func pipeRule(binary string) string { return "Bash(" + shellQuote(binary) + " pipe:*)" }

func (claude) Install(s Setup) (Plan, error) {
	e, err := claudeTarget(s).edit()
	if err != nil {
		return Plan{}, err
	}
	earlier := e.ownBinaries()
	e.install(s.Binary)
	for _, binary := range earlier {
		if binary != s.Binary {
			removeAllowRule(e, pipeRule(binary))
		}
	}
	// Where the pipe rule is already there, both are left from an install whose hooks were deleted.
	first := len(earlier) == 0 && allowRuleIndex(e, pipeRule(s.Binary)) < 0
	for _, rule := range []string{pipefailRule, pipeRule(s.Binary)} {
		if allowRuleIndex(e, rule) < 0 {
			e.do(e.doc.Append(rule, "permissions", "allow"))
		} else if first {
			e.receipt.Existed = append(e.receipt.Existed, rule)
		}
	}
	e.Notes = slices.Insert(e.Notes, 0, "Two hooks for Bash, and the allow rules "+pipefailRule+" and "+pipeRule(s.Binary)+".")
	e.Next = append(e.Next, "Restart Claude Code.")
	return e.plan()
}

func (claude) Uninstall(s Setup) (Plan, error) {
	e, err := claudeTarget(s).edit()
	if err != nil {
		return Plan{}, err
	}
	binaries := e.ownBinaries()
	if !e.receipt.Time.IsZero() {
		binaries = append(binaries, s.Binary) // the user may have removed the hooks, and left the rules
	}
	e.uninstall()
	for _, binary := range binaries {
		removeAllowRule(e, pipefailRule)
		removeAllowRule(e, pipeRule(binary))
		e.prune("permissions", "allow")
	}
	return e.plan()
}

func allowRuleIndex(e *settingsEdit, rule string) int {
	return slices.IndexFunc(history.Elements(e.get("permissions", "allow")), func(r gjson.Result) bool { return r.Str == rule })
}

// removeAllowRule removes a rule, unless the user had it before the install.
func removeAllowRule(e *settingsEdit, rule string) {
	if i := allowRuleIndex(e, rule); i >= 0 && !slices.Contains(e.receipt.Existed, rule) {
		e.do(e.doc.Remove("permissions", "allow", i))
	}
}

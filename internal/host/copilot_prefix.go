package host

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/history"
	clauderules "github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
)

// prefix answers upstream's hook, which fires only before a call. Copilot's own
// deny rules are launch flags, which no hook sees. Upstream's users keep theirs
// in Claude Code's settings, so those hold a line back, but approve none.
func (c copilotCall) prefix(binary string) []byte {
	if Disabled() {
		c.pass(meter.Wrap, "disabled")
		return nil
	}
	rules, err := clauderules.Load(clauderules.Locate(c.dir))
	if err != nil {
		c.pass(meter.Wrap, "rules-unreadable")
		return nil
	}
	if restricted(rules, c.line) {
		c.pass(meter.Wrap, "rule")
		return nil
	}
	result := rewrite.Wrap(c.line, filters.Rewrite(resolvedIfAbsent(binary), c.dir))
	if len(result.Wrapped) == 0 {
		c.pass(meter.Wrap, "not-in-table")
		return c.mend(binary)
	}
	e := c.offer(meter.Wrap, result.Wrapped)
	// In VS Code's terminal, a run does not know its agent.
	e.Rewritten, e.Observable = true, c.inCLI()
	meter.Record(e)
	return c.runInstead(result.Line, c.inCLI() && copilotApproves(copilotApprovals(c.dir), c.line))
}

// copilotApprovals returns the commands that the user has told Copilot CLI always to allow in a project.
func copilotApprovals(dir string) (commands []string) {
	location := copilotSetting("permissions-config.json", "locations").Map()[state.Project(dir)]
	for _, approval := range history.Elements(location.Get("tool_approvals")) {
		if approval.Get("kind").Str == "commands" {
			for _, command := range history.Elements(approval.Get("commandIdentifiers")) {
				commands = append(commands, command.Str)
			}
		}
	}
	return commands
}

// copilotApproves reports whether approvals cover all of line. Copilot asks
// separately about redirects, URLs and paths outside the project.
func copilotApproves(approvals []string, line string) bool {
	commands, _ := rewrite.Commands(line)
	reachesOut := func(word string) bool {
		return strings.HasPrefix(word, "/") || strings.Contains(word, "=/") || strings.Contains(word, "://") ||
			strings.HasPrefix(word, "-") && strings.Contains(word, "/") || slices.Contains(strings.Split(strings.ReplaceAll(word, "=", "/"), "/"), "..")
	}
	return len(commands) > 0 && !strings.ContainsAny(line, "<>$`~(){}") && !slices.ContainsFunc(commands, func(c rewrite.Simple) bool {
		if c.Dynamic || len(c.Assigns) > 0 || len(c.Words) == 0 || slices.ContainsFunc(c.Words, reachesOut) {
			return true
		}
		name := c.Words[0]
		if (name == "git" || name == "gh") && len(c.Words) > 1 {
			name += " " + c.Words[1]
		}
		return !slices.Contains(approvals, name)
	})
}

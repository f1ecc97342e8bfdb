package copilot

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
)

// prefix answers upstream's hook, which fires only before a call. A user's own
// deny rules are launch flags, which no hook sees.
func (c shellCall) prefix(binary string) []byte {
	r := c.Wrap(rewrite.Options{Binary: hook.NameOr(binary)}, func(r *hook.Rewrite) error {
		r.Unobserved = !c.inCLI() // in VS Code's terminal, a run does not know its agent
		heldBack, err := restricted(c.Dir, r.Typed, r.Line)
		if heldBack {
			r.Withdraw(decide.Rule)
		}
		return err
	})
	switch r.Reason {
	case "":
		return c.runInstead(r.Line, c.inCLI() && approves(approvedCommands(c.Dir), c.Line))
	case decide.Rule, decide.RulesUnreadable, decide.ShellSetUp:
		return nil
	default:
		return c.mend(binary)
	}
}

// approvedCommands returns the commands that the user has told Copilot CLI always to allow in a project.
func approvedCommands(dir string) (commands []string) {
	location := setting("permissions-config.json", "locations").Map()[state.Project(dir)]
	for _, approval := range history.Elements(location.Get("tool_approvals")) {
		if approval.Get("kind").Str == "commands" {
			for _, command := range history.Elements(approval.Get("commandIdentifiers")) {
				commands = append(commands, command.Str)
			}
		}
	}
	return commands
}

// approves reports whether approvals cover all of line. Copilot asks
// separately about redirects, URLs and paths outside the project.
func approves(approvals []string, line string) bool {
	commands, _ := rewrite.Commands(line)
	if len(commands) == 0 || strings.ContainsAny(line, "<>$`~(){}") {
		return false
	}
	return !slices.ContainsFunc(commands, func(c rewrite.Simple) bool {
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

// reachesOut reports a word that may name a URL, or a path outside the project.
func reachesOut(word string) bool {
	absolute := strings.HasPrefix(word, "/") || strings.Contains(word, "=/") || strings.Contains(word, "://")
	flagWithPath := strings.HasPrefix(word, "-") && strings.Contains(word, "/")
	climbs := slices.Contains(strings.Split(strings.ReplaceAll(word, "=", "/"), "/"), "..")
	return absolute || flagWithPath || climbs
}

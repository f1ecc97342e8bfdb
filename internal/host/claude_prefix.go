package host

import (
	"strings"

	"github.com/rtk/rtk/internal/filters"
	clauderules "github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/rewrite"
)

// claudePrefix serves the hook that upstream rtk installed. With no after hook,
// only a prefix can compress, and it needs an approval where the bare command
// had one. Rules given as launch flags cannot be seen from here.
func claudePrefix(h Hook, call shellCall, rules clauderules.Rules) []byte {
	opts := filters.Rewrite(resolvedIfAbsent(h.Binary), call.dir)
	excluded := opts.Skip
	if strings.Contains(call.dir+"/", "/.claude/worktrees/") {
		// There Claude Code refuses git behind any other program.
		opts.Skip = func(c rewrite.Command, argv []string) bool {
			return strings.HasPrefix(c.Name, "git ") || excluded != nil && excluded(c, argv)
		}
	}
	result := rewrite.Wrap(call.line, opts)
	switch {
	case result.Line == call.line:
		call.pass(meter.Wrap, "not-in-table")
		return nil
	case restricted(rules, call.line) || restricted(rules, result.Line):
		call.pass(meter.Wrap, "rule")
		return nil
	}
	e := call.offer(meter.Wrap, result.Wrapped)
	e.Rewritten, e.Observable = len(result.Wrapped) > 0, len(result.Wrapped) > 0
	meter.Record(e)
	decision := ""
	if rules.Judge(call.line).Verdict == clauderules.Allow {
		decision = "allow"
	}
	return preToolUseReply(h.Payload.Get("tool_input"), result.Line, decision)
}

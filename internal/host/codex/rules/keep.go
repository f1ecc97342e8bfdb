package rules

import (
	"path"
	"slices"

	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/rewrite"
)

// Keep returns proposed, unless a rule decides on that or on the typed line. Then
// it returns a line that keeps Codex's verdict: at most its own calls of rtk change.
func (rs Rules) Keep(typed, proposed, binary string) (line string, ruled bool) {
	if rule, ok := rs.Match(typed); ok && rule.about("rtk", "bash", "zsh", "sh") {
		return typed, true // any change could lose the match
	} else if ok {
		typed = hook.WithoutRTK(typed, binary)
	} else if _, ok := rs.Match(proposed); !ok {
		return proposed, false
	}
	all := func(rewrite.Command, []string) bool { return true }
	return rewrite.Wrap(typed, rewrite.Options{Binary: binary, Skip: all}).Line, true
}

func (r Rule) about(programs ...string) bool {
	return slices.ContainsFunc(r.pattern[0], func(c string) bool { return slices.Contains(programs, path.Base(c)) })
}

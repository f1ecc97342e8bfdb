package rules

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/rewrite"
)

const twinsHeader = "# Written by `rtk init` from your own rules. Edit those, then run it again.\n"

// TwinsFile is where the twins go.
func (d Dirs) TwinsFile() string { return host.Below(d.User, "policies/rtk.toml") }

// IsTwins reports whether rtk init wrote a policy file.
func IsTwins(data []byte) bool { return bytes.HasPrefix(data, []byte(twinsHeader)) }

func (r rule) recalls() bool { return strings.HasSuffix(r.prefix, " recall") }

// Twins returns a policy file that says of `RTK CMD` what the user's rules say
// of CMD, and the prefixes that it allows. rtk is the binary as a shell word.
// The file is nil if there is nothing to allow.
//
// Deny and ask rules have twins too, or `git push` would be let through by the
// twin of a rule for `git`. An allow rule has one only if it names a command in
// the table: a pattern might amount to allowing all that rtk can run.
func (p Policy) Twins(rtk string) (file []byte, allowed []string) {
	var twins policyFile
	highest := 0
	for _, r := range p.rules {
		w := written{
			ToolName: ShellTool, Subagent: r.subagent, Decision: r.decision, Modes: r.modes,
			Priority: min(r.rank-userTier, maxPriority), Interactive: r.interactive,
			Redirects: r.redirects, Substitutes: r.substitutes,
		}
		tooWide := r.decision == allow && (r.rank >= adminTier || !inTable(r.prefix))
		switch {
		case r.twin || r.rank < userTier || r.ofExtension || tooWide:
			continue
		case r.prefix != "" && r.decision == allow:
			w.CommandPrefix = rtk + " " + separator(r.prefix) + r.prefix
		case r.prefix != "": // it must hold against an allow rule in either spelling
			w.CommandPrefix = rtk + " -- " + r.prefix
			twins.Rules = append(twins.Rules, w)
			w.CommandPrefix = rtk + " " + r.prefix
		case r.regex != "":
			w.CommandRegex = regexp.QuoteMeta(rtk) + " (?:-- )?(?:" + r.regex + ")"
		default:
			continue
		}
		if r.decision == allow {
			allowed, highest = append(allowed, r.prefix), max(highest, w.Priority)
		}
		twins.Rules = append(twins.Rules, w)
	}
	if allowed == nil {
		return nil, nil
	}
	twins.Rules = append(twins.Rules, written{
		ToolName: ShellTool, CommandPrefix: rtk + " recall", Decision: allow, Priority: highest,
		Modes: []string{normal, autoEdit, yolo},
	})
	text, _ := toml.Marshal(twins) // strings, numbers and booleans always encode
	return append([]byte(twinsHeader+"\n"), text...), allowed
}

// inTable reports whether a command in the table can start with prefix.
func inTable(prefix string) bool {
	words := strings.Fields(prefix)
	if len(words) == 0 {
		return false
	}
	namesProgram := func(row rewrite.Row) bool {
		return slices.Contains(strings.Split(firstWord(row.Words), "|"), words[0])
	}
	return rewrite.Lookup(words).Tool != "" || len(words) == 1 && slices.ContainsFunc(rewrite.Table(), namesProgram)
}

// separator returns the "-- " that the hook puts before some programs, or "".
func separator(prefix string) string {
	if strings.HasPrefix(rewrite.Wrap(prefix, rewrite.Options{Binary: "/rtk"}).Line, "/rtk -- ") {
		return "-- "
	}
	return ""
}

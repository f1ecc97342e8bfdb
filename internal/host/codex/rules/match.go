package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/rtk/rtk/rewrite"
)

// Allow is the decision of a rule that runs a command unasked, outside the sandbox.
const Allow = "allow"

// A Rule decides on the commands that begin with its words.
type Rule struct {
	Decision string // Allow, "prompt" or "forbidden"
	File     string // empty for what is built into Codex

	pattern [][]string // the choices for each word
}

// String returns the rule's words, as in "git push|pull".
func (r Rule) String() string {
	words := make([]string, len(r.pattern))
	for i, choices := range r.pattern {
		words[i] = strings.Join(choices, "|")
	}
	return strings.Join(words, " ")
}

func (r Rule) complete() bool {
	empty := func(choices []string) bool { return len(choices) == 0 }
	return len(r.pattern) > 0 && !slices.ContainsFunc(r.pattern, empty)
}

// matches takes a program by its name alone, as Codex mostly does.
func (r Rule) matches(words []string) bool {
	if len(words) < len(r.pattern) {
		return false
	}
	for i, choices := range r.pattern {
		if !slices.Contains(choices, words[i]) && (i > 0 || !r.about(path.Base(words[0]))) {
			return false
		}
	}
	return true
}

// Rules are the rules in all of Codex's configuration.
type Rules []Rule

// maxPrefixWords bounds the work on a command with absurdly many wrappers.
const maxPrefixWords = 32

// Match returns the strictest rule that matches any command anywhere in line,
// with or without its wrappers and rtk prefix.
func (rs Rules) Match(line string) (Rule, bool) {
	commands, _ := rewrite.Commands(line) // a line that cannot be parsed is matched whole
	var forms [][]string
	for _, c := range commands {
		peeled := c.Peeled()
		for i := range min(len(c.Words)-len(peeled), maxPrefixWords) {
			forms = append(forms, c.Words[i:])
		}
		forms = append(forms, peeled)
	}
	// Codex judges a line that is more than plain words as one call of the
	// shell, and "always allow" then saves that call.
	for _, shell := range [...]string{"bash", "zsh", "sh"} {
		forms = append(forms, []string{shell, "-lc", line}, []string{shell, "-c", line})
	}
	return rs.strongest(forms)
}

func (rs Rules) strongest(forms [][]string) (found Rule, ok bool) {
	for _, rule := range rs {
		if (!ok || rule.strength() > found.strength()) && slices.ContainsFunc(forms, rule.matches) {
			found, ok = rule, true
		}
	}
	if (!ok || found.Decision == Allow) && slices.ContainsFunc(forms, forcesRemoval) {
		return Rule{Decision: "prompt", pattern: [][]string{{"rm"}, {"-f"}}}, true
	}
	return found, ok
}

func (r Rule) strength() int { return slices.Index([]string{Allow, "prompt", "forbidden"}, r.Decision) }

// forcesRemoval reports the one command that Codex asks about without a rule.
func forcesRemoval(words []string) bool {
	return len(words) > 0 && path.Base(words[0]) == "rm" && slices.ContainsFunc(words[1:], func(arg string) bool {
		shortFlags := strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--")
		return arg == "--force" || shortFlags && strings.Contains(arg, "f")
	})
}

package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/rewrite"
)

// A Verdict is what the rules say of a line.
type Verdict string

// The verdicts, from the strongest down.
const (
	Deny     Verdict = "deny"
	Ask      Verdict = "ask"
	Allow    Verdict = "allow"
	Unlisted Verdict = "unlisted"
)

// A Decision is a verdict and, for Deny and Ask, the rule behind it.
type Decision struct {
	Verdict Verdict
	Rule    string // as written, such as Bash(git push:*)
	File    string // the settings file that holds it
}

// Judge returns Deny or Ask if such a rule matches any command anywhere in line,
// with or without its assignments, wrappers and rtk prefix. It returns Allow if
// allow rules cover every command, and the line computes nothing, assigns
// nothing and writes no file by a redirect.
func (r Rules) Judge(line string) Decision {
	// A line that cannot be parsed has no commands: it is matched whole, and
	// never allowed.
	commands, _ := rewrite.Commands(line)
	forms := spellings(line, commands)
	if found, ok := restricts(r.deny, forms); ok {
		return Decision{Deny, found.text, found.file}
	}
	if found, ok := restricts(r.ask, forms); ok {
		return Decision{Ask, found.text, found.file}
	}
	unlisted := func(c rewrite.Simple) bool { return !r.allows(c) }
	if len(commands) == 0 || slices.ContainsFunc(commands, unlisted) {
		return Decision{Verdict: Unlisted}
	}
	return Decision{Verdict: Allow}
}

// Unsandboxed reports whether sandbox.excludedCommands matches a command of
// line. Behind rtk it would no longer match, and would land in the sandbox.
func (r Rules) Unsandboxed(line string) bool {
	commands, _ := rewrite.Commands(line)
	_, ok := restricts(r.unsandboxed, spellings(line, commands))
	return ok
}

// Restricted reports whether line is denied, asked about, or exempt from the sandbox.
func (r Rules) Restricted(line string) bool {
	verdict := r.Judge(line).Verdict
	return verdict == Deny || verdict == Ask || r.Unsandboxed(line)
}

// maxPrefixWords bounds the work on a command with absurdly many wrappers.
const maxPrefixWords = 32

// spellings returns line, and each command with less and less of its prefix.
func spellings(line string, commands []rewrite.Simple) []string {
	forms := []string{strings.TrimSpace(line)}
	for _, c := range commands {
		words, peeled := slices.Concat(c.Assigns, c.Words), c.Peeled()
		for i := range min(len(words)-len(peeled), maxPrefixWords) {
			forms = append(forms, strings.Join(words[i:], " "))
		}
		forms = append(forms, strings.Join(peeled, " "))
	}
	return forms
}

func restricts(rules []rule, forms []string) (rule, bool) {
	for _, r := range rules {
		// The forms have lost their quotes.
		unquoted := rule{pattern: strings.NewReplacer(`"`, "", "'", "").Replace(r.pattern)}
		if slices.ContainsFunc(forms, r.matches) || slices.ContainsFunc(forms, unquoted.matches) {
			return r, true
		}
	}
	return rule{}, false
}

func (r Rules) allows(c rewrite.Simple) bool {
	if c.Dynamic || c.WritesFile || len(c.Assigns) > 0 || len(c.Words) == 0 {
		return false
	}
	peeled := c.Peeled()
	return r.covers(c.Words) || harmless(c.Words[:len(c.Words)-len(peeled)]) && r.covers(peeled)
}

func (r Rules) covers(words []string) bool {
	words = slices.Clone(words)
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n") {
			words[i] = strconv.Quote(word) // one word must not pass for several
		}
	}
	text := strings.Join(words, " ")
	return slices.ContainsFunc(r.allow, func(a rule) bool { return a.matches(text) })
}

// harmless reports whether a prefix cannot change what its command does, as
// env can, or be a program of the project's, as ./rtk can.
func harmless(prefix []string) bool {
	for i, word := range prefix {
		switch word {
		case "rtk", "bypass", "proxy", "--as", "timeout", "time", "nice", "nohup":
		default:
			startsWithDigit := strings.IndexAny(word, "0123456789") == 0
			isDuration := startsWithDigit && strings.Trim(word, "0123456789.smhd") == ""
			if i == 0 || !isDuration && prefix[i-1] != "--as" {
				return false
			}
		}
	}
	return true
}

type rule struct{ text, pattern, file string }

// bashRules returns those entries of a permission list that concern the shell.
func bashRules(entries []string, file string) (rules []rule) {
	for _, text := range entries {
		if text == "Bash" {
			rules = append(rules, rule{text, "*", file})
		}
		pattern, ok := strings.CutPrefix(text, "Bash(")
		if ok && strings.HasSuffix(pattern, ")") && pattern != ")" {
			pattern = strings.NewReplacer(`\(`, "(", `\)`, ")").Replace(pattern[:len(pattern)-1])
			rules = append(rules, rule{text, strings.TrimSpace(pattern), file})
		}
	}
	return rules
}

// matches reports whether the rule covers command. A final ":*" or " *" stands
// for any further words, or none.
func (r rule) matches(command string) bool {
	for _, suffix := range []string{":*", " *"} {
		if prefix, ok := strings.CutSuffix(r.pattern, suffix); ok {
			return wildcard(prefix, command) || wildcard(prefix+" *", command)
		}
	}
	return wildcard(r.pattern, command)
}

// wildcard matches all of text against a pattern in which * is any text.
func wildcard(pattern, text string) bool {
	literal, pattern, more := strings.Cut(pattern, "*")
	text, ok := strings.CutPrefix(text, literal)
	if !more {
		return ok && text == ""
	}
	for ok {
		literal, pattern, more = strings.Cut(pattern, "*")
		if !more {
			return strings.HasSuffix(text, literal)
		}
		_, text, ok = strings.Cut(text, literal)
	}
	return false
}

// Lists reports whether an allow rule of exactly that text is in force.
func (r Rules) Lists(text string) bool {
	return slices.ContainsFunc(r.allow, func(a rule) bool { return a.text == text })
}

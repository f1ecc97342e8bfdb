// Package rules judges a shell line by OpenCode's permission rules.
package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"mvdan.cc/sh/v3/syntax"

	"github.com/rtk/rtk/internal/system"
)

// Rules are the permissions of each of OpenCode's agents, and under "" those of all.
type Rules map[string][]entry

// An entry is a key of a permission object: a tool or a pattern, with its action
// or the patterns below it. The last that matches decides.
type entry struct {
	key, action string
	below       []entry
}

// merge lays a later file's permissions over earlier ones. A key keeps its place.
func merge(entries []entry, later gjson.Result) []entry {
	if later.Type == gjson.String {
		later = gjson.Parse(`{"*":` + later.Raw + `}`)
	}
	later.ForEach(func(key, value gjson.Result) bool {
		i := slices.IndexFunc(entries, func(e entry) bool { return e.key == key.Str })
		if i < 0 {
			i, entries = len(entries), append(entries, entry{key: key.Str})
		}
		entries[i].action = value.Str
		if value.IsObject() {
			entries[i].below = merge(entries[i].below, value)
		} else {
			entries[i].below = nil
		}
		return true
	})
	return entries
}

// overlay replaces entries with the later ones of the same key, and adds the others.
func overlay(entries, later []entry) []entry {
	for _, e := range later {
		i := slices.IndexFunc(entries, func(earlier entry) bool { return earlier.key == e.key })
		if i < 0 {
			entries = append(entries, e)
		} else {
			entries[i] = e
		}
	}
	return entries
}

// Same reports whether two forms of a line get the same verdict, command by
// command. If agent is empty, that must hold for every agent.
func (r Rules) Same(agent, line, changed string) bool {
	before, after := commands(line), commands(changed)
	for name := range r {
		inherited := name == "" && r[agent] == nil
		applies := agent == "" || name == agent || inherited
		alike := func(a, b string) bool { return r.verdict(name, a) == r.verdict(name, b) }
		if applies && !slices.EqualFunc(before, after, alike) {
			return false
		}
	}
	return before != nil
}

// Denies reports a command that some agent, which may run others, may not run.
func (r Rules) Denies(command string) bool {
	for name, own := range r {
		noShell := slices.ContainsFunc(own, func(e entry) bool { return e.key == "bash" && e.action == "deny" })
		if !noShell && r.verdict(name, command) == "deny" {
			return true
		}
	}
	return false
}

func (r Rules) verdict(agent, command string) string {
	action := "allow"
	for _, tool := range slices.Concat(r[""], r[agent]) {
		if !matches(tool.key, "bash") {
			continue
		}
		if tool.action != "" {
			action = tool.action
		}
		for _, rule := range tool.below {
			if matches(withHome(rule.key), command) {
				action = rule.action
			}
		}
	}
	return action
}

// withHome expands the home folder at the start of a pattern.
func withHome(pattern string) string {
	home := system.Home()
	if pattern == "~" || strings.HasPrefix(pattern, "~/") {
		return home + pattern[1:]
	}
	if rest, ok := strings.CutPrefix(pattern, "$HOME"); ok {
		return home + rest
	}
	return pattern
}

// matches knows * and ?. A pattern that ends in " *" also matches no arguments.
func matches(pattern, text string) bool {
	pattern, text = strings.ReplaceAll(pattern, `\`, "/"), strings.ReplaceAll(text, `\`, "/")
	if i := strings.IndexAny(pattern, "*? "); i < 0 || !strings.HasPrefix(text, pattern[:i]) {
		return pattern == text // spares most rules the compiling
	}
	expression := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern))
	if start, ok := strings.CutSuffix(expression, " .*"); ok {
		expression = start + "( .*)?"
	}
	matched, _ := regexp.MatchString("(?s)^"+expression+"$", text)
	return matched
}

// commands returns the text that OpenCode matches for each command: as typed, with its redirects.
func commands(line string) (texts []string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil
	}
	for node := range syntax.Preorder(file) {
		stmt, ok := node.(*syntax.Stmt)
		if !ok {
			continue
		}
		if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
			end := call.End().Offset()
			for _, redirect := range stmt.Redirs {
				end = max(end, redirect.End().Offset())
			}
			texts = append(texts, line[call.Pos().Offset():min(int(end), len(line))])
		}
	}
	return texts
}

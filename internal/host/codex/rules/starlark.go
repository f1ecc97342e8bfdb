package rules

import (
	"errors"
	"fmt"
	"regexp"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

var errPattern = errors.New("the pattern is missing, or is not a list of words")

// parseRules runs a .rules file, which is a Starlark program.
func parseRules(data []byte) (rules []Rule, err error) {
	dialect := syntax.FileOptions{TopLevelControl: true, GlobalReassign: true, Recursion: true}
	file, err := dialect.Parse("line", data, 0) // an error then begins "line:2:7"
	if err != nil {
		file, err = dialect.Parse("line", withoutFStrings(string(data)), 0)
	}
	if err != nil {
		return nil, err
	}
	if err := addSizeChecks(file); err != nil {
		return nil, err
	}
	add := func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named keywords) (starlark.Value, error) {
		rule, err := prefixRule(t, args, named)
		rules = append(rules, rule)
		return starlark.None, err
	}
	builtins := starlark.StringDict{
		"prefix_rule":     starlark.NewBuiltin("prefix_rule", add),
		"host_executable": starlark.NewBuiltin("host_executable", ignore), // it only narrows a rule
		"network_rule":    starlark.NewBuiltin("network_rule", ignore),
		valueCheck:        starlark.NewBuiltin(valueCheck, checkSize),
		factorCheck:       starlark.NewBuiltin(factorCheck, checkSize),
	}
	program, err := starlark.FileProgram(file, builtins.Has)
	if err != nil {
		return nil, err
	}
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}} // without a Load, `load` fails
	thread.SetMaxExecutionSteps(maxSteps + uint64(len(data)))
	_, err = program.Init(thread, builtins)
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		return nil, fmt.Errorf("%s: %w", failure.CallStack[0].Pos, err)
	}
	return rules, err
}

type keywords = []starlark.Tuple

func ignore(*starlark.Thread, *starlark.Builtin, starlark.Tuple, keywords) (starlark.Value, error) {
	return starlark.None, nil
}

func prefixRule(thread *starlark.Thread, args starlark.Tuple, named keywords) (Rule, error) {
	rule := Rule{Decision: Allow}
	var pattern *starlark.List
	var unused starlark.Value
	err := starlark.UnpackArgs("prefix_rule", args, named, "pattern", &pattern, "decision?", &rule.Decision,
		"match?", &unused, "not_match?", &unused, "justification?", &unused)
	if err != nil {
		return rule, err
	}
	if rule.strength() < 0 {
		return rule, fmt.Errorf("the decision %q is not allow, prompt or forbidden", rule.Decision)
	}
	for word := range pattern.Elements() {
		choices := choicesOf(word)
		rule.pattern = append(rule.pattern, choices)
		thread.Steps += uint64(len(choices))
		if len(choices) == 0 || len(rule.pattern)*len(choices) > maxSteps {
			return rule, errPattern
		}
	}
	if !rule.complete() {
		return rule, errPattern
	}
	return rule, nil
}

// choicesOf returns nil unless word is a string or a list of strings.
func choicesOf(word starlark.Value) (choices []string) {
	list, ok := word.(*starlark.List)
	if !ok {
		list = starlark.NewList([]starlark.Value{word})
	}
	for item := range list.Elements() {
		text, ok := starlark.AsString(item)
		if !ok {
			return nil
		}
		choices = append(choices, text)
	}
	return choices
}

// withoutFStrings turns f"a{b}" into "a{}".format(b), since only Codex's Starlark has the first.
func withoutFStrings(source string) string {
	// Comments and other strings are matched too, so that nothing inside them is taken for an f-string.
	token := regexp.MustCompile(`(?s)#[^\n]*|\w*(""".*?"""|'''.*?'''|"(\\.|[^"\\])*"|'(\\.|[^'\\])*')`)
	field := regexp.MustCompile(`\{\{|\{([^{}!]+)(![sr])?\}`)
	return token.ReplaceAllStringFunc(source, func(text string) string {
		if text[0] != 'f' {
			return text
		}
		arguments := ""
		template := field.ReplaceAllStringFunc(text[1:], func(found string) string {
			if found == "{{" {
				return found
			}
			arguments += field.ReplaceAllString(found, "($1),")
			return field.ReplaceAllString(found, "{$2}")
		})
		return template + ".format(" + arguments + ")"
	})
}

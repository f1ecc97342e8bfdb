package rules

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const maxListDepth = 8

var (
	errComputed = errors.New("rtk understands only rules and variables that are made of strings and lists")
	errPattern  = errors.New("the pattern is missing, or is not a list of words")
)

// parseRules reads a .rules file. That is a Starlark program, but as Codex and
// most people write it, only a list of calls. An interpreter would cost every
// command its start-up time.
func parseRules(data []byte) (rules []Rule, err error) {
	p := parser{rest: string(data), variables: map[string]value{}}
	for p.skipBlank(); p.rest != "" && p.err == nil; p.skipBlank() {
		switch name := p.name(); {
		case name == "":
			p.value(0) // a string that documents the file
		case p.accept("="):
			p.variables[name] = p.value(0)
		case name == "prefix_rule":
			rules = append(rules, p.prefixRule())
		case name == "host_executable", name == "network_rule":
			p.arguments() // the one only narrows a rule, the other is about hosts
		default:
			p.fail(errComputed)
		}
	}
	if p.err != nil {
		return nil, fmt.Errorf("line %d: %w", 1+strings.Count(string(data[:len(data)-p.unread]), "\n"), p.err)
	}
	return rules, nil
}

// A value is a string or, if list is not nil, a list.
type value struct {
	text string
	list []value
}

type parser struct {
	rest      string
	variables map[string]value
	err       error
	unread    int // the bytes that were left at err
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err, p.unread, p.rest = err, len(p.rest), ""
	}
}

func (p *parser) skipBlank() {
	for p.rest != "" {
		switch p.rest[0] {
		case ' ', '\t', '\r', '\n':
			p.rest = p.rest[1:]
		case '#':
			_, p.rest, _ = strings.Cut(p.rest, "\n")
		default:
			return
		}
	}
}

func (p *parser) accept(token string) (ok bool) {
	p.skipBlank()
	p.rest, ok = strings.CutPrefix(p.rest, token)
	return ok
}

func (p *parser) name() string {
	p.skipBlank()
	rest := strings.TrimLeftFunc(p.rest, func(c rune) bool {
		return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
	})
	name := p.rest[:len(p.rest)-len(rest)]
	p.rest = rest
	return name
}

// sequence calls item for each of the items before end.
func (p *parser) sequence(end string, item func()) {
	for p.err == nil && !p.accept(end) {
		if item(); !p.accept(",") && !strings.HasPrefix(p.rest, end) {
			p.fail(errComputed)
		}
	}
}

// arguments reads a call, and returns what prefix_rule takes first and second.
func (p *parser) arguments() (pattern, decision value) {
	if !p.accept("(") {
		p.fail(errComputed)
	}
	position := 0
	p.sequence(")", func() {
		start := p.rest
		keyword := p.name()
		if !p.accept("=") {
			keyword, p.rest = "", start
			position++
		}
		switch v := p.value(0); {
		case keyword == "pattern", keyword == "" && position == 1:
			pattern = v
		case keyword == "decision", keyword == "" && position == 2:
			decision = v
		}
	})
	return pattern, decision
}

func (p *parser) prefixRule() Rule {
	pattern, decision := p.arguments()
	rule := Rule{Decision: decision.text}
	if rule.Decision == "" {
		rule.Decision = Allow
	}
	for _, word := range pattern.list {
		var choices []string
		if word.list == nil {
			choices = []string{word.text}
		}
		for _, choice := range word.list {
			choices = append(choices, choice.text)
		}
		rule.pattern = append(rule.pattern, choices)
	}
	if !rule.complete() {
		p.fail(errPattern)
	}
	return rule
}

func (p *parser) value(depth int) value {
	if depth < maxListDepth && p.accept("[") {
		list := []value{}
		p.sequence("]", func() { list = append(list, p.value(depth+1)) })
		return value{list: list}
	}
	for _, quote := range [...]string{`"""`, `"`, `'''`, `'`} {
		if p.accept(quote) {
			return value{text: p.quoted(quote)}
		}
	}
	v, ok := p.variables[p.name()]
	if !ok {
		p.fail(errComputed)
	}
	return v
}

// quoted reads a string whose opening quote has been read.
func (p *parser) quoted(quote string) string {
	var text []byte
	for {
		i := strings.IndexAny(p.rest, `\"'`)
		if i < 0 {
			p.fail(errors.New("a string does not end"))
			return ""
		}
		plain, rest := p.rest[:i], p.rest[i:]
		if p.rest = rest[1:]; strings.HasPrefix(rest, quote) {
			if p.rest = rest[len(quote):]; text == nil {
				return plain
			}
			return string(text) + plain
		}
		switch text = append(text, plain...); {
		case rest[0] != '\\':
			text = append(text, rest[0])
		case strings.HasPrefix(rest, `\'`), strings.HasPrefix(rest, `\"`):
			text, p.rest = append(text, rest[1]), rest[2:]
		default:
			char, _, tail, err := strconv.UnquoteChar(rest, 0)
			if err != nil {
				p.fail(errors.New("a string has an unknown escape"))
				return ""
			}
			text, p.rest = append(text, string(char)...), tail
		}
	}
}

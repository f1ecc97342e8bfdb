package filters

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A pass takes one output through a filter's steps, in one part or in several.
type pass struct {
	*Filter
	escapes *regexp.Regexp

	whole    []string // for match_output: every line so far
	size     int      // of those lines; past maxHeld they are given up
	selected int      // lines that reached head_lines
	counted  int      // lines that reached max_lines
	spoke    bool     // more than whitespace has been left
}

// apply filters a complete text, as an inline test does.
func (f *Filter) apply(text string) string {
	lines, _ := (&pass{Filter: f}).run(text, func() bool { return true })
	return strings.Join(lines, "\n")
}

// run filters the next part, and says how many of its lines are gone. mayConclude
// is asked before a message takes their place.
func (p *pass) run(text string, mayConclude func() bool) (lines []string, dropped int) {
	lines = p.edit(text)
	all := len(lines)
	if message, ok := p.verdict(lines); ok && mayConclude() {
		return []string{message}, all
	}
	lines = slices.DeleteFunc(lines, func(line string) bool {
		return anyMatches(p.strip, line) || len(p.keep) > 0 && !anyMatches(p.keep, line)
	})
	dropped = all - len(lines)
	if p.def.TruncateAt != nil {
		for i, line := range lines {
			lines[i] = truncate(line, *p.def.TruncateAt)
		}
	}
	lines, omitted := p.ends(lines)
	lines, truncated := p.capped(lines)
	p.spoke = p.spoke || slices.ContainsFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if !p.spoke && p.def.OnEmpty != nil && mayConclude() {
		return []string{*p.def.OnEmpty}, all
	}
	if omitted > 0 && truncated > 0 && !slices.Contains(lines, omission(omitted)) {
		truncated-- // one of them was the mark of the gap
	}
	return lines, dropped + omitted + truncated
}

// edit splits text into lines, and applies strip_ansi and replace.
func (p *pass) edit(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if bare, ended := strings.CutSuffix(line, "\n"); ended {
			line = strings.TrimSuffix(bare, "\r")
		}
		if p.def.StripANSI && strings.Contains(line, "\x1b[") {
			if p.escapes == nil {
				p.escapes = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`)
			}
			line = p.escapes.ReplaceAllString(line, "")
		}
		for _, r := range p.replacements {
			if len(line) <= maxHeld { // rules can feed each other without bound
				line = r.pattern.replace(line, r.template)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// verdict returns the message that match_output gives for all lines so far.
func (p *pass) verdict(lines []string) (message string, ok bool) {
	if len(p.verdicts) == 0 {
		return "", false
	}
	for _, line := range lines {
		p.size += len(line) + 1
	}
	if p.size >= maxHeld {
		p.whole = nil
		return "", false
	}
	p.whole = append(p.whole, lines...)
	text := strings.Join(p.whole, "\n")
	for _, v := range p.verdicts {
		if v.pattern.matches(text) && (v.unless == nil || !v.unless.matches(text)) {
			return v.message, true
		}
	}
	return "", false
}

// ends applies head_lines, which counts from the start of the output, and
// tail_lines, which cannot wait for its end and so keeps that of each part.
func (p *pass) ends(lines []string) (kept []string, omitted int) {
	head, tail := max(0, orZero(p.def.HeadLines)-p.selected), orZero(p.def.TailLines)
	p.selected += len(lines)
	if p.def.HeadLines == nil && p.def.TailLines == nil || len(lines)-head <= tail {
		return lines, 0
	}
	omitted = len(lines) - head - tail
	return slices.Concat(lines[:head], []string{omission(omitted)}, lines[len(lines)-tail:]), omitted
}

func omission(lines int) string { return fmt.Sprintf("... (%d lines omitted)", lines) }

func (p *pass) capped(lines []string) (kept []string, truncated int) {
	room := max(0, orZero(p.def.MaxLines)-p.counted)
	p.counted += len(lines)
	if p.def.MaxLines == nil || len(lines) <= room {
		return lines, 0
	}
	truncated = len(lines) - room
	return append(lines[:room], fmt.Sprintf("... (%d lines truncated)", truncated)), truncated
}

func truncate(line string, most int) string {
	const mark = "..."
	if utf8.RuneCountInString(line) <= most {
		return line
	}
	return string([]rune(line)[:max(0, most-len(mark))]) + mark
}

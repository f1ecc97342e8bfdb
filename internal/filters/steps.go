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

// A row is a line of a filter's result: one of the text's, a message, or the mark of a gap.
type row struct {
	text      string
	from, to  int  // the lines of the part that it stands for, counting from 0, without to
	gap       bool // its text is then the mark that inline tests expect
	shortened bool
}

func gapFor(rows []row, mark string) row {
	return row{text: mark, from: rows[0].from, to: rows[len(rows)-1].to, gap: true}
}

// apply filters a complete text, as an inline test does.
func (f *Filter) apply(text string) string {
	rows, _ := (&pass{Filter: f}).run(text, func() bool { return true })
	lines := make([]string, len(rows))
	for i, r := range rows {
		lines[i] = r.text
	}
	return strings.Join(lines, "\n")
}

// run filters the next part, and says how many of its lines are gone. mayConclude
// is asked before a message takes their place.
func (p *pass) run(text string, mayConclude func() bool) (rows []row, dropped int) {
	lines := p.edit(text)
	if message, ok := p.verdict(lines); ok && mayConclude() {
		return []row{{text: message}}, len(lines)
	}
	for i, line := range lines {
		if anyMatches(p.strip, line) || len(p.keep) > 0 && !anyMatches(p.keep, line) {
			continue
		}
		shown := line
		if p.def.TruncateAt != nil {
			shown = truncate(line, *p.def.TruncateAt)
		}
		rows = append(rows, row{text: shown, from: i, to: i + 1, shortened: shown != line})
	}
	rows = p.capped(p.ends(rows))
	dropped = len(lines)
	for _, r := range rows {
		p.spoke = p.spoke || strings.TrimSpace(r.text) != ""
		if !r.gap {
			dropped--
		}
	}
	if !p.spoke && p.def.OnEmpty != nil && mayConclude() {
		return []row{{text: *p.def.OnEmpty}}, len(lines)
	}
	return rows, dropped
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
func (p *pass) ends(rows []row) []row {
	head, tail := max(0, orZero(p.def.HeadLines)-p.selected), orZero(p.def.TailLines)
	p.selected += len(rows)
	if p.def.HeadLines == nil && p.def.TailLines == nil || len(rows)-head <= tail {
		return rows
	}
	omitted := rows[head : len(rows)-tail]
	gap := gapFor(omitted, fmt.Sprintf("... (%d lines omitted)", len(omitted)))
	return slices.Concat(rows[:head], []row{gap}, rows[len(rows)-tail:])
}

func (p *pass) capped(rows []row) []row {
	room := max(0, orZero(p.def.MaxLines)-p.counted)
	p.counted += len(rows)
	if p.def.MaxLines == nil || len(rows) <= room {
		return rows
	}
	return append(rows[:room], gapFor(rows[room:], fmt.Sprintf("... (%d lines truncated)", len(rows)-room)))
}

const truncationMark = "..."

func truncate(line string, most int) string {
	if utf8.RuneCountInString(line) <= most {
		return line
	}
	return string([]rune(line)[:max(0, most-len(truncationMark))]) + truncationMark
}

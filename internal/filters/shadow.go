package filters

import (
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/rtk/rtk/rewrite"
)

// A Shadow is a filter that matches commands whose built-in compressor comes first.
type Shadow struct {
	Filter   string
	Commands []string
	Whole    bool // its pattern names no other command
}

// shadowOf tries the commands that a valid match_command spells out. Unless all of
// those are shadowed, it also tries the pattern on the commands of the table.
func shadowOf(name, matchCommand string) Shadow {
	p, _ := compilePattern(matchCommand)
	tree, _ := syntax.Parse(p.re.String(), syntax.Perl)
	spelled := slices.DeleteFunc(samples(tree.Simplify()), func(line string) bool { return !p.matches(line) })
	s := Shadow{Filter: name, Commands: shadowedAmong(spelled)}
	s.Whole = len(spelled) > 0 && len(s.Commands) == len(spelled)
	if !s.Whole {
		matched := slices.DeleteFunc(tableCommands(), func(line string) bool {
			return !p.matches(line) && !p.matches(line+" x")
		})
		s.Commands = append(s.Commands, shadowedAmong(matched)...)
	}
	s.Commands = distinct(s.Commands)
	return s
}

func shadowedAmong(lines []string) (shadowed []string) {
	for _, line := range lines {
		words := strings.Fields(line)
		if _, open := rewrite.Lookup(words).ForFilter(); !open && len(words) > 0 {
			shadowed = append(shadowed, strings.Join(words, " "))
		}
	}
	return shadowed
}

// distinct leaves out each line that an earlier one covers, as "make" does "make run".
func distinct(lines []string) (once []string) {
	for _, line := range lines {
		covers := func(earlier string) bool { return strings.HasPrefix(line+" ", earlier+" ") }
		if !slices.ContainsFunc(once, covers) {
			once = append(once, line)
		}
	}
	return once
}

// tableCommands spells out the alternatives of every row.
func tableCommands() (lines []string) {
	for _, row := range rewrite.Table() {
		starts := []string{""}
		for word := range strings.FieldsSeq(row.Words) {
			starts = joined(joined(starts, strings.Split(word, "|")), []string{" "})
		}
		for _, line := range starts {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// maxSamples bounds the work on a pattern with many groups of alternatives.
const maxSamples = 256

// samples returns a short text for each way through a pattern's alternatives.
func samples(re *syntax.Regexp) (texts []string) {
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return []string{strings.ToLower(string(re.Rune))}
		}
		return []string{string(re.Rune)}
	case syntax.OpCharClass:
		return classSamples(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{"x"}
	case syntax.OpCapture, syntax.OpPlus:
		return samples(re.Sub[0])
	case syntax.OpQuest:
		return append([]string{""}, samples(re.Sub[0])...)
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			texts = append(texts, samples(sub)...)
		}
		return texts
	case syntax.OpConcat:
		texts = []string{""}
		for _, sub := range re.Sub {
			texts = joined(texts, samples(sub))
		}
		return texts
	}
	return []string{""} // an anchor, or something that may be absent
}

// classSamples returns every member of a small class, which is how d(f|u) is parsed, and one of a large one.
func classSamples(ranges []rune) (texts []string) {
	const small = 8
	for char := ' '; char <= '~'; char++ {
		for pair := range slices.Chunk(ranges, 2) {
			if pair[0] <= char && char <= pair[1] {
				texts = append(texts, string(char))
			}
		}
	}
	switch {
	case len(texts) <= small:
		return texts
	case slices.Contains(texts, "x"):
		return []string{"x"}
	}
	return texts[:1]
}

// joined returns each start followed by each end, up to maxSamples.
func joined(starts, ends []string) (texts []string) {
	for _, start := range starts {
		for _, end := range ends[:min(len(ends), maxSamples-len(texts))] {
			texts = append(texts, start+end)
		}
	}
	return texts
}

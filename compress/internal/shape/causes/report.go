package causes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// exampleBytes is what the examples of one report share. None is cut below minExampleBytes.
	exampleBytes, minExampleBytes = 12_000, 600
	// variantBytes is what the one-line samples of a report share.
	variantBytes = 800
	// errorBytes is how much of an error a note quotes.
	errorBytes = 120
)

// report shows the examples. Counts are given only if the run has ended.
func report(groups []*group, examples map[*group]span, ended bool, out *engine.Sink) (lines []engine.Line) {
	if ended && len(groups) > 1 {
		lines = append(lines, totalNote(groups))
	}
	room := variantBytes
	for _, g := range groups {
		example, isNew := examples[g]
		switch {
		case isNew && ended && g.count > 1:
			lines = append(lines, note("%s. The first:", g.describe(false)))
		case isNew && ended:
			lines = append(lines, note("%s:", g.describe(false)))
		case isNew && g.count > 1:
			lines = append(lines, note("More tests fail like the next one. They are counted at the end of the run."))
		case ended:
			lines = append(lines, note("%s", g.describe(true)))
		}
		if isNew {
			share := max(minExampleBytes, exampleBytes/len(examples))
			lines = append(lines, clip(out.Lines[example.from:example.to], share, out)...)
		}
		if ended {
			lines = append(lines, g.variants(example.kind, &room)...)
		}
	}
	return lines
}

// outline gives the counts of causes whose examples have gone out.
func outline(groups []*group) []engine.Line { return report(groups, nil, true, nil) }

func note(format string, args ...any) engine.Line {
	return engine.Line{Text: "[" + fmt.Sprintf(format, args...) + "]", Mark: engine.Vital}
}

func totalNote(groups []*group) engine.Line {
	total := 0
	for _, g := range groups {
		total += g.count
	}
	return note("%d failures, in %d groups by error and place", total, len(groups))
}

func sharedOutputNote(tests int) engine.Line {
	return note("each of these %d tests has this output:", tests)
}

func mentionsNote(n int) string {
	return fmt.Sprintf("[%s not listed]", english.Plural(n, "more failed test", ""))
}

// describe says how many tests fail, how, where, and which. alone says that no example follows.
func (g *group) describe(alone bool) string {
	kinds := g.current()
	first := kinds[0].first
	text := english.Plural(g.count, "test fails", "tests fail")
	switch places, files := len(countBy(kinds, byPlace)), len(countBy(kinds, byFile)); {
	case first.Place == "":
	case places == 1 && kinds[0].traits[byPlace] != "":
		text += " at " + first.Place
	case files == 1:
		text += " at different lines of " + fileOf(first.Place)
	default:
		text += fmt.Sprintf(" in %d files", files)
	}
	switch {
	case first.Error == "":
	case g.count == 1:
		text += " with `" + shortened(first.Error) + "`"
	default:
		text += " with errors such as `" + shortened(first.Error) + "`"
	}
	if g.count == 1 && !alone {
		return text
	}
	var names []string
	for _, k := range kinds[:min(len(kinds), namesShown)] {
		names = append(names, k.names...)
	}
	names = names[:min(len(names), namesShown)]
	text += ": " + strings.Join(names, ", ")
	if more := g.count - len(names); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}

func shortened(text string) string {
	if len(text) <= errorBytes {
		return text
	}
	return text[:scan.RuneStart(text, errorBytes)] + "[...]"
}

// variants gives a line each to the failures of a group that are least like its
// example, while there is room. If two causes were taken for one, it shows here.
func (g *group) variants(example *kind, room *int) (lines []engine.Line) {
	if example == nil {
		example = g.current()[0]
	}
	look := func(k *kind) []string { return k.traits[:byPlace] }
	if len(countBy(g.kinds, byPlace)) == 1 && !isInTest(example.first) {
		look = func(k *kind) []string { return k.traits[:byMessage+1] }
	}
	seen := [][]string{look(example)}
	for _, k := range g.rarestFirst() {
		if slices.ContainsFunc(seen, func(t []string) bool { return slices.Equal(t, look(k)) }) {
			continue
		}
		text := k.first.Name
		if k.first.Place != "" {
			text += " at " + k.first.Place
		}
		if k.first.Error != "" {
			text += " with `" + shortened(k.first.Error) + "`"
		}
		if *room < len(text) {
			break
		}
		*room -= len(text)
		seen, lines = append(seen, look(k)), append(lines, note("also in this group: %s", text))
	}
	return lines
}

// clip cuts the middle of an example that is far over its share of bytes.
func clip(lines []engine.Line, share int, out *engine.Sink) []engine.Line {
	head, tail := 1, len(lines)-1
	for used := 0; head < tail && used+len(lines[head].Text) < share/2; head++ {
		used += len(lines[head].Text) + 1
	}
	for used := 0; head < tail && used+len(lines[tail-1].Text) < share/2; tail-- {
		used += len(lines[tail-1].Text) + 1
	}
	if head >= tail || size(lines[head:tail]) < minExampleBytes || !out.CutNamed(tail-head, "lines of long failures") {
		return lines
	}
	gap := note("%s of this failure cut", scan.CountLines(tail-head))
	return slices.Concat(lines[:head], []engine.Line{gap}, lines[tail:])
}

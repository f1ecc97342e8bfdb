package causes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// exampleBytes is what the examples of one report share. None is cut below minExampleBytes.
	exampleBytes, minExampleBytes = 12_000, 600
	// variantBytes is what the one-line samples of an output share.
	variantBytes = 800
	// likeSamples is how many samples of a large group may differ only in their names and places.
	likeSamples = 2
	// placesShown is the most places of a group that are named.
	placesShown = 3
	// errorBytes is how much of an error a note quotes.
	errorBytes = 120
	// fewGroups is the most groups whose notes quote the error that their examples show again.
	fewGroups = 3
)

// A layout says how much a report tells.
type layout struct {
	ended bool // the run has, so counts are given
	brief bool // most causes get only one line
}

// plan chooses a layout, and takes out of examples those for which it has no room.
func (s *Set) plan(groups []*group, examples map[*group]span, ended bool, out *engine.Sink) layout {
	if !ended || !isOverBudget(groups, examples, out.Lines) {
		return layout{ended: ended}
	}
	room := fitExamples(groups, examples, out.Lines)
	s.variantBytes = max(s.variantBytes, variantBytes-room)
	return layout{ended: true, brief: true}
}

// report shows the groups and their examples.
func (s *Set) report(groups []*group, examples map[*group]span, how layout, out *engine.Sink) (lines []engine.Line) {
	// Closing counts follow failures that have gone out, so a list of places would repeat many.
	listsPlaces := how.ended && !how.brief && !s.uncounted
	share := exampleBytes
	if how.brief {
		share = reportBytes
	}
	if how.ended && len(groups) > 1 {
		lines = append(lines, totalNote(groups))
	}
	for _, g := range groups {
		example, isNew := examples[g]
		cause := &engine.Record{Name: g.name(), Count: g.count, Unit: "test", Rank: engine.Failure}
		start := len(lines)
		var shown []engine.Line
		if isNew {
			shown = clip(out.Lines[example.from:example.to], max(minExampleBytes, share/len(examples)), out)
			cause.Parent, shown[0].Record.Parent = shown[0].Record.Parent, cause
		}
		heading := g.heading(isNew, how.ended, len(groups) > fewGroups)
		if how.brief {
			heading = g.brief(isNew)
		}
		if heading != "" {
			l := note("%s", heading)
			l.Record, l.Heading = cause, true
			if isNew {
				l.Place = shown[0].Place
			}
			lines = append(lines, l)
		}
		lines = append(lines, shown...)
		if how.ended {
			lines = append(lines, s.variants(g, example.kind, cause)...)
		}
		if listsPlaces {
			lines = append(lines, s.otherPlaces(g, lines[start:], cause)...)
		}
	}
	return lines
}

// heading returns the words above a group, if it needs any.
func (g *group) heading(hasExample, ended, crowded bool) string {
	quotesError := !hasExample || !crowded
	switch {
	case !ended && hasExample && g.count > 1:
		return "more tests fail like the next one; they are counted when the run ends"
	case !ended:
		return ""
	case !hasExample:
		return g.describe(quotesError) + ": " + g.someNames()
	case g.count == 1:
		return g.describe(quotesError) + ":"
	}
	return g.describe(quotesError) + ": " + g.someNames() + ". One of them:"
}

// name stands for a group that the size limit cut whole.
func (g *group) name() string { return sample(g.current()[0].first) }

// sample tells of a failure in one line.
func sample(f Failure) string {
	text := f.Name
	if f.Place != "" && f.Place != f.Name {
		text += " at " + f.Place
	}
	if f.Error != "" {
		text += " with `" + shortened(f.Error) + "`"
	}
	return text
}

func note(format string, args ...any) engine.Line {
	return engine.Line{Text: "[" + fmt.Sprintf(format, args...) + "]", Mark: engine.Vital}
}

func failureCount(groups []*group) (total int) {
	for _, g := range groups {
		total += g.count
	}
	return total
}

func totalNote(groups []*group) engine.Line {
	return note("%d failures, in %d groups by error and place", failureCount(groups), len(groups))
}

func sharedOutputNote(tests int) engine.Line {
	return note("each of these %d tests has this output:", tests)
}

func mentionsNote(n int) string {
	return "[" + scan.CountLines(n) + " cut from the list of failed tests]"
}

// describe says how many tests fail, where and how.
func (g *group) describe(quotesError bool) string {
	kinds := g.current()
	first := kinds[0].first
	text := english.Plural(g.count, "test fails", "tests fail")
	places, files := countBy(kinds, byPlace), len(countBy(kinds, byFile))
	switch {
	case first.Place == "":
	case len(places) <= placesShown && places[""] == 0:
		text += " at " + strings.Join(slices.Sorted(maps.Keys(places)), " or ")
	case files == 1:
		text += " in " + fileOf(first.Place)
	default:
		text += fmt.Sprintf(" in %d files", files)
	}
	switch {
	case first.Error == "" || !quotesError:
	case g.count == 1:
		text += " with `" + shortened(first.Error) + "`"
	default:
		text += " with errors such as `" + shortened(first.Error) + "`"
	}
	return text
}

func (g *group) someNames() string {
	most := namesShown
	if g.count <= allNamed {
		most = allNamed
	}
	var names []string
	for _, k := range g.current() {
		names = append(names, k.names[:min(len(k.names), most-len(names))]...)
	}
	text := strings.Join(names, ", ")
	if more := g.count - len(names); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}

func shortened(text string) string { return shortenedTo(text, errorBytes) }

func shortenedTo(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return text[:scan.RuneStart(text, bytes)] + "[...]"
}

// variants gives a line each to the failures of a group that are least like its
// example, while there is room. If two causes were taken for one, it shows here.
func (s *Set) variants(g *group, example *kind, cause *engine.Record) (lines []engine.Line) {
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
		onlyElsewhere := slices.ContainsFunc(seen, func(t []string) bool { return sameFault(t, look(k)) })
		if onlyElsewhere && g.count > allNamed && len(lines) >= likeSamples {
			continue
		}
		l := note("also in this group: %s", sample(k.first))
		if s.variantBytes+len(l.Text) > variantBytes {
			break
		}
		s.variantBytes += len(l.Text)
		l.Record = cause
		seen, lines = append(seen, look(k)), append(lines, l)
	}
	return lines
}

// sameFault reports traits that agree in the error and the failing code.
func sameFault(a, b []string) bool {
	n := min(len(a), bySource+1)
	return slices.Equal(a[:n], b[:n])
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
	worthCutting := head < tail && engine.Size(lines[head:tail]) >= minExampleBytes
	if !worthCutting || !out.CutNamed(tail-head, "lines of long failures") {
		return lines
	}
	gap := note("%s of this failure cut", scan.CountLines(tail-head))
	gap.Record, gap.Place = lines[head].Record, lines[head].Place.Join(lines[tail-1].Place)
	return slices.Concat(lines[:head], []engine.Line{gap}, lines[tail:])
}

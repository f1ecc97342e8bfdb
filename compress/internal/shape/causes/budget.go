package causes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rtk/rtk/compress/internal/engine"
)

const (
	// reportBytes is what the report of a large run should take. With the runner's
	// own lines it then comes to about 4,000 characters.
	reportBytes = 2800
	// largeRun is the number of failures past which that budget holds.
	largeRun = 50
	// briefErrorBytes is how much of its error a cause keeps when it has only one line.
	briefErrorBytes = 56
)

// isOverBudget reports a large run with too many causes to give each an example.
func isOverBudget(groups []*group, examples map[*group]span, lines []engine.Line) bool {
	if len(groups) <= fewGroups || failureCount(groups) <= largeRun {
		return false
	}
	bytes := variantBytes
	for _, g := range groups {
		example, isNew := examples[g]
		bytes += len(g.heading(isNew, true, true)) + engine.Size(lines[example.from:example.to])
	}
	return bytes > reportBytes
}

// fitExamples keeps the examples of the largest and the rarest cause, and then of
// other rare ones while they fit beside a line for every cause. It returns the room left.
func fitExamples(groups []*group, examples map[*group]span, lines []engine.Line) (room int) {
	room = reportBytes
	causesIn := map[string]int{}
	for _, g := range groups {
		room -= len(g.brief(false)) + len("[]\n")
		causesIn[g.file()]++
	}
	// Of equally rare causes, one in a file where nothing else fails is likelier to be a bug of its own.
	rarest := slices.Clone(groups[1:])
	slices.SortStableFunc(rarest, func(a, b *group) int {
		return cmp.Or(a.count-b.count, causesIn[a.file()]-causesIn[b.file()])
	})
	const alwaysShown = 2
	for i, g := range slices.Concat(groups[:1], rarest) {
		example, isNew := examples[g]
		cost := engine.Size(lines[example.from:example.to]) + len(g.brief(true)) - len(g.brief(false))
		if isNew && (i < alwaysShown || cost <= room) {
			room -= cost
		} else {
			delete(examples, g)
		}
	}
	return room
}

func (g *group) file() string { return g.current()[0].traits[byFile] }

// brief is a group's heading in a report that is over its budget.
func (g *group) brief(hasExample bool) string {
	f := g.current()[0].first
	f.Error = shortenedTo(f.Error, briefErrorBytes)
	switch {
	case hasExample && g.count == 1:
		return "1 test fails:"
	case hasExample:
		return fmt.Sprintf("%d tests fail like this one:", g.count)
	case g.count == 1:
		return "1 test: " + sample(f)
	}
	return fmt.Sprintf("%d tests like %s", g.count, sample(f))
}

package runners

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// withoutSilentTasks takes out, in place, the tasks whose only lines are their command and the runner's
// word that they passed. It returns their names, with their durations if the runner gave them.
func withoutSilentTasks(stretch []taskLine) (rest []taskLine, passed []string) {
	if !slices.ContainsFunc(stretch, func(l taskLine) bool { return l.ends }) {
		return stretch, nil
	}
	silent := map[string]bool{}
	for _, at := range scan.GroupIndexes(scan.Map(stretch, func(l taskLine) string { return l.label })) {
		if len(at) != 2 {
			continue
		}
		first, last := stretch[at[0]], stretch[at[1]]
		if !strings.HasPrefix(first.text, "$ ") || !last.ends {
			continue
		}
		name := taskName(first.label)
		if took, timed := strings.CutPrefix(last.text, "Finished in "); timed {
			name += " (" + took + ")"
		} else if last.text != "Done" {
			continue
		}
		silent[first.label] = true
		passed = append(passed, name)
	}
	return slices.DeleteFunc(stretch, func(l taskLine) bool { return silent[l.label] }), passed
}

package runners

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// withoutSilentTasks takes out the tasks whose only lines are their command and the runner's word
// that they passed. It returns their names, with their durations if the runner gave them.
func withoutSilentTasks(stretch []taskLine) (rest []taskLine, passed []string) {
	if !slices.ContainsFunc(stretch, func(l taskLine) bool { return l.ends }) {
		return stretch, nil
	}
	silent := map[string]bool{}
	for _, task := range scan.GroupInOrder(stretch, func(l taskLine) string { return l.label }) {
		if len(task) != 2 || !strings.HasPrefix(task[0].text, "$ ") || !task[1].ends {
			continue
		}
		name := taskName(task[0].label)
		if took, timed := strings.CutPrefix(task[1].text, "Finished in "); timed {
			name += " (" + took + ")"
		} else if task[1].text != "Done" {
			continue
		}
		silent[task[0].label] = true
		passed = append(passed, name)
	}
	return slices.DeleteFunc(slices.Clone(stretch), func(l taskLine) bool { return silent[l.label] }), passed
}
